"""Dials that build a list place by place, each time weighing what it already holds."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.recommenders.camp_chances import CampChances
from paris_tui.engine.recommenders.refitting import Refitting
from paris_tui.engine.scale import MAX_GAP

AXES = 16  # of the ratings, kept for likeness; with 2 or 5, MMR reaches less at equal cost
SMOOTHING = 0.01  # Steck's α


class Mmr(Refitting):
    """Next is the item with the most (1 − λ) rel(i) − λ max over listed j of sim(i, j).

    Carbonell and Goldstein (1998), "The use of MMR, diversity-based reranking for reordering
    documents and producing summaries". Their λ is our 1 − λ.
    """

    about = "λ favours items unlike those already in the list"

    def refit(self) -> None:
        self.directions = item_directions(self.known)

    def rank(self, offer: Offer) -> Ints:
        scores, weight = _relevance(offer), MAX_GAP * offer.discovery[:, None]
        directions, rows = self.directions.take(offer.items, 0), np.arange(len(scores))
        columns, likeness = np.empty((len(rows), offer.k), np.intp), np.full((1, 1), -1.0)
        for place in range(offer.k):
            columns[:, place] = best = (scores - weight * likeness).argmax(1)
            scores[rows, best] = -np.inf
            listed = directions[rows % len(directions), best]
            likeness = np.maximum(likeness, (directions @ listed[..., None])[..., 0])
        return columns


class Calibrated(CampChances):
    """Next is the item that gives the list the most (1 − λ) Σ rel(i) − λ KL(p ‖ (1 − α) q + α p).

    Steck (2018), "Calibrated recommendations". The genres are the two sides, q is the list's
    mix of them, and the target p is half of each, where Steck's is the user's own past.
    """

    about = "λ pulls the list towards an even mix of the two sides"

    def rank(self, offer: Offer) -> Ints:
        scores, weight = _relevance(offer), MAX_GAP * offer.discovery[:, None]
        sides, rows = self.sided.take(offer.items, 1), np.arange(len(scores))
        columns, listed = np.empty((len(rows), offer.k), np.intp), np.zeros((2, len(rows), 1))
        for place in range(offer.k):
            red, blue = (1 - SMOOTHING) / (place + 1) * (listed + sides) + SMOOTHING / 2
            divergence = -np.log(4 * red * blue) / 2
            columns[:, place] = best = (scores - weight * divergence).argmax(1)
            scores[rows, best] = -np.inf
            listed += sides[:, rows % sides.shape[1], best, None]
        return columns


def item_directions(known: Known) -> Floats:
    """Unit vectors whose products are the correlations between items, on the main axes alone."""
    from scipy.sparse import coo_array

    users, items, ratings = known.ratings()
    means = sums(items, ratings, known.n_items) / np.maximum(known.by_item.counts, 1)
    table = coo_array((ratings - means[items], (users, items)), (known.n_users, known.n_items))
    axes = generator(known.seed, "mmr").normal(size=(known.n_items, AXES))
    for _ in range(4):  # subspace iteration
        axes = table.T @ np.linalg.qr(table @ axes).Q
    directions: Floats = axes / (np.linalg.norm(axes, axis=1, keepdims=True) + 1e-9)
    return directions.astype(np.float32)


def _relevance(offer: Offer) -> Floats:
    """(1 − λ) × the predicted rating. A trace is kept at λ = 1, to break ties."""
    return np.maximum(1 - offer.discovery, 1e-6)[:, None] * offer.predicted
