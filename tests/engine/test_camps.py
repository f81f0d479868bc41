import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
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
