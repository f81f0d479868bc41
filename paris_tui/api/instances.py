"""Somebody's own objects, under the names that settings can hold."""

from collections.abc import Mapping
from typing import Any

from paris_tui.engine.run.components import BASES
from paris_tui.errors import ParisError


def named_instances(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Python's options with a name in place of each instance, and those instances by name.

    A recommender can also be a pair: (scorer, dial).
    """
    named, instances = dict(options), {}
    for option in options.keys() & BASES.keys():
        given = options[option]
        names = list(given) if option == "recommender" and isinstance(given, tuple) else [given]
        for place, each in enumerate(names):
            if isinstance(each, type) and issubclass(each, BASES[option]):
                raise ParisError(f"{option} takes an instance, as {each.__name__}() is.")
            if isinstance(each, BASES[option]):
                names[place] = f"{type(each).__module__}:{type(each).__qualname__}"
                instances[names[place]] = each
        if all(isinstance(each, str) for each in names):
            named[option] = "+".join(names)
    return named, instances
