"""Recommenders. They get the known ratings and each user's λ, and never the truth."""

from paris_tui.engine.recommenders.base import Dial, Scorer
from paris_tui.engine.recommenders.baselines import Popular, Random
from paris_tui.engine.recommenders.bridge import Bridge
from paris_tui.engine.recommenders.common_ground import Consensus, Notes
from paris_tui.engine.recommenders.diversity import Calibrated, Mmr
from paris_tui.engine.recommenders.factorization import Mf, Nmf, Paris, Prcp
from paris_tui.engine.recommenders.notation import component_names
from paris_tui.engine.recommenders.quota import Explore

# In the order in which the app steps through them.
BUILT_IN: dict[str, type[Scorer | Dial]] = {
    "paris": Paris,
    "bridge": Bridge,
    "nmf": Nmf,
    "mf": Mf,
    "prcp": Prcp,
    "explore": Explore,
    "mmr": Mmr,
    "calibrated": Calibrated,
    "consensus": Consensus,
    "notes": Notes,
    "popular": Popular,
    "random": Random,
}
SCORERS = [name for name, kind in BUILT_IN.items() if issubclass(kind, Scorer)]
DIALS = [name for name, kind in BUILT_IN.items() if issubclass(kind, Dial)]
DEFAULT_SCORER = "nmf"


def uses_discovery(name: str) -> bool:
    """From its name alone, as in a replay. Somebody's own code is not imported to ask it."""
    return any(
        each not in BUILT_IN or BUILT_IN[each].uses_discovery for each in component_names(name)
    )


def at_zero(scorer: str) -> str:
    """The name of the scorer that this one is at λ = 0."""
    kind = BUILT_IN.get(scorer, Scorer)
    return (issubclass(kind, Scorer) and kind.same_at_zero) or scorer
