"""How an option is declared and checked."""

import math
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self, get_args

from paris_tui.errors import ParisError


@dataclass(frozen=True)
class Option:
    """One field of a settings class, with what the command line and the checks need."""

    name: str
    kind: type
    default: Any
    help: str
    panel: str
    spelling: str | None
    limits: tuple[float, float] | None
    choices: tuple[str, ...]

    @property
    def flag(self) -> str:
        return self.spelling or "--" + self.name.replace("_", "-")

    def checked(self, value: Any) -> Any:
        """The value as this option's own type, or an error that names the option."""
        if value is None and self.default is None:
            return None
        if self.kind is str:
            return self._text(value)
        if self.kind is bool:
            if value not in (True, False):
                raise ParisError(f"{self.flag} must be True or False, not {value!r}.")
            return bool(value)
        wanted = numbers.Integral if self.kind is int else numbers.Real
        low, high = self.limits or (-1e300, 1e300)
        if isinstance(value, wanted) and not isinstance(value, bool) and low <= value <= high:  # type: ignore[operator]
            return self.kind(value)
        noun = "a whole number" if self.kind is int else "a number"
        span = f" from {low:,} to {high:,}" if self.limits else ""
        raise ParisError(f"{self.flag} must be {noun}{span}, not {value!r}.")

    def _text(self, value: Any) -> str:
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        elif isinstance(value, numbers.Real) and math.isfinite(value):
            value = str(value)  # ids and codes are text, but Python users type 7
        if not isinstance(value, str) or not value:
            raise ParisError(f"{self.flag} must be some text, not {value!r}.")
        if self.choices and value not in self.choices:
            raise ParisError(f"{self.flag} must be {' or '.join(self.choices)}, not {value!r}.")
        return value


def _without_none(annotation: Any) -> Any:
    return (*get_args(annotation), annotation)[0]


def option(
    default: Any,
    help: str,
    panel: str,
    *,
    flag: str | None = None,
    limits: tuple[float, float] | None = None,
    choices: tuple[str, ...] = (),
) -> Any:
    """Declare a field. `panel` is its heading in --help; `limits` include both ends."""
    details = {"help": help, "panel": panel, "spelling": flag, "limits": limits, "choices": choices}
    return field(default=default, metadata=details)


@dataclass(frozen=True, kw_only=True)
class Options:
    """A set of options that is valid once it exists."""

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            object.__setattr__(self, name, declared.checked(getattr(self, name)))

    @classmethod
    @cache
    def options(cls) -> Mapping[str, Option]:
        return {
            f.name: Option(f.name, _without_none(f.type), f.default, **f.metadata)
            for f in fields(cls)
        }

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Build from names that a user typed."""
        for name in values:
            if name not in cls.options():
                known = ", ".join(cls.options())
                raise ParisError(f"There is no option {name!r}. The options are {known}.")
        return cls(**values)

    @classmethod
    def arguments_for(cls, values: Mapping[str, Any]) -> list[str]:
        """The words of a command line that gives these values."""
        words = []
        for name, each in cls.options().items():
            if (value := values.get(name, each.default)) != each.default:
                words += [each.flag] if each.kind is bool else [each.flag, str(value)]
        return words

    def changed(self, panel: str) -> list[Option]:
        """The options under one heading that are not at their defaults."""
        here = (each for each in self.options().values() if each.panel == panel)
        return [each for each in here if getattr(self, each.name) != each.default]
