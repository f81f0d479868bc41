"""Recommenders that list the highest p·q."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.factors import Model
from paris_tui.engine.model.fast import Fast
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.objective import Fit, Objective
from paris_tui.engine.model.sgd import Sgd
from paris_tui.engine.recommenders.base import Recommender
from paris_tui.settings import Settings

Solver: TypeAlias = Callable[[Objective], Model]


def solver_for(settings: Settings) -> Solver:
    if settings.solver == "sgd":
        return partial(Sgd, rank=settings.rank, learning_rate=settings.learning_rate)
    return partial(Fast, rank=settings.rank)


class Nmf(Recommender):
    """Minimises Σ (r − p·q)² with p, q ≥ 0. It has no dial."""

    fits: Fit = "plain"

    def __init__(self, solver: Solver) -> None:
        self.solver = solver

    def fit(self, known: Known) -> None:
        self.known = known
        self.model = self.solver(Objective(known, self.fits))
        self.model.fit()

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        self.model.learn(users, items)

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        p, q = self.model.vectors(users, discovery), self.model.q
        if items.shape == (1, len(q)):  # a row is in order, so this is the whole catalogue
            return p @ q.T
        return (self.model.items.of(items) @ p[..., None])[..., 0]


class Paris(Nmf):
    """The paper: minimises Σ (1 − λ)(r − p·q)² + λ (r′ − p·q)²."""

    fits = "blend"


class Prcp(Nmf):
    """Pre-recommendation counter-polarization: minimises Σ (r′ − p·q)²."""

    fits = "depolarized"
