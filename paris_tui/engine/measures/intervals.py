"""Means with 95% intervals. Each takes its values to be independent of one another."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from paris_tui.engine.arrays import Floats
from paris_tui.engine.measures.summary import mean, std


class Estimate(NamedTuple):
    mean: float | None
    interval: tuple[float, float] | None  # 95%, by Student's t


def estimate(values: Iterable[float | None]) -> Estimate:
    """Of the values that are defined."""
    defined = _defined(values)
    centre, spread = mean(defined), std(defined)
    if centre is None or spread is None:
        return Estimate(centre, None)
    return _around(centre, spread / math.sqrt(len(defined)), len(defined) - 1)


def contrast(values: Iterable[float | None], baseline: Iterable[float | None]) -> Estimate:
    """The mean of one group less that of another, with Welch's interval."""
    groups = _defined(values), _defined(baseline)
    ours, theirs = map(mean, groups)
    if ours is None or theirs is None:
        return Estimate(None, None)
    sizes = np.array([len(group) for group in groups])
    if sizes.min() < 2:
        return Estimate(ours - theirs, None)
    variances = np.array([std(group) for group in groups]) ** 2 / sizes
    total = float(variances.sum())
    freedom = 1 / float(((variances / total) ** 2 / (sizes - 1)).sum()) if total else 1
    return _around(ours - theirs, math.sqrt(total), freedom)


def _defined(values: Iterable[float | None]) -> Floats:
    numbers = np.array(list(values), float)
    return numbers.compress(~np.isnan(numbers))


def _around(centre: float, error: float, freedom: float) -> Estimate:
    half = float(stdtrit(freedom, 0.975)) * error
    return Estimate(centre, (centre - half, centre + half))
