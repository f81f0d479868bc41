"""Feel a filter bubble form, break it with a dial, and measure it."""

from importlib import import_module
from typing import TYPE_CHECKING

from paris_tui.errors import ParisError

if TYPE_CHECKING:
    from paris_tui.api.experiments import compare, sweep
    from paris_tui.api.runs import Run, autoplay, load_world, open_session
    from paris_tui.engine.people.choice import Choice
    from paris_tui.engine.people.drift import Drift
    from paris_tui.engine.recommenders.base import Dial, Recommender, Scorer
    from paris_tui.engine.recommenders.batch import BatchScorer
else:
    # On first use, so that the command starts without numpy or pyarrow.
    _HOMES = {
        **dict.fromkeys(("Run", "autoplay", "load_world", "open_session"), "api.runs"),
        **dict.fromkeys(("compare", "sweep"), "api.experiments"),
        **dict.fromkeys(("Dial", "Recommender", "Scorer"), "engine.recommenders.base"),
        "BatchScorer": "engine.recommenders.batch",
        "Choice": "engine.people.choice",
        "Drift": "engine.people.drift",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'paris_tui' has no attribute {name!r}")
        return getattr(import_module(f"paris_tui.{_HOMES[name]}"), name)

    def __dir__():
        return __all__


__version__ = "0.2.0"
__all__ = [
    "BatchScorer",
    "Choice",
    "Dial",
    "Drift",
    "ParisError",
    "Recommender",
    "Run",
    "Scorer",
    "autoplay",
    "compare",
    "load_world",
    "open_session",
    "sweep",
]
