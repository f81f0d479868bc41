"""Ratings set aside, to try a model on those that it has not seen."""

from collections.abc import Iterator

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, generator, sums
from paris_tui.engine.scale import MIDDLE

FOLDS = 10
ENOUGH = 2000  # held-out ratings, which give a ratio of errors to about 0.02


def folds(count: int) -> Iterator[tuple[Bools, Bools]]:
    """A tenth to hold out and the rest to keep, and further tenths until enough were held out."""
    fold = generator(0, "held out").permutation(np.resize(np.arange(FOLDS, dtype=np.int8), count))
    for number in range(min(FOLDS, count, -(-ENOUGH * FOLDS // count))):
        yield fold == number, fold != number


def item_means(items: Ints, ratings: Floats, n_items: int) -> Floats:
    """The baseline. An item with no ratings has the mean of them all."""
    counts = np.bincount(items, minlength=n_items)
    overall = ratings.mean() if len(ratings) else MIDDLE
    return np.where(counts, sums(items, ratings, n_items) / np.maximum(counts, 1), overall)
