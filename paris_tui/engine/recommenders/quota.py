"""Dials that give a share λ of a list's places to items chosen another way."""

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, along, grown, offsets, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Dial, Offer
from paris_tui.engine.recommenders.baselines import shuffled


class Quota(Dial):
    """The scorer's list, but for λk places. A fraction of a place is owed to the next list."""

    uses_phi = False

    def fit(self, known: Known) -> None:
        super().fit(known)
        self.owed = np.zeros(known.n_users)

    def add_users(self, known: Known) -> None:
        self.owed = grown(self.owed, known.n_users)

    def due(self, users: Ints, discovery: Floats, k: int) -> Floats:
        """How many places the dial asks for now. At λ = 0 that is none, whatever is owed."""
        return np.where(discovery > 0, self.owed[users] + discovery * k, 0)


def in_order(offer: Offer, columns: Ints, real: Bools) -> Ints:
    """The best predicted first, as the scorer would have them, and then the places not `real`."""
    worst_last = np.where(real, -along(offer.predicted, columns), np.inf)
    return along(columns, np.lexsort((columns, worst_last)))


class Explore(Quota):
    """A share λ of the list is drawn at random: the test of whether any cleverness helps."""

    about = "λ is the share of the list drawn at random"

    def rank(self, offer: Offer) -> Ints:
        real = np.arange(offer.k) < (offer.predicted > -np.inf).sum(1)[:, None]
        drawn = np.arange(offer.k) < self._places(offer.users, offer.discovery, offer.k)[:, None]
        scores = offer.predicted.copy()
        at_random = top(shuffled(offer, self.known), offer.k) + offsets(*scores.shape)
        scores.put(at_random[drawn & real], np.inf)
        return in_order(offer, top(scores, offer.k), real)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        k = lists.shape[1]
        self.owed[users] = self.due(users, discovery, k) - self._places(users, discovery, k)

    def _places(self, users: Ints, discovery: Floats, k: int) -> Ints:
        places: Ints = np.floor(self.due(users, discovery, k) + 0.5).astype(np.intp)
        return places
