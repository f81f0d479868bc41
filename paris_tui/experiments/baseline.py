"""Which cell each cell of a sweep is compared with."""

import re
from dataclasses import asdict, dataclass
from typing import Any, Self

from paris_tui.engine.recommenders.notation import split_outside_brackets
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.values import LISTS, OPTIONS, parse_value, spelled
from paris_tui.settings import Settings

_NAMES = {word: name for name in LISTS for word in (name, OPTIONS[name].flag.removeprefix("--"))}


@dataclass(frozen=True)
class Baseline:
    """A cell's partner has these values, and is otherwise the same."""

    values: dict[str, Any]

    @classmethod
    def of(cls, text: str | None, grid: Grid) -> Self:
        """From `nmf`, `lambda=0` or `recommender=paris,lambda=0`."""
        if text is None:
            if "nmf" in grid.varied.get("recommender", ()):
                return cls({"recommender": "nmf"})
            first = [n for n in ("discovery", *LISTS) if n in grid.varied and n != "world"][:1]
            return cls({name: grid.varied[name][0] for name in first})
        values = {}
        for part in split_outside_brackets(text, ","):
            named = re.fullmatch(r"(?:--)?([\w -]+?) *= *(.*)", part)
            word, value = named.groups() if named else ("recommender", part)
            if (name := _NAMES.get(word)) is None:
                raise ParisError(
                    f"--baseline takes a recommender, or option=value as in lambda=0; not {part!r}."
                )
            option = OPTIONS[name]
            try:
                values[name] = parse_value(option, value)
            except ParisError as error:
                raise ParisError(f"In --baseline, {error}") from None
            if values[name] not in grid.varied.get(name, ()):
                raise ParisError(
                    f"--baseline {part} must be one of several values of {option.flag}; "
                    f"list it there beside those to compare with it."
                )
        return cls(values)

    def partners(self, grid: Grid) -> list[int | None]:
        """For each cell, its partner's number; None for the baseline itself."""

        def key(values: dict[str, Any]) -> tuple[Any, ...]:
            return tuple(values[n] if grid.applies(n, values) else None for n in grid.varied)

        def partner(cell: Settings) -> int | None:
            own = asdict(cell)
            wanted = key(own | self.values)
            return None if wanted == key(own) else numbers.get(wanted)

        numbers = {key(asdict(cell)): number for number, cell in enumerate(grid.cells)}
        return [partner(cell) for cell in grid.cells]

    def __str__(self) -> str:
        return " ".join(f"{OPTIONS[n].flag} {spelled(n, v)}" for n, v in self.values.items())
