"""Recommenders. They get the known ratings and each user's λ, and never the truth."""

from collections.abc import Callable

from paris_tui.engine.recommenders.base import Recommender
from paris_tui.engine.recommenders.baselines import Popular, Random
from paris_tui.engine.recommenders.bridge import Bridge
from paris_tui.engine.recommenders.factorization import Nmf, Paris, Prcp, Solver
from paris_tui.engine.recommenders.quota import Explore

BUILT_IN: dict[str, Callable[[Solver], Recommender]] = {
    "paris": Paris,
    "bridge": Bridge,
    "nmf": Nmf,
    "prcp": Prcp,
    "explore": Explore,
    "popular": lambda solver: Popular(),
    "random": lambda solver: Random(),
}
WITHOUT_DIAL = ("nmf", "popular", "random")
