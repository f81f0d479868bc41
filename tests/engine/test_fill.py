import pickle
import tracemalloc

import numpy as np
import pytest

from paris_tui.engine.people.fill import FilledTruth
from paris_tui.engine.truth import RecordedTruth

SHAPE = 400, 60


def planted(levels, rng):
    """Every rating, and a record of a third of them."""
    liking = 2 * np.outer(rng.choice([-1, 1], SHAPE[0]), rng.normal(size=SHAPE[1]))
    liking += rng.normal(0.5, 1, SHAPE[1]) + rng.logistic(size=SHAPE)
    steps = np.clip(np.round((levels - 1) * (0.5 + liking / 10)), 0, levels - 1)
    matrix = 1 + 9 * steps / (levels - 1)
    users, items = np.nonzero(rng.random(SHAPE) < 1 / 3)
    return matrix, RecordedTruth(users, items, matrix[users, items], *SHAPE)


@pytest.mark.parametrize("levels", [2, 5, 1000])
def test_draws_keep_the_record_and_look_like_the_ratings_that_were_hidden(levels, rng):
    matrix, recorded = planted(levels, rng)
    truth = FilledTruth(recorded, SHAPE[1])
    filled = truth.rows(np.arange(SHAPE[0])).ratings
    assert (filled[recorded.users, recorded.items] == recorded.ratings).all()
    assert set(filled.ravel()) <= set(recorded.ratings)
    assert (filled.mean(), filled.std()) == pytest.approx((matrix.mean(), matrix.std()), abs=0.15)
    # Items go together nearly as they really do: what the model cannot tell becomes noise.
    real, drawn = (np.corrcoef(each.T)[np.triu_indices(SHAPE[1], 1)] for each in (matrix, filled))
    assert 0.75 < real @ drawn / (real @ real) < 1.1
    assert truth.error < 0.75 * truth.baseline_error


def test_a_pair_has_one_rating_however_it_is_asked_for(rng):
    recorded = planted(5, rng)[1]
    truth, again = FilledTruth(recorded, SHAPE[1]), FilledTruth(recorded, SHAPE[1])
    filled, some = truth.rows(np.arange(SHAPE[0])).ratings, np.array([7, 3, 7])
    assert (pickle.loads(pickle.dumps(again)).rows(some).ratings == filled[some]).all()
    assert (truth.entries(np.arange(filled.size))[2] == filled.ravel()).all()


def test_the_error_is_measured_on_ratings_that_the_model_never_saw(rng):
    users, items = np.indices((40, 30)).reshape(2, -1)
    truth = FilledTruth(RecordedTruth(users, items, rng.choice([1.0, 10], 1200), 40, 30), 30)
    assert min(truth.error, truth.baseline_error) > 4.5**2  # the variance of a coin's votes


def test_no_tastes_are_invented_where_users_have_none(rng):
    votes = np.where(rng.random(SHAPE) < rng.random(SHAPE[1]), 10.0, 1)
    users, items = np.nonzero(rng.random(SHAPE) < 1 / 3)
    truth = FilledTruth(RecordedTruth(users, items, votes[users, items], *SHAPE), SHAPE[1])
    assert truth.error < 1.02 * truth.baseline_error


@pytest.mark.parametrize("ratings", [[7.0], [10.0, 10.0], [1.0, 10.0, 1.0]])
def test_a_few_ratings_fill_with_the_same_values(ratings):
    each = np.arange(len(ratings))
    truth = FilledTruth(RecordedTruth(each, each, np.array(ratings), *[len(each)] * 2), len(each))
    assert set(truth.rows(each).ratings.ravel()) == set(ratings)
    assert np.isfinite([truth.error, truth.baseline_error]).all()


def test_memory_does_not_grow_with_users_times_items(rng):
    size = 10_000
    recorded = RecordedTruth(
        np.arange(size), rng.permutation(size), rng.choice([1.0, 10], size), size, size
    )
    tracemalloc.start()
    FilledTruth(recorded, size).rows(np.arange(3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size * size / 2  # half a byte a pair
