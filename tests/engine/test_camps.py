import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.measures.camp_quality import agreement, strength
from paris_tui.engine.people.camps import find_camps, given_users, side_of_users
from paris_tui.engine.truth import RecordedTruth


def record(matrix):
    """NaN is no rating."""
    matrix = np.array(matrix, float)
    users, items = np.nonzero(~np.isnan(matrix))
    return RecordedTruth(users, items, matrix[users, items], *matrix.shape), matrix.shape[1], 5.5


def test_planted_camps_are_found_and_the_larger_is_red():
    rng = np.random.default_rng(0)
    users, items = np.repeat([BLUE, RED], [25, 35]), np.repeat([RED, BLUE, 0], 20)
    matrix = 5.5 + 2.5 * np.outer(users, items) + 3 * (items == 0) + rng.uniform(-1, 1, (60, 60))
    matrix[rng.random(matrix.shape) < 0.5] = np.nan
    camps, why_not = find_camps(*record(matrix))
    assert (camps.users.tolist(), camps.items.tolist()) == (users.tolist(), items.tolist())
    assert camps.lean == pytest.approx(2.5 * items, abs=0.4)
    assert why_not == ""


def test_generous_and_harsh_raters_are_not_camps():
    rng = np.random.default_rng(0)
    matrix = np.repeat([[3.0], [8.0]], 20, axis=0) + rng.uniform(-1, 1, (40, 30))
    camps, why_not = find_camps(*record(matrix))
    assert camps is None
    assert "rate everything higher" in why_not


@pytest.mark.parametrize("shape", [(8, 6), (20, 10), (30, 40), (200, 12)])
def test_random_votes_have_no_camps(shape):
    rng = np.random.default_rng(0)
    assert not any(find_camps(*record(rng.choice([1, 10], shape)))[0] for _ in range(25))


@pytest.mark.parametrize(
    ("matrix", "why"),
    [([[1, 10]], "6 users"), ([[1], [10]] * 5, "2 items"), ([[3, 7.3]] * 10, "the same rating")],
)
def test_degenerate_worlds_say_why_not(matrix, why):
    camps, why_not = find_camps(*record(matrix))
    assert camps is None
    assert why in why_not


def test_an_item_is_sided_only_by_the_whole_rule():
    #      sided, sided, close, both like, too few, unrated by blue
    red = [5.5, 1, 6, 10, 10, 10]
    blue = [3.5, 9, 5, 6, 1, np.nan]
    truth = record([red, red, red, blue, blue, [*blue[:4], np.nan, np.nan]])
    camps = given_users(*truth, np.repeat([RED, BLUE], 3).astype(np.int8))
    assert camps.items.tolist() == [RED, BLUE, 0, 0, 0, 0]
    assert camps.lean.tolist() == [1, -4, 0.5, 2, 4.5, 0]


def test_users_take_the_side_whose_items_they_rate_higher():
    truth, _, like = record([[9, 9, 10], [2, np.nan, np.nan], [8, 8, 7], [7, 7, 7]])
    assert side_of_users(truth, like, np.array([RED, RED, BLUE])).tolist() == [BLUE, BLUE, RED, 0]


def test_a_minority_that_gets_its_way_once_is_a_camp():
    users = np.repeat([RED, BLUE], [28, 12])
    items = np.repeat([BLUE, RED, 0], [1, 39, 40])
    camps, _ = find_camps(*record(np.where(np.outer(users, items) >= 0, 10, 1)))
    assert (camps.users.tolist(), camps.items.tolist()) == (users.tolist(), items.tolist())
    assert camps.defining[BLUE] == [0]


def test_those_who_only_oppose_are_no_camp():
    users, items = np.repeat([RED, BLUE], [28, 12]), np.repeat([RED, 0], 20)
    camps, why_not = find_camps(*record(np.where(np.outer(users, items) >= 0, 10, 1)))
    assert camps is None
    assert "no item of its own" in why_not


def test_defining_statements_allow_for_how_few_rated_them():
    matrix = np.full((40, 6), 10.0)
    matrix[20:, :2] = 1  # red's: all agree on the first, but only six rated it
    matrix[3:37, 0] = np.nan
    matrix[:2, 1] = 1
    matrix[20:25, 2] = 1  # both like it, and red the more
    matrix[:20, 3] = 1  # blue's
    matrix[:, 5] = 1
    camps = given_users(*record(matrix), np.repeat([RED, BLUE], 20).astype(np.int8))
    assert camps.defining == {RED: [1, 0, 2], BLUE: [3]}
    assert np.flatnonzero(camps.common).tolist() == [2, 4]


def test_agreement_is_the_adjusted_rand_index():
    sides = np.array([RED, RED, BLUE, BLUE, RED])
    assert agreement(sides, ["b", "b", "a", "a", ""]) == 1
    assert agreement(sides, ["a", "a", "b", "c", ""]) == pytest.approx(4 / 7)
    assert agreement(sides, ["a", "b", "a", "b", ""]) == pytest.approx(-0.5)


def test_strength_is_the_share_of_the_error_that_camps_explain(rng):
    sides = np.resize(np.array([RED, BLUE], np.int8), 200)
    noise = rng.normal(0, 1, (200, 100))
    for lean, share in ((1, 0.5), (0, 0)):
        truth = record(5.5 + lean * np.outer(sides, np.resize([1, -1], 100)) + noise)[0]
        found = strength(truth.users, truth.items, truth.ratings, sides, 100)
        assert found == pytest.approx(share, abs=0.03)
