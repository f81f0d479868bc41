"""Turns the names in a run's settings into its recommender and user models."""

import copy
import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from paris_tui.engine.people.choice import CHOICES, Choice
from paris_tui.engine.people.drift import Assimilation, Drift
from paris_tui.engine.recommenders import BUILT_IN, DEFAULT_SCORER, DIALS, SCORERS
from paris_tui.engine.recommenders.base import Dial, Recommender, Scorer
from paris_tui.engine.recommenders.checked import CheckedPair
from paris_tui.engine.recommenders.notation import component_names, with_parameters
from paris_tui.engine.recommenders.pair import Pair
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.settings.run import OWN_CODE

MODEL_OPTIONS = ("rank", "solver", "learning_rate")  # these reach only what asks for them
BASES: dict[str, tuple[type, ...]] = {  # of somebody's own code, by the option that names it
    "recommender": (Recommender, Scorer, Dial),
    "choice": (Choice,),
    "drift_model": (Drift,),
}


@dataclass(frozen=True)
class Components:
    settings: Settings
    own: Mapping[str, Any]  # somebody's own scorer, dial and user models, by name
    choice: Choice
    drift: Drift | None

    @classmethod
    def named_in(cls, settings: Settings, instances: Mapping[str, Any] | None = None) -> Self:
        """This imports what the settings name, unless it is among the `instances`."""
        own = {}
        for option, built_in in zip(OWN_CODE, ([*BUILT_IN], [*CHOICES], []), strict=True):
            named = getattr(settings, option)
            for name in (
                component_names(named) if option == "recommender" else filter(None, [named])
            ):
                if instances and name in instances:
                    own[name] = instances[name]
                elif name not in built_in:
                    own[name] = _imported(settings, option, name, built_in)
        _check_pairing(settings.recommender, own)
        choice = own[settings.choice] if settings.choice in own else CHOICES[settings.choice]()
        drift = own.get(settings.drift_model or "")
        if settings.drift or settings.backfire or settings.reinforce:
            drift = Assimilation(settings.drift, settings.backfire, settings.reinforce)
        return cls(settings, own, choice, drift)

    @property
    def recommenders(self) -> list[str]:
        """Those that play can switch between."""
        return list(dict.fromkeys([*BUILT_IN, self.settings.recommender]))

    def recommender(self, name: str) -> Pair:
        """A new one, not yet fitted."""
        names = component_names(name)
        if not all(each in BUILT_IN or each in self.own for each in names):
            raise ParisError(f"There is no recommender {name!r} in this run.")
        _check_pairing(name, self.own)
        made = [self._new(each) for each in names]
        if not isinstance(made[0], Scorer):
            made.insert(0, self._new(DEFAULT_SCORER))
        return (CheckedPair if self.own.keys() & names else Pair)(*made)

    @property
    def scorer(self) -> str:
        """The name of this run's scorer, which gives its list with no dial."""
        first = component_names(self.settings.recommender)[0]
        return first if issubclass(_class_of(first, self.own), Scorer) else DEFAULT_SCORER

    def ignored_options(self) -> set[str]:
        """The options that make no difference to this run's lists."""
        recommender = self.recommender(self.settings.recommender)
        used = {option for each in recommender.components for option in each.run_options}
        unused = {"discovery": not recommender.uses_discovery, "phi": not recommender.uses_phi}
        return set(MODEL_OPTIONS) - used | {name for name, idle in unused.items() if idle}

    def _new(self, name: str) -> Any:
        if name in self.own:
            return copy.deepcopy(self.own[name])
        return BUILT_IN[name](**_options_for(BUILT_IN[name], self.settings))


def check_names(settings: Settings) -> None:
    """Refuse a wrong name now, before a world is loaded for it."""
    Components.named_in(settings)


def _options_for(kind: type, settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in getattr(kind, "run_options", ())}


def _imported(settings: Settings, option: str, text: str, built_in: Iterable[str]) -> Any:
    flag, bases = Settings.options()[option].flag, BASES[option]
    if ":" not in text.partition("(")[0]:
        ways = ", ".join([*built_in, "package.module:Class"])
        raise ParisError(f"There is no {flag} {text!r}; give one of {ways}.")
    name, parameters = with_parameters(text)
    try:
        found = pkgutil.resolve_name(name)
        if isinstance(found, type) and issubclass(found, bases):
            return found(**_options_for(found, settings) | parameters)
    except Exception as error:  # importing somebody's module can raise anything
        raise ParisError(f"{flag} {text} could not be loaded: {error}.") from error
    kinds = " or ".join(f"paris_tui.{base.__name__}" for base in bases)
    raise ParisError(f"{flag} {name} must be a subclass of {kinds}.")


def _class_of(name: str, own: Mapping[str, Any]) -> type:
    return type(own[name]) if name in own else BUILT_IN[name]


def _check_pairing(name: str, own: Mapping[str, Any]) -> None:
    names = component_names(name)
    if len(names) == 1:
        return
    scorer, *dials = (_class_of(each, own) for each in names)
    if len(dials) > 1 or not issubclass(scorer, Scorer) or issubclass(dials[0], Scorer):
        raise ParisError(
            f"--recommender {name} must be SCORER+DIAL: one of {', '.join(SCORERS)}, and then one "
            f"of {', '.join(DIALS)}. Either can be your own."
        )
    if issubclass(scorer, Recommender) and scorer.rank is not Recommender.rank:
        raise ParisError(f"{names[0]} has its own `rank`, so it cannot take the dial {names[1]}.")
