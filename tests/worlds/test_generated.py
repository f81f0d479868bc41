import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.worlds.headlines import common_headlines, headlines
from tests.worlds.samples import load


@pytest.mark.parametrize("count", [1, 199, 200, 201, 400, 1001])
def test_titles_are_distinct_at_any_count(count):
    titles = headlines(count) + common_headlines(count)
    assert len(titles) == len(set(titles)) == 2 * count


def test_the_written_headlines_fit_a_narrow_list():
    written = headlines(200) + common_headlines(40)
    assert all(10 < len(title) <= 48 and "(" not in title for title in written)


def test_a_repeated_headline_keeps_its_side():
    titles = headlines(402)
    assert titles[400:] == [f"{title} (3)" for title in titles[:2]]


def test_common_items_are_liked_by_everyone_and_change_no_other_rating():
    plain, world = load("paper"), load("paper", common=0.2)
    before, after = (each.truth.rows(np.arange(50)).ratings for each in (plain, world))
    common, camps = world.camps.common, world.camps
    assert [np.sum(camps.items == camp) for camp in (RED, BLUE, 0)] == [80, 80, 40]
    assert (common == (camps.items == 0)).all() and not plain.camps.common.any()
    assert after[:, common].min() >= 6.5
    assert (after[:, ~common] == before[:, ~common]).all()
    assert world.truth.entries(np.arange(10_000))[2] == pytest.approx(after.ravel())
    assert [world.titles[item] for item in np.flatnonzero(common)] == common_headlines(40)
    assert all((camps.items[camps.defining[camp]] == camp).all() for camp in (RED, BLUE))
    assert world.fingerprint != plain.fingerprint == "paper:50:200:2.0:0:None"


@pytest.mark.parametrize(
    ("n_items", "share", "count"), [(1, 1, 1), (7, 1, 7), (7, 0.3, 2), (9, 0.5, 4)]
)
def test_the_share_of_common_items_holds_at_odd_sizes(n_items, share, count):
    assert load("paper", n_items=n_items, common=share).camps.common.sum() == count
