import pytest

from paris_tui.worlds.headlines import headlines


@pytest.mark.parametrize("count", [1, 199, 200, 201, 400, 1001])
def test_titles_are_distinct_at_any_count(count):
    titles = headlines(count)
    assert len(titles) == len(set(titles)) == count


def test_the_written_headlines_fit_a_narrow_list():
    assert all(10 < len(title) <= 48 and "(" not in title for title in headlines(200))


def test_a_repeated_headline_keeps_its_side():
    titles = headlines(402)
    assert titles[400:] == [f"{title} (3)" for title in titles[:2]]
