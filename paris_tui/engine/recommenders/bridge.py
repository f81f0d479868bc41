"""The dial that the paper was after: λ is the share of the list from the other side."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, offsets
from paris_tui.engine.known import Known
from paris_tui.engine.recommenders.base import Offer, top
from paris_tui.engine.recommenders.quota import Quota
from paris_tui.engine.recommenders.sides import Sides

SURE_OF_USER = 0.75
LIKELY = 0.5
WORTH = 4.0

UNKNOWN_CAMP = "bridge cannot tell this user's side yet, so the list is filled normally."
NONE_LEFT = "bridge has too few opposite items left, so the list is filled normally."


class Bridge(Quota):
    def fit(self, known: Known) -> None:
        super().fit(known)
        self.sides = Sides(known)

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        super().learn(users, items, ratings)
        self.sides.learn(users, items, ratings)

    def opposite(self, users: Ints, items: Ints) -> Floats:
        """The chance that each item is from the other side."""
        in_a = self.sides.chance(users)[:, None]
        return in_a * self.sides.items[items, 1] + (1 - in_a) * self.sides.items[items, 0]

    def rank(self, offer: Offer) -> Ints:
        due = self.due(offer.users, offer.discovery, offer.k)
        chance = self.opposite(offer.users, offer.items)
        sure = abs(self.sides.chance(offer.users) - 0.5) >= SURE_OF_USER - 0.5
        likely = (chance > LIKELY) & sure[:, None] & (offer.predicted > -np.inf)
        chosen = top(np.where(likely, offer.predicted + WORTH * chance, -np.inf), offer.k)
        available = np.count_nonzero(likely, axis=1)
        gained = chance.take(chosen + offsets(*chance.shape))
        wanted = np.count_nonzero(gained.cumsum(1) - gained / 2 < due[:, None], axis=1)
        offer.note(np.rint(due).clip(0, offer.k) > available, NONE_LEFT)
        offer.note((due > 0) & ~sure, UNKNOWN_CAMP)
        return self.fill(offer, chosen, np.minimum(wanted, available), offer.predicted)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        shown = (self.opposite(users, lists) * (lists >= 0)).sum(1)
        self.owed[users] = (self.due(users, discovery, lists.shape[1]) - shown).clip(-1, 1)
