import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.model.split import Tally, beats_chance, find_split


def votes(sides, n_items, cast, slips, rng):
    """A third of the items are red's, a third blue's, and both like the rest."""
    liked = np.outer(sides, np.resize([RED, BLUE, 0], n_items)) >= 0
    matrix = np.where(liked ^ (rng.random(liked.shape) < slips), 10.0, 1.0)
    users, items = np.nonzero(rng.random(liked.shape) < cast)
    return users, items, matrix[users, items], liked.shape


def test_a_tenth_is_found_as_a_tenth(rng):
    sides = np.repeat([BLUE, RED], [60, 540])
    split = find_split(*votes(sides, 60, 0.8, 0.15, rng))
    assert split.side.tolist() == sides.tolist()
    assert (split.axis[::3] > 0).all()
    assert beats_chance(split)


def test_a_twentieth_is_found_though_the_rest_differ_and_most_rate_little():
    sides, blue = np.repeat([BLUE, RED], [40, 760]), 0
    for rng in map(np.random.default_rng, range(4)):
        logits = np.outer(sides + rng.normal(0, 0.35, 800), rng.normal(0, 1.5, 120))
        logits += rng.normal(0.7, 1, 120)
        matrix = np.where(logits + rng.logistic(size=logits.shape) > 0, 10.0, 1.0)
        users, items = np.nonzero(rng.random(matrix.shape) < rng.lognormal(-1.7, 1.1, (800, 1)))
        blue += find_split(users, items, matrix[users, items], matrix.shape).side == BLUE
    assert blue[:40].mean() / 4 > 0.6
    assert blue[:40].sum() / blue.sum() > 0.8  # 0.55 by 2-means alone


def test_the_order_of_the_ratings_changes_nothing(rng):
    *entries, shape = votes(np.repeat([BLUE, RED], [20, 40]), 30, 0.6, 0.1, rng)
    first, order = find_split(*entries, shape), rng.permutation(len(entries[0]))
    again = find_split(*(each[order] for each in entries), shape)
    assert again.side.tolist() == first.side.tolist()
    assert again.odds == pytest.approx(first.odds)


def test_those_who_rated_little_are_placed_no_more_surely_than_they_should_be(rng):
    sides = np.resize([RED, RED, BLUE], 1500)
    cast = rng.lognormal(-2.8, 1.2, (1500, 1))
    users, *rest = votes(sides, 60, cast, 0.2, rng)
    split, counts = find_split(users, *rest), np.bincount(users, minlength=1500)
    assert not split.side[counts == 0].any()
    assert 0.1 < np.mean(split.side[(counts > 0) & (counts < 7)] == 0) < 0.5
    for sure in (0.7, 0.8, 0.9):
        said = abs(split.odds) >= np.log(sure / (1 - sure))
        assert np.mean(np.sign(split.odds[said]) == sides[said]) >= sure


def test_camps_are_found_behind_a_stronger_difference_in_generosity(rng):
    sides, lean = np.repeat([RED, BLUE], [60, 40]), np.resize([1, -1, 0], 30)
    matrix = 5.5 + np.outer(sides, lean) + rng.normal(0, 2, (100, 1)) + rng.normal(0, 1, (100, 30))
    users, items = np.indices(matrix.shape).reshape(2, -1)
    split = find_split(users, items, matrix.clip(1, 10).ravel(), matrix.shape)
    assert split.levelled and np.mean(split.side == sides) >= 0.98


def test_generosity_is_taken_out_though_each_half_clearly_prefers_some_item(rng):
    sides, lean = np.resize([RED, BLUE], 400), np.repeat([-3, 1, 0], [2, 12, 6])
    generosity = rng.normal(0, 1.3, (400, 1))
    matrix = 5.5 + np.outer(sides, lean) + generosity + rng.normal(0, 1, (400, 20))
    users, items = np.indices(matrix.shape).reshape(2, -1)
    split = find_split(users, items, matrix.clip(1, 10).ravel(), matrix.shape)
    assert abs(np.mean(split.side * sides)) >= 0.98


@pytest.mark.parametrize(("count", "shape"), [(0, (0, 3)), (0, (4, 3)), (1, (1, 1)), (3, (3, 2))])
def test_too_few_ratings_put_nobody_on_a_side(count, shape):
    split = find_split(np.arange(count), np.zeros(count, int), np.full(count, 7.0), shape)
    assert split.side.tolist() == [0] * shape[0]
    assert not beats_chance(split)


def test_contrast_is_the_two_proportion_z():
    sides, ratings = np.repeat([RED, BLUE], [10, 20]), np.repeat([10.0, 1, 10, 1], [8, 2, 4, 16])
    tally = Tally.of(sides, np.zeros(30, int), ratings, 1)
    assert tally.contrast() == pytest.approx([(0.8 - 0.2) / (0.4 * 0.6 * (1 / 10 + 1 / 20)) ** 0.5])
