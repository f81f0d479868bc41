"""The dial that the paper was after: λ is the share of the list from the other side."""

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, along, offsets, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.recommenders.camp_chances import CampChances
from paris_tui.engine.recommenders.quota import Quota, in_order
from paris_tui.engine.scale import MAX_GAP

# A user is placed once the chance of a mistake is under this, and an item is tried as opposite
# once its chance is over it. Being one number, it never has a placed user's own side tried.
DOUBT = 0.2

UNKNOWN_CAMP = "bridge cannot tell this user's side yet, so it draws on both sides."
NONE_LEFT = "bridge has too few opposite items left, so the list is filled normally."


class Bridge(Quota, CampChances):
    """Swaps opposite items into the scorer's list until their chances of being so add up to λk.

    They come in by predicted rating − markdown(times shown) + worth(λ) × P(opposite). Counting
    chances, not items, gives doubtful ones extra places.
    """

    about = "λ is the share of the list from the other side"

    def fit(self, known: Known) -> None:
        super().fit(known)
        # A user's opposite items, once for each showing.
        self.shown = SparseRows(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0), 0)
        self.shown.add_rows(known.n_users)

    def add_users(self, known: Known) -> None:
        Quota.add_users(self, known)
        CampChances.add_users(self, known)
        self.shown.add_rows(known.n_users - len(self.shown.counts))

    def rank(self, offer: Offer) -> Ints:
        users, items, predicted, discovery, k, _ = offer
        turned = discovery > 0
        if not turned.any():
            return top(predicted, k)
        chance, on_offer = self.opposite(users, items), predicted > -np.inf
        eligible = (chance > DOUBT) & on_offer & turned[:, None]
        scores, real = self._marked_down(offer, eligible), _first(on_offer, k)
        due = self.due(users, discovery, k)
        unsure = turned & (abs(self.chance(users) - 0.5) < 0.5 - DOUBT)
        offer.note(np.minimum(np.rint(due), k) > eligible.sum(1), NONE_LEFT)
        offer.note(unsure, UNKNOWN_CAMP)
        columns = _swapped_in(offer, scores, chance, eligible, real, due)
        if unsure.any():
            columns[unsure] = self._both_sides(offer, unsure, scores[unsure], due[unsure])
        return in_order(offer, columns, real)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        turned = discovery > 0
        if not turned.any():
            self.owed[users] = 0
            return
        chance = self.opposite(users, lists) * ((lists >= 0) & turned[:, None])
        owed = self.due(users, discovery, lists.shape[1]) - chance.sum(1)
        # A long shortage must not come back as a list that ignores the dial.
        self.owed[users] = owed.clip(-1, 1)
        row, place = np.nonzero(chance > DOUBT)
        self.shown.add(users[row], lists[row, place], chance[row, place])

    def _marked_down(self, offer: Offer, eligible: Bools) -> Floats:
        """The predictions, less the markdown of the eligible items that were passed over."""
        scores, n_items = offer.predicted.copy(), self.known.n_items
        owner, items, _ = self.shown.flat(offer.users)
        pairs, times = np.unique(owner * n_items + items, return_counts=True)
        owner, items = np.divmod(pairs, n_items)
        columns, found = _columns(offer.items, owner, items, n_items)
        found &= eligible[owner, columns]
        scores[owner[found], columns[found]] -= markdown(times[found])
        return scores

    def _both_sides(self, offer: Offer, rows: Bools, scores: Floats, due: Floats) -> Ints:
        """Each side gets the places due, as far as there is room. The likelier has the odd one."""
        items, k = offer.items if len(offer.items) == 1 else offer.items[rows], offer.k
        is_red = self.odds[offer.users[rows]] > 0
        for sided, likelier in zip(self.sided.take(items, 1), (~is_red, is_red), strict=True):
            eligible = (sided > 0.5) & (scores > -np.inf)
            merit = scores + worth(due / k)[:, None] * sided
            places = np.minimum(np.rint(due), (k + likelier) // 2)
            taken = _first(eligible, k) & (np.arange(k) < places[:, None])
            best = top(np.where(eligible, merit, -np.inf), k) + offsets(*scores.shape)
            scores.put(best[taken], np.inf)
        return top(scores, k)


def _swapped_in(
    offer: Offer, scores: Floats, chance: Floats, eligible: Bools, real: Bools, due: Floats
) -> Ints:
    """The best k by `scores`, after as many swaps as bring their chances nearest to `due`."""
    k, merit = offer.k, scores + worth(due / offer.k)[:, None] * chance
    own = top(scores, k)
    own = along(own, np.where(real, along(merit, own), np.inf).argsort(1))  # the first to go
    merit[~eligible] = -np.inf
    merit.put(own + offsets(*merit.shape), -np.inf)
    others, held = top(merit, k), along(chance, own)
    gains = np.where(_first(merit > -np.inf, k), along(chance, others) - held, np.inf)
    swaps = abs(np.column_stack([held.sum(1) - due, gains]).cumsum(1)).argmin(1)
    return np.where(np.arange(k) < swaps[:, None], others, own)


def markdown(times: Ints) -> Floats:
    """In rating points. It has a bound, or wrong items would overtake those often shown."""
    return MAX_GAP * times / (times + 1)


def worth(share: Floats) -> Floats:
    """What certainty is worth, in rating points: more as fewer places are spare to mend a miss."""
    return MAX_GAP / 2 / np.maximum(1 - share, 0.05)


def _first(marked: Bools, k: int) -> Bools:
    """The places of a list of k that each row's marked items could fill."""
    places: Bools = np.arange(k) < marked.sum(1)[:, None]
    return places


def _columns(offered: Ints, rows: Ints, items: Ints, n_items: int) -> tuple[Ints, Bools]:
    """Where items stand in these rows of an offer, and whether they are there at all."""
    if len(offered) > 1:
        # A row is in order but for its padding, so rows laid end to end can be made one.
        offered = np.maximum.accumulate(offered, 1) + offsets(len(offered), n_items)
        items = items + rows * n_items
    places = offered.ravel().searchsorted(items).clip(max=offered.size - 1)
    return places % offered.shape[1], offered.take(places) == items
