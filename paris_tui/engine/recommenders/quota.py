"""Dials that give a share λ of a list's places to items chosen another way."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, along, grown, offsets, top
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

    @staticmethod
    def fill(offer: Offer, chosen: Ints, places: Ints) -> Ints:
        """The first `places` of `chosen`, then the best predicted, all in predicted order."""
        starts, slots = offsets(*offer.predicted.shape), np.arange(offer.k)
        scores = offer.predicted.copy()
        scores.put((chosen + starts)[slots < places[:, None]], np.inf)
        columns = top(scores, offer.k)
        listed = slots < np.count_nonzero(offer.predicted > -np.inf, axis=1)[:, None]
        predicted = np.where(listed, along(offer.predicted, columns), -np.inf)
        order = np.argsort(-predicted, 1, kind="stable")
        return np.take_along_axis(columns, order, 1)


class Explore(Quota):
    """A share λ of the list is drawn at random: the test of whether any cleverness helps."""

    about = "λ is the share of the list drawn at random"

    def rank(self, offer: Offer) -> Ints:
        on_offer = np.count_nonzero(offer.predicted > -np.inf, axis=1)
        places = np.minimum(self._places(offer.users, offer.discovery, offer.k), on_offer)
        chosen = top(shuffled(offer, self.known), offer.k)
        return self.fill(offer, chosen, places)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        k = lists.shape[1]
        self.owed[users] = self.due(users, discovery, k) - self._places(users, discovery, k)

    def _places(self, users: Ints, discovery: Floats, k: int) -> Ints:
        places: Ints = np.floor(self.due(users, discovery, k) + 0.5).astype(np.intp)
        return places
