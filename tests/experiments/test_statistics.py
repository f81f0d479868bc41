import numpy as np
import pytest
from scipy import stats

from paris_tui.engine.measures.intervals import estimate
from paris_tui.experiments.statistics import differences, holm, std_over_users, wilcoxon


def test_the_interval_is_students():
    mean, interval = estimate([1, 2, None, 3])
    assert mean == 2
    assert interval == pytest.approx((2 - 4.302653 / 3**0.5, 2 + 4.302653 / 3**0.5))


def test_too_few_values_have_no_interval():
    assert estimate([5.0]) == (5, None)
    assert estimate([None]) == (None, None)


@pytest.mark.parametrize(
    ("paired", "p"),
    [([0.2] * 10, 2 / 2**10), ([-1, -2, -3, 0, 0], 0.25), ([1, -1], 1), ([0, 0], None), ([], None)],
)
def test_wilcoxon_by_hand(paired, p):
    assert wilcoxon(np.array(paired, float)) == p


@pytest.mark.parametrize("seed", range(5))
def test_wilcoxon_is_scipys_exact_test(seed):
    rng = np.random.default_rng(seed)
    distinct, tied = rng.normal(0.3, 1, 40), rng.integers(-2, 5, 8).astype(float)
    assert wilcoxon(distinct) == pytest.approx(stats.wilcoxon(distinct, method="exact").pvalue)
    every_sign = stats.PermutationMethod(n_resamples=np.inf)
    assert wilcoxon(tied) == pytest.approx(stats.wilcoxon(tied, method=every_sign).pvalue)


def test_holm_by_hand():
    corrected = holm([0.04, None, 0.01, 0.03, 0.005, 0.6, 0.7])
    assert corrected == pytest.approx([0.12, None, 0.05, 0.12, 0.03, 1, 1])


def test_runs_pair_by_seed_and_a_missing_one_drops_its_pair():
    ours = [{"seed": s, "x": x} for s, x in enumerate([0.3, 5, 7, None])]
    theirs = [{"seed": 2, "x": 1}, {"seed": 0, "x": 0.1 + 0.2}, {"seed": 3, "x": 1}]
    assert differences(ours, theirs, "x").tolist() == [0, 6]


def test_the_std_over_users_is_that_of_all_of_them_together():
    runs = [[1, 2, 6], [10], [4, 4, 5, 9]]
    rows = [
        {"users": len(r), "x": np.mean(r), "x_std": np.std(r, ddof=1) if r[1:] else None}
        for r in runs
    ]
    assert std_over_users(rows, "x") == pytest.approx(np.std(np.concatenate(runs), ddof=1))
