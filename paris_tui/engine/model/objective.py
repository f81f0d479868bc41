"""Equation 1: J = Σ (1 − λ)(r − p·q)² + λ (r′ − p·q)², over the known ratings."""

from typing import Literal

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.scale import MAX_GAP

# A full turn moves a target by several points, so it unsettles a fit more than a new rating does.
TURN_WEIGHT = 8

Fit = Literal["plain", "blend", "depolarized"]


def depolarize(
    rating: Floats, discovery: Floats, mean: float, gap: Floats, phi: Floats, like: float
) -> Floats:
    """r′ = r − λ (r̄ + g/g_max) Φ^(λ + r) for a like; r + λ (r̄ − g/g_max) Φ^(λ + r) otherwise."""
    signed_mean = np.where(rating >= like, mean, -mean)
    shift: Floats = discovery * (signed_mean + gap / MAX_GAP) * phi ** (discovery + rating)
    return rating - shift


def target(rating: Floats, depolarized: Floats, weight: Floats | float) -> Floats:
    """t = (1 − λ) r + λ r′. J is Σ (t − p·q)² plus a constant, so least squares on t is exact."""
    return rating + weight * (depolarized - rating)


class Objective:
    """What a model is fitted to: r alone (NMF), equation 1's blend (PaRIS), or r′ alone (PrCP)."""

    def __init__(self, known: Known, fit: Fit) -> None:
        self.known, self.fit = known, fit
        self.add_users()
        self.mean = known.mean  # r̄, held still between full sweeps

    def add_users(self) -> None:
        known = self.known
        self.discovery = np.zeros(known.n_users) if self.fit == "plain" else known.discovery

    @property
    def changes(self) -> float:
        """A count that grows with each new rating, and with each one that a dial has moved."""
        return self.known.count + (self.fit != "plain") * TURN_WEIGHT * self.known.turned

    def terms(
        self, ratings: Floats, discovery: Floats, items: Ints
    ) -> tuple[Floats, Floats | float]:
        """r′, and the weight of its term in J."""
        if self.fit == "plain":
            return ratings, 0.0
        known = self.known
        gap, phi = known.gap[items], known.phi[items]
        depolarized = depolarize(ratings, discovery, self.mean, gap, phi, known.like)
        return depolarized, discovery if self.fit == "blend" else 1.0

    def targets(self, ratings: Floats, discovery: Floats, items: Ints) -> Floats:
        if self.fit == "plain" or not np.count_nonzero(discovery):
            return ratings
        if discovery.size == 1:  # numpy is twice as quick with one number as with a 1 × 1 array
            discovery = discovery.reshape(())
        return target(ratings, *self.terms(ratings, discovery, items))

    def value(self, p: Floats, q: Floats) -> float:
        """J, as printed."""
        users, items, ratings = self.known.ratings()
        depolarized, weight = self.terms(ratings, self.discovery[users], items)
        predicted = np.vecdot(p[users], q[items])
        errors = (1 - weight) * (ratings - predicted) ** 2 + weight * (depolarized - predicted) ** 2
        return float(errors.sum())
