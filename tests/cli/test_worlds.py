import pytest

from tests.support import paris, paris_json
from tests.worlds.mirror import mirror  # noqa: F401


def test_the_list_gives_names_and_credits():
    shown = paris("worlds").stdout
    for part in ("paper", "brexit", "seattle", "uberx", "senate-N", "CC BY 4.0", "voteview.com"):
        assert part in shown


@pytest.mark.usefixtures("mirror")
def test_a_world_is_listed_as_cached_once_it_is_used():
    assert "CC BY 4.0" in paris("inspect", "brexit").stderr
    listed = paris_json("worlds")["worlds"]
    assert [world["name"] for world in listed if world["cached"]] == ["paper", "brexit"]
