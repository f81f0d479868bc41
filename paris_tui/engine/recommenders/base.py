"""A recommender is a scorer, which predicts, and a dial, which turns scores and λ into a list."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, top
from paris_tui.engine.model.factors import Model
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


class Component:
    """What scorers and dials share. Users and items are numbers from 0, and ratings are on 1..10.

    `predict` and `rank` also serve previews, so they must change nothing. Undo keeps
    copies made by `copy.deepcopy`.
    """

    about = ""  # a phrase that says what it does
    uses_discovery = True  # whether λ changes its lists
    uses_phi = True  # whether Φ does
    run_options: tuple[str, ...] = ()  # the options of the run that its constructor takes

    def fit(self, known: Known) -> None:
        """Start afresh. `known` is kept up to date, so it is safe to keep."""
        self.known = known

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        """These ratings, one a user, have just been added to `known`."""

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        """These lists of items, padded with −1, are about to be answered."""

    def add_users(self, known: Known) -> None:
        """People are joining, so `known.n_users` has grown. The new ones have no ratings."""
        self.fit(known)


class Scorer(Component, ABC):
    uses_discovery = False
    predicts_ratings = True  # if not, it gives scores on any scale, and has no MSE
    lists_by_prediction = True  # if not, by `listing_scores`
    same_at_zero = ""  # the built-in scorer that a built-in one is at λ = 0, if not itself

    @abstractmethod
    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        """A new array, a row for each user at their λ; `items` as in `Offer`."""

    def listing_scores(self, offer: Offer) -> Floats:
        """What its own list is ordered by, with −inf for what is not on offer."""
        return offer.predicted

    def factor_model(self) -> Model | None:
        """Its factors, if it has any. The map is drawn from them."""
        return None


class Dial(Component, ABC):
    """It sees any scorer's scores as ratings on about 1..10."""

    @abstractmethod
    def rank(self, offer: Offer) -> Ints:
        """The k columns to show in each row, best first."""


class Recommender(Scorer, Dial):
    """A scorer and a dial in one."""

    uses_discovery = True

    def rank(self, offer: Offer) -> Ints:
        return top(offer.predicted, offer.k)
