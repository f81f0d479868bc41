"""The cells of a sweep: every combination of the values given, each as valid settings."""

import itertools
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, DecimalException
from typing import Any, Self

from paris_tui.errors import ParisError
from paris_tui.settings import GENERATED, NEWCOMER, Settings
from paris_tui.settings.option import Option
from paris_tui.settings.run import NEEDS_A_PERSON
from paris_tui.settings.source import GENERATOR, READING
from paris_tui.shell import expanded

MOST_CELLS, MOST_SEEDS, MOST_RUNS = 5_000, 1_000, 200_000
OPTIONS = Settings.options()
# The options that take a list. A column's name may hold a comma, so those take one value.
LISTS = (
    *("world", "recommender", "scenario", "order", "choice", "drift_model", "solver", "user"),
    *("threshold", "min_ratings", "n_users", "n_items", "known", "learning_rate", "rank"),
    *("top_k", "steps", "phi", "gap", "backfire", "drift", "discovery"),
)


@dataclass(frozen=True)
class Grid:
    cells: Sequence[Settings]  # each at the first seed
    seeds: range
    varied: Mapping[str, Sequence[Any]]  # the options with several values, in the order of LISTS

    @classmethod
    def of(cls, given: Mapping[str, Any], seeds: int) -> Self:
        """`given` holds a list for each option in LISTS, and one value for any other."""
        axes = {name: list(dict.fromkeys(given[name])) for name in LISTS if name in given}
        fixed = {name: value for name, value in given.items() if name not in axes}
        if NEWCOMER in axes.get("user", ()):
            raise ParisError(NEEDS_A_PERSON)
        varied = {name: values for name, values in axes.items() if len(values) > 1}
        if (size := math.prod(map(len, axes.values()))) > MOST_CELLS:
            flags = " × ".join(OPTIONS[name].flag for name in varied)
            raise ParisError(
                f"{flags} makes {size:,} combinations, over the limit of {MOST_CELLS:,}; "
                "give fewer values."
            )
        combinations = [
            fixed | dict(zip(axes, values, strict=True))
            for values in itertools.product(*axes.values())
        ]
        # An option that applies nowhere stays in, so that Settings refuses it by name.
        useful = {name for name in given if any(applies(name, each) for each in combinations)}
        cells = dict.fromkeys(
            Settings(**{n: v for n, v in each.items() if n not in useful or applies(n, each)})
            for each in combinations
        )
        return cls(list(cells), seed_range(next(iter(cells)).seed, seeds, len(cells)), varied)


def seed_range(first: int, count: int, cells: int) -> range:
    if not 1 <= count <= MOST_SEEDS:
        raise ParisError(f"--seeds must be a whole number from 1 to {MOST_SEEDS:,}, not {count}.")
    if count * cells > MOST_RUNS:
        raise ParisError(
            f"--seeds {count} on {cells:,} combinations is over the limit of {MOST_RUNS:,} runs; "
            "lower it, or give fewer values."
        )
    try:
        OPTIONS["seed"].checked(first + count - 1)
    except ParisError:
        raise ParisError("--seed is too large to count --seeds up from; lower it.") from None
    return range(first, first + count)


def applies(name: str, values: Mapping[str, Any]) -> bool:
    """Whether an option has any meaning beside these others."""
    generated = values.get("world", GENERATED) == GENERATED
    if name == "learning_rate":
        return values.get("solver") == "sgd"
    return OPTIONS[name].panel != (READING if generated else GENERATOR)


def parse_list(name: str, text: str) -> list[Any]:
    """Values between commas. Among numbers, `0:1:0.25` is a range, up to and including its end."""
    option = OPTIONS[name]
    if name == "world" and os.path.exists(expanded(text)):  # noqa: PTH110
        return [text]  # one file, even if its name holds a comma
    values = []
    for word in (each.strip() for each in text.split(",")):
        spread = _range(option, word) if ":" in word and option.kind is not str else [word]
        values += [parse_value(option, each) for each in spread]
        if len(values) > MOST_CELLS:
            raise ParisError(f"{option.flag} has over {MOST_CELLS:,} values; give fewer.")
    return values


def parse_value(option: Option, word: str) -> Any:
    if option.default is None and word == spelled(option.name, None):
        return None
    try:
        value = option.kind(word)
    except ValueError:
        value = word
    return option.checked(value)


def spelled(name: str, value: Any) -> str:
    """A value as it would be typed."""
    if value is None:
        return "classifier" if name == "phi" else "default"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _range(option: Option, word: str) -> list[str]:
    """In decimal, so that the fourth tenth is 0.3 and not 0.30000000000000004."""
    try:
        first, last, step = map(Decimal, word.split(":"))
        if step > 0 and last >= first:
            count = min(int((last - first) // step) + 1, MOST_CELLS + 1)
            return [str(first + n * step) for n in range(count)]
    except (ValueError, DecimalException, OverflowError):
        pass
    raise ParisError(
        f"A range for {option.flag} is FIRST:LAST:STEP and rises, as 0:1:0.1 does; not {word!r}."
    )
