"""The cells of a sweep: every combination of the values given, each as valid settings."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from paris_tui.errors import ParisError
from paris_tui.experiments.runs import OwnCode
from paris_tui.experiments.values import LISTS, MOST_CELLS, OPTIONS
from paris_tui.settings import GENERATED, NEWCOMER, Settings, Source
from paris_tui.settings.run import NEEDS_A_PERSON
from paris_tui.settings.source import GENERATOR, MAX_SEED, READING

MOST_SEEDS, MOST_RUNS = 1_000, 200_000


@dataclass(frozen=True)
class Grid:
    cells: Sequence[Settings]  # each at the first seed
    seeds: range
    varied: Mapping[str, Sequence[Any]]  # the options with several values, in the order of LISTS
    own: OwnCode = field(default_factory=OwnCode)
    # By recommender: the options that were given, and that mean nothing to it.
    ignored: Mapping[str, Collection[str]] = field(default_factory=dict)
    insisted: Collection[str] = ()  # the options that every cell takes, whatever its world

    @classmethod
    def of(cls, given: Mapping[str, Any], seeds: int, own: OwnCode | None = None) -> Self:
        """`given` holds a list for each option in LISTS, and one value for any other.

        A world that is already loaded stands in the list of worlds as its Source.
        """
        own = own or OwnCode()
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
            _unpacked(fixed | dict(zip(axes, values, strict=True)))
            for values in itertools.product(*axes.values())
        ]
        # An option that seems to fit nowhere stays in. It is refused by name, or it does fit, as
        # --gap does a topic file, which cannot be told from ratings until it is read.
        insisted = {name for name in given if not any(_fits(name, each) for each in combinations)}
        cells = [
            Settings.of({n: v for n, v in each.items() if n in insisted or _fits(n, each)})
            for each in combinations
        ]
        # λ 0 is no λ, so there is nothing to ignore in it.
        asked = {name for name in given if name != "discovery" or any(axes[name])}
        ignored = {
            name: sorted(asked & own.components(cell).ignored_options())
            for name, cell in {cell.recommender: cell for cell in cells}.items()
        }
        distinct = dict.fromkeys(
            _without(c, _merged(ignored[c.recommender], varied)) for c in cells
        )
        first = cells[0].seed
        return cls(
            list(distinct), seed_range(first, seeds, len(distinct)), varied, own, ignored, insisted
        )

    def applies(self, name: str, values: Mapping[str, Any]) -> bool:
        """Whether an option has any meaning beside these others."""
        merged = _merged(self.ignored.get(values["recommender"], ()), self.varied)
        return (name in self.insisted or _fits(name, values)) and name not in merged


def seed_range(first: int, count: int, cells: int) -> range:
    if not (isinstance(count, int) and 1 <= count <= MOST_SEEDS):
        raise ParisError(f"--seeds must be a whole number from 1 to {MOST_SEEDS:,}, not {count!r}.")
    if count * cells > MOST_RUNS:
        raise ParisError(
            f"--seeds {count} on {cells:,} combinations is over the limit of {MOST_RUNS:,} runs; "
            "lower it, or give fewer values."
        )
    if first + count - 1 > MAX_SEED:
        raise ParisError("--seed is too large to count --seeds up from; lower it.")
    return range(first, first + count)


def _unpacked(values: dict[str, Any]) -> dict[str, Any]:
    if isinstance(source := values.get("world"), Source):
        return values | {name: value for name, value in asdict(source).items() if name != "seed"}
    return values


def _fits(name: str, values: Mapping[str, Any]) -> bool:
    """Whether an option suits this world and solver."""
    generated = values.get("world", GENERATED) == GENERATED
    if name == "learning_rate":
        return values.get("solver") == "sgd"
    if name == "fill":
        return not generated
    return name not in OPTIONS or OPTIONS[name].panel != (READING if generated else GENERATOR)


def _merged(ignored: Collection[str], varied: Collection[str]) -> list[str]:
    """The options whose values make one cell. λ keeps its cells, as others' partners at each λ."""
    return [name for name in ignored if name in varied and name != "discovery"]


def _without(cell: Settings, options: Collection[str]) -> Settings:
    values = {name: value for name, value in asdict(cell).items() if name not in options}
    return Settings(**{n: v for n, v in values.items() if n != "learning_rate" or _fits(n, values)})
