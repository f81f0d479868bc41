"""What the literature calls bridging: dials towards the items that both camps like."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator, sums, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.split import find_split
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.recommenders.refitting import Refitting
from paris_tui.engine.scale import MAX_GAP, as_shares

INTERCEPT_PENALTY, FACTOR_PENALTY = 0.15, 0.03  # as Community Notes publishes them
SETTLED, MOST_SWEEPS = 1e-3, 100


class _Blend(Refitting):
    """Ranks by (1 − λ) × the predicted rating + λ × the item's merit, both on 0..1."""

    merit: Floats

    def rank(self, offer: Offer) -> Ints:
        discovery, on_offer = offer.discovery[:, None], offer.predicted > -np.inf
        scores = (1 - discovery) * np.where(on_offer, offer.predicted, 0)
        scores += discovery * MAX_GAP * self.merit[offer.items]
        return top(np.where(on_offer, scores, -np.inf), offer.k)


class Consensus(_Blend):
    about = "λ favours what both camps agree with, as Polis does"

    def refit(self) -> None:
        self.merit = group_informed_consensus(self.known)


class Notes(_Blend):
    about = "λ favours what is liked whatever the viewpoint, as Community Notes does"

    def refit(self) -> None:
        self.merit = note_intercepts(self.known)


def group_informed_consensus(known: Known) -> Floats:
    """Π over the camps of (likes + 1) / (ratings + 2).

    Small, Bjorkegren, Erkkilä, Shaw and Megill (2021), "Polis: scaling deliberation by mapping
    high dimensional opinion spaces".
    """
    users, items, ratings = known.ratings()
    sides = find_split(users, items, ratings, (known.n_users, known.n_items)).side[users]
    consensus = np.ones(known.n_items)
    for camp in (RED, BLUE):
        likes = sums(items, (sides == camp) & (ratings >= known.like), known.n_items)
        consensus *= (likes + 1) / (sums(items, sides == camp, known.n_items) + 2)
    return consensus


def note_intercepts(known: Known) -> Floats:
    """Each item's i_n in r̂ = μ + i_u + i_n + f_u f_n, with ratings on 0..1.

    It minimises (r − r̂)² + 0.15 (μ² + i_u² + i_n²) + 0.03 (f_u² + f_n²), each term a mean, as in
    the code of Community Notes. Wojcik and others (2022), "Birdwatch: crowd wisdom and bridging
    algorithms can inform understanding and reduce the spread of misinformation".
    """
    users, items, ratings = known.ratings()
    shares = as_shares(ratings)
    i_n: Floats = np.zeros(known.n_items)
    if not len(shares):
        return i_n
    f_n: Floats = generator(known.seed, "notes").normal(size=known.n_items)
    mu = shares.mean() / 2
    for _ in range(MOST_SWEEPS):
        before = i_n
        i_u, f_u = _lines(users, f_n[items], shares - mu - i_n[items], known.by_user.counts)
        i_n, f_n = _lines(items, f_u[users], shares - mu - i_u[users], known.by_item.counts)
        rest = shares - i_u[users] - i_n[items] - f_u[users] * f_n[items]
        mu = rest.mean() / (1 + INTERCEPT_PENALTY)
        if abs(i_n - before).max() < SETTLED:
            break
    return i_n


def _lines(groups: Ints, x: Floats, y: Floats, counts: Ints) -> tuple[Floats, Floats]:
    """For each group, the intercept and slope of y on x, under the two penalties."""
    sx, sxx, sy, sxy = (sums(groups, each, len(counts)) for each in (x, x * x, y, x * y))
    typical = len(groups) / np.count_nonzero(counts)  # turns the loss's means into sums
    n, sxx = counts + INTERCEPT_PENALTY * typical, sxx + FACTOR_PENALTY * typical
    determinant = n * sxx - sx * sx
    return (sxx * sy - sx * sxy) / determinant, (n * sxy - sx * sy) / determinant
