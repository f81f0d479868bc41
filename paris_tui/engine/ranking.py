"""How good a list's order is."""

import math

import numpy as np

from paris_tui.engine.arrays import Floats


def dcg(gains: Floats) -> Floats:
    """Each row's discounted cumulative gain: Σ gain / log₂(place + 1), with places from 1.

    It is summed a place at a time, so that a row's digits do not depend on the other rows.
    """
    total = np.zeros(len(gains))
    for place, column in enumerate(gains.T, 1):
        total += column / math.log2(place + 1)
    return total
