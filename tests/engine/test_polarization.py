import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

from paris_tui.engine.model import training
from paris_tui.engine.model.polarization import WEIGHTS, measure, measure_one


def phi(ratings):
    return measure_one(np.array(ratings, float), 5.5)[0]


def test_training_reproduces_the_weights():
    assert training.train() == pytest.approx(WEIGHTS, abs=2e-4)


def test_the_classifier_separates_histograms_that_it_was_not_trained_on():
    features, split = training.examples(2000, seed=1)
    scores = features @ WEIGHTS
    auc = mannwhitneyu(scores[split], scores[~split]).statistic / 1000**2
    assert auc > 0.95


def test_the_median_rises_with_the_gap(make_known):
    medians = [np.median(make_known(gap).phi) for gap in (0, 1, 2, 4, 6, 9)]
    assert medians == sorted(set(medians))
    assert min(np.median(make_known(seed=seed).phi) for seed in range(5)) >= 0.95


def test_votes():
    assert phi([1] * 45 + [10] * 55) > 0.9
    assert phi([1] * 4 + [10] * 96) < 0.1
    assert phi([5, 6] * 20) < 0.1


def test_a_few_ratings_are_no_evidence():
    assert phi([1, 10]) == phi([1, 1, 10, 10]) == 0 < phi([1, 1, 10, 10, 10])


ratings = st.lists(st.one_of(st.floats(1, 10), st.sampled_from([1, 4.5, 5.5, 6.5, 10])), min_size=1)


@given(st.lists(ratings, min_size=1, max_size=5), st.sampled_from([5.5, 7.75]))
def test_one_item_and_many_agree_with_numpys_percentiles(rows, like):
    items = np.arange(len(rows)).repeat([len(row) for row in rows])
    phis, gaps = measure(items, np.concatenate(rows) * 1.0, len(rows) + 1, like)
    assert (phis[-1], gaps[-1]) == (0, 0)
    for item, row in enumerate(np.array(row, float) for row in rows):
        likes, dislikes = row[row >= like], row[row < like]
        gap = (
            np.percentile(likes, 10) - np.percentile(dislikes, 90)
            if len(likes) and len(dislikes)
            else 0
        )
        assert (phis[item], gaps[item]) == pytest.approx(measure_one(row, like), abs=1e-5)
        assert gaps[item] == pytest.approx(gap, abs=1e-9)


def test_a_rating_refreshes_its_item_at_once(make_known):
    known = make_known()
    before = known.phi.copy()
    known.add(np.array([0]), np.array([3]), np.array([5.5]))
    known.add(np.array([1, 2, 3]), np.array([8, 9, 8]), np.array([5.0, 6, 5]))
    _, items, values = known.ratings()
    assert np.flatnonzero(known.phi != before).tolist() == [3, 8, 9]
    np.testing.assert_allclose((known.phi, known.gap), measure(items, values, 200, 5.5), atol=1e-9)


def test_a_fixed_phi_stays_fixed(make_known):
    known = make_known(phi=0.9)
    known.add(np.array([0]), np.array([3]), np.array([5.5]))
    assert set(known.phi) == {0.9}
