"""A map of a group, from its own ratings alone: people who rated alike lie together."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.views.group import Group

ROUNDS = 15  # of power iteration: a picture needs no more


def places(group: Group) -> Floats:
    """A row of (x, y) for each person, within −1 to 1.

    With camps, x is how much more they liked red items than blue ones. Without, it is the first
    principal axis of the ratings. y is the strongest difference that x leaves unexplained.
    """
    people, items, liking = group.ratings
    size, n_items = group.size, len(group.item_camps)
    if not len(people):
        return np.zeros((size, 2))

    def item_means(values: Floats, weights: Floats | None = None) -> Floats:
        """At each rating. The extra 1 keeps an item that few rated from explaining them away."""
        means = np.bincount(items, values, n_items) / (np.bincount(items, weights, n_items) + 1)
        return means[items]

    rest = liking - item_means(liking)
    x: Floats
    if (sides := group.item_camps[items]).any():
        x = np.bincount(people, sides * liking, size) / (np.bincount(people, sides != 0, size) + 2)
    else:
        x = _first_axis(people, items, rest, size)
        x *= -1 if x @ group.camps < 0 else 1
    rest -= x[people] * item_means(rest * x[people], x[people] ** 2)
    y = _first_axis(people, items, rest, size)
    y -= np.median(y[group.n_ratings > 0])
    # On few ratings a few people dominate this axis, and the root keeps the rest from a line.
    return np.column_stack([_filling(x), _filling(np.sign(y) * np.sqrt(np.abs(y).round(9)))])


def _first_axis(people: Ints, items: Ints, values: Floats, size: int) -> Floats:
    """Everyone weighs the same, or the axis would be that of one odd or busy person."""
    values = values / np.sqrt(np.bincount(people, values**2) + 1e-9)[people]
    # From a start that depends on the items alone, the map does not flip as people join.
    loadings = generator(0, "map").normal(size=items.max() + 1)
    for _ in range(ROUNDS):
        axis = np.bincount(people, values * loadings[items], size).astype(float)
        loadings = np.bincount(items, values * axis[people]).astype(float)
        loadings /= np.linalg.norm(loadings) + 1e-12
    return axis


def _filling(axis: Floats) -> Floats:
    """A few outliers stand at the edge, and do not squeeze the rest into the middle."""
    reach = np.quantile(np.abs(axis), 0.98, method="higher")
    return np.clip(axis / max(reach, 1e-6), -1, 1)
