import pytest
from scipy.stats import ttest_ind

from paris_tui.engine.measures.intervals import contrast


def test_a_contrast_is_welchs():
    ours, theirs = [1, 4, 9, 3, 7.5], [2, 2.5, 1]
    found = contrast([*ours, None], [float("nan"), *theirs])
    assert found.mean == pytest.approx(4.9 - 5.5 / 3)
    assert found.interval == pytest.approx(
        tuple(ttest_ind(ours, theirs, equal_var=False).confidence_interval())
    )


def test_a_contrast_says_no_more_than_its_values_can():
    assert contrast([], [1, 2]) == (None, None)
    assert contrast([3], [1, 2]) == (1.5, None)
    assert contrast([3, 3], [1, 1]) == (2, (2, 2))
