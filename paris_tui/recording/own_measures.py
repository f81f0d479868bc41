"""Somebody's own measures: each is a function from the table of a run's events to a number."""

import numbers
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from paris_tui.engine.events import number
from paris_tui.errors import ParisError

Measures: TypeAlias = Mapping[str, Callable[[Any], Any]]


def check_measures(measures: Measures) -> None:
    if not isinstance(measures, Mapping) or not all(
        isinstance(name, str) and callable(each) for name, each in measures.items()
    ):
        raise ParisError("measures must be a dict of names and functions of the events.")


def with_measures(summary: dict[str, Any], measures: Measures, events: Any) -> dict[str, Any]:
    """The summary, with each measure of the Arrow table `events` under its name."""
    check_measures(measures)
    if taken := sorted(measures.keys() & summary.keys()):
        raise ParisError(f"The summary has a {taken[0]!r} already; give your measure another name.")
    return summary | {name: _figure(name, each(events)) for name, each in measures.items()}


def _figure(name: str, value: Any) -> float | None:
    value = value.as_py() if hasattr(value, "as_py") else value  # as pyarrow.compute gives
    if value is not None and not isinstance(value, numbers.Real):
        raise ParisError(
            f"The measure {name!r} must return a number or None, not a {type(value).__name__}."
        )
    return None if value is None else number(float(value))
