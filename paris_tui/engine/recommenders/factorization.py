"""Scorers that predict p·q."""

from collections.abc import Callable
from functools import partial

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.biased import Biased
from paris_tui.engine.model.factors import Model
from paris_tui.engine.model.fast import Fast
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.objective import Fit, Objective
from paris_tui.engine.model.sgd import Sgd
from paris_tui.engine.recommenders.base import Scorer


class Nmf(Scorer):
    """Minimises Σ (r − p·q)² with p, q ≥ 0."""

    about = "shows what you are likeliest to like, and has no dial"
    uses_phi = False
    run_options: tuple[str, ...] = ("rank", "solver", "learning_rate")
    fits: Fit = "plain"

    def __init__(self, rank: int = 5, solver: str = "fast", learning_rate: float = 0.01) -> None:
        self._solver: Callable[[Objective], Model] = (
            partial(Sgd, rank=rank, learning_rate=learning_rate)
            if solver == "sgd"
            else partial(Fast, rank=rank)
        )

    def fit(self, known: Known) -> None:
        self.known = known
        self.model = self._solver(Objective(known, self.fits))
        self.model.fit()

    def add_users(self, known: Known) -> None:
        self.model.add_users()

    def factor_model(self) -> Model:
        return self.model

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        self.model.learn(users, items)

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        p, q = self.model.vectors(users, discovery), self.model.q
        if items.shape == (1, len(q)):  # a row is in order, so this is the whole catalogue
            return p @ q.T
        return (self.model.items.of(items) @ p[..., None])[..., 0]


class Paris(Nmf):
    """The paper: minimises Σ (1 − λ)(r − p·q)² + λ (r′ − p·q)²."""

    about = "the paper's dial: λ softens your ratings of divisive items"
    uses_discovery = uses_phi = True
    same_at_zero = "nmf"
    fits = "blend"


class Prcp(Nmf):
    """Pre-recommendation counter-polarization: minimises Σ (r′ − p·q)²."""

    about = "learns from your softened ratings alone, so λ bites sooner"
    uses_discovery = uses_phi = True
    same_at_zero = "nmf"
    fits = "depolarized"


class Mf(Nmf):
    """Minimises Σ (r − b_u − b_i − p·q)² and a ridge, with p and q of either sign (Koren, 2009)."""

    about = "like nmf, but it also learns who is generous and what is popular"
    run_options = ("rank",)

    def __init__(self, rank: int = 5) -> None:
        self._solver = partial(Biased, rank=rank)
