"""The dial that the paper was after: λ is the share of the list from the other side."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, along, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.recommenders.camp_chances import CampChances
from paris_tui.engine.recommenders.quota import Quota

SURE_OF_USER = 0.6
LEAST_CHANCE = 0.25

UNKNOWN_CAMP = "bridge cannot tell this user's side yet, so the list is filled normally."
NONE_LEFT = "bridge has too few opposite items left, so the list is filled normally."


class Bridge(Quota, CampChances):
    """Takes items by p·q + worth(λ) × P(opposite), until their chances add up to λk.

    The opposite items that a user seems to like best are the likeliest to be mislabelled.
    Counting chances, not items, makes up for that with extra places.
    """

    about = "λ is the share of the list from the other side"

    def add_users(self, known: Known) -> None:
        Quota.add_users(self, known)
        CampChances.add_users(self, known)

    def rank(self, offer: Offer) -> Ints:
        due = self.due(offer.users, offer.discovery, offer.k)
        chance = self.opposite(offer.users, offer.items)
        sure = abs(self.chance(offer.users) - 0.5) >= SURE_OF_USER - 0.5
        eligible = (chance > LEAST_CHANCE) & sure[:, None] & (offer.predicted > -np.inf)
        scores = offer.predicted + worth(offer.discovery)[:, None] * chance
        chosen = top(np.where(eligible, scores, -np.inf), offer.k)
        gained = along(chance, chosen)
        wanted = (gained.cumsum(1) - gained / 2 < due[:, None]).sum(1)
        available = eligible.sum(1)
        offer.note(np.minimum(np.rint(due), offer.k) > available, NONE_LEFT)
        offer.note((offer.discovery > 0) & ~sure, UNKNOWN_CAMP)
        return self.fill(offer, chosen, np.minimum(wanted, available))

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        shown = np.vecdot(self.opposite(users, lists), lists >= 0)
        owed = self.due(users, discovery, lists.shape[1]) - shown
        # A long shortage must not come back as a list that ignores the dial.
        self.owed[users] = np.where(discovery > 0, owed.clip(-1, 1), 0)


def worth(discovery: Floats) -> Floats:
    """What certainty is worth, in rating points. Near λ = 1 no spare place can mend a mistake."""
    return 7 + 11 * discovery**5
