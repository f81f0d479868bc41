"""The interface that every recommender has."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, offsets
from paris_tui.engine.model.known import Known


class Offer(NamedTuple):
    """What lists are to be drawn from: a row for each user, a column for each candidate."""

    users: Ints
    items: Ints  # as wide as `predicted`; one row if all the users share it
    predicted: Floats  # −inf where the item is not on offer
    discovery: Floats  # λ
    k: int
    notes: dict[int, str]  # by row: why a list is not what the dial asked for

    def note(self, rows: Bools, sentence: str) -> None:
        self.notes.update(dict.fromkeys(np.flatnonzero(rows).tolist(), sentence))


class Recommender(ABC):
    """Users and items are numbers from 0, and ratings are on 1..10.

    `predict` and `rank` also serve previews, so they must change nothing. Undo keeps
    copies made by `copy.deepcopy`.
    """

    @abstractmethod
    def fit(self, known: Known) -> None:
        """Start afresh. `known` is kept up to date, so it is safe to keep."""

    @abstractmethod
    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        """These ratings, one a user, have just been added to `known`."""

    @abstractmethod
    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        """A new array of ratings, a row for each user at their λ; `items` as in `Offer`."""

    def rank(self, offer: Offer) -> Ints:
        """The k columns to show in each row, best first."""
        return top(offer.predicted, offer.k)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:  # noqa: B027
        """These lists of items, padded with −1, are about to be rated from or skipped."""


def top(scores: Floats, k: int) -> Ints:
    """The columns of each row's k highest scores. Ties go to the first, on every machine."""
    left, columns = scores.flatten(), np.empty((k, len(scores)), np.intp)
    # One row is worked as a plain vector, which spares numpy's overhead on each step.
    rows, starts = (
        (left, 0)
        if len(scores) == 1
        else (left.reshape(scores.shape), offsets(*scores.shape)[:, 0])
    )
    for place in range(k):
        columns[place] = best = rows.argmax(-1)
        left[best + starts] = -np.inf
    return columns.T
