"""How split an item's ratings are: the polarization score Φ and the gap g.

Each formula takes one item's numbers or arrays of them, so a step pays for no array work.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.scale import HIGH, MIDDLE

MIN_RATINGS = 5  # with fewer, a chance pair such as {1, 10} looks like a split
NEAR = 1.0  # a rating this close to the midpoint takes no side

# From `python -m paris_tui.engine.model.training`: the bias, then one weight a feature.
WEIGHTS = (-12.3509, 17.856, 21.8975, -16.6306, -6.6485)


class Shape(NamedTuple):
    """An item's ratings about the scale's midpoint, in the few sums that Φ needs."""

    total: Any
    lower: Any  # how many are below the midpoint
    lower_sum: Any
    upper_sum: Any
    near: Any


def features(shape: Shape) -> tuple[Any, Any, Any, Any]:
    """The minority's share, the strength of both wings, the weaker wing, and the middle's mass."""
    total, lower, lower_sum, upper_sum, near = shape
    upper, reach = total - lower, HIGH - MIDDLE
    below = (MIDDLE * lower - lower_sum) / (reach * (lower + (lower == 0)))
    above = (upper_sum - MIDDLE * upper) / (reach * (upper + (upper == 0)))
    total = total + (total == 0)
    minority = 0.5 - abs(lower / total - 0.5)
    weaker = (below + above - abs(below - above)) / 2
    # Roots, because the first few dissenters, or the first few in the middle, say the most.
    return minority**0.5, abs(below * above) ** 0.5, weaker, (near / total) ** 0.5


def polarization(shape: Shape) -> Any:
    """Φ: a logistic model's chance that the ratings come from two opposed groups."""
    odds = WEIGHTS[0]
    for weight, feature in zip(WEIGHTS[1:], features(shape), strict=True):
        odds = odds + weight * feature
    return (shape.total >= MIN_RATINGS) / (1 + math.e**-odds)


def gap(ordered: Floats, start: Any, dislikes: Any, total: Any) -> Any:
    """g: the 10th percentile of the likes less the 90th of the dislikes; 0 without both."""
    likes = total - dislikes
    both = (dislikes > 0) & (likes > 0)
    places = [both * (dislikes + 0.1 * (likes - 1)), both * 0.9 * (dislikes - 1)]
    liked, disliked = np.interp(np.add(places, start), np.arange(len(ordered)), ordered)
    return liked - disliked


def measure_one(ratings: Floats, like: float) -> tuple[float, float]:
    """Φ and g of an item with at least one rating."""
    ordered = np.sort(ratings)
    marks = [MIDDLE, MIDDLE - NEAR, MIDDLE + NEAR, like]
    lower, near_start, near_stop, dislikes = ordered.searchsorted(marks).tolist()
    sums = ordered.cumsum()
    lower_sum = sums.item(lower - 1) if lower else 0.0
    shape = Shape(len(ordered), lower, lower_sum, sums.item(-1) - lower_sum, near_stop - near_start)
    return polarization(shape), gap(ordered, 0, dislikes, len(ordered))


def shapes(items: Ints, ratings: Floats, n_items: int) -> Shape:
    zone = items * 4
    for mark in (MIDDLE - NEAR, MIDDLE, MIDDLE + NEAR):
        zone += ratings >= mark
    far_low, near_low, near_high, far_high = np.bincount(zone, None, 4 * n_items).reshape(-1, 4).T
    lower_sum, upper_sum = np.bincount(zone, ratings, 4 * n_items).reshape(-1, 2, 2).sum(2).T
    lower = far_low + near_low
    return Shape(lower + near_high + far_high, lower, lower_sum, upper_sum, near_low + near_high)


def measure(items: Ints, ratings: Floats, n_items: int, like: float) -> tuple[Floats, Floats]:
    """Φ and g of every item, from ratings on 1..10 in any order."""
    if not len(ratings):
        return np.zeros(n_items), np.zeros(n_items)
    shape = shapes(items, ratings, n_items)
    dislikes = np.bincount(items, ratings < like, n_items)
    # One sort orders the ratings within each item, since no rating reaches 16.
    ordered = np.sort(items * 16.0 + ratings)
    return polarization(shape), gap(
        ordered, shape.total.cumsum() - shape.total, dislikes, shape.total
    )
