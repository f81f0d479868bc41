"""Turns the names in a run's settings into its recommender and user models."""

import copy
import pkgutil
from dataclasses import dataclass
from typing import Any, Self

from paris_tui.engine.people.simulated import CHOICES, Assimilation, Choice, Drift
from paris_tui.engine.recommenders import BUILT_IN
from paris_tui.engine.recommenders.base import Recommender
from paris_tui.engine.recommenders.custom import Checked
from paris_tui.engine.recommenders.factorization import solver_for
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.settings.run import OWN_CODE

PLUGS: dict[str, type] = dict(zip(OWN_CODE, (Recommender, Choice, Drift), strict=True))


@dataclass(frozen=True)
class Components:
    settings: Settings
    own_recommender: Recommender | None
    choice: Choice
    drift: Drift | None

    @classmethod
    def named_in(cls, settings: Settings, **instances: Any) -> Self:
        """This imports what the settings name, unless an instance is given for that option."""

        def plug(option: str, known: dict[str, Any]) -> Any:
            name = getattr(settings, option)
            if name is None or name in known:
                return None
            return instances.get(option) or _instance(option, name, known)

        choice = plug("choice", CHOICES) or CHOICES[settings.choice]()
        drift = plug("drift_model", {})
        if settings.drift or settings.backfire:
            drift = Assimilation(settings.drift, settings.backfire)
        return cls(settings, plug("recommender", BUILT_IN), choice, drift)

    @property
    def recommenders(self) -> list[str]:
        return [*BUILT_IN, self.settings.recommender] if self.own_recommender else [*BUILT_IN]

    def recommender(self, name: str) -> Recommender:
        """A new one, not yet fitted."""
        if name in BUILT_IN:
            return BUILT_IN[name](solver_for(self.settings))
        if self.own_recommender is None or name != self.settings.recommender:
            raise ParisError(f"There is no recommender {name!r} in this run.")
        return Checked(copy.deepcopy(self.own_recommender))


def _instance(option: str, name: str, known: dict[str, Any]) -> Any:
    flag, base = Settings.options()[option].flag, PLUGS[option]
    if ":" not in name:
        ways = ", ".join([*known, "package.module:Class"])
        raise ParisError(f"There is no {flag} {name!r}; give one of {ways}.")
    try:
        found = pkgutil.resolve_name(name)
        if isinstance(found, type) and issubclass(found, base):
            return found()
    except Exception as error:  # importing somebody's module can raise anything
        raise ParisError(f"{flag} {name} could not be loaded: {error}.") from error
    raise ParisError(f"{flag} {name} must be a subclass of paris_tui.{base.__name__}.")
