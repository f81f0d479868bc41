"""A grid with its worlds loaded and checked: the runs to do, and what tells them from others."""

import hashlib
import inspect
import json
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paris_tui import __version__, engine
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.preflight import preflight
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import OPTIONS, Grid, applies
from paris_tui.experiments.runs import Failure, Task
from paris_tui.settings import Settings, Source
from paris_tui.worlds.generated import generate

Row = dict[str, Any]
Key = tuple[Any, ...]
# A summary's `world` is a name and its `steps` a total, so these two options take other columns.
RENAMED = {"world": "source", "steps": "steps_per_user"}
SETTINGS = tuple(RENAMED.get(name, name) for name in OPTIONS)


def key_of(row: Mapping[str, Any]) -> Key:
    return tuple(row[name] for name in SETTINGS)


def column_of(option: str) -> str:
    """The column by which a reader knows an option's value."""
    return option if option == "world" else RENAMED.get(option, option)


class Plan:
    """`labels` has each cell's columns; `tasks` has every run, cell after cell."""

    def __init__(self, grid: Grid, load: Callable[[Source], World] = generate) -> None:
        self.grid = grid
        parts = [Components.named_in(cell) for cell in grid.cells]
        sources = [_source(cell) for cell in grid.cells]
        loaded = {source: load(source) for source in dict.fromkeys(sources)}
        worlds = [loaded[source] for source in sources]
        for world, each in zip(worlds, parts, strict=True):
            preflight(world, each)
            _check_pool(world, each.settings)
        self.labels = _labels(grid, worlds)
        self.tasks = {
            key_of(label | {"seed": seed}): Task(
                replace(cell, seed=seed), None if world.generated else world
            )
            for cell, label, world in zip(grid.cells, self.labels, worlds, strict=True)
            for seed in grid.seeds
        }
        if len(self.tasks) < len(grid.cells) * len(grid.seeds):
            raise ParisError("--world names the same ratings twice; give each once.")
        self._label_of = dict(
            zip(self.tasks, (each for each in self.labels for _ in grid.seeds), strict=True)
        )
        self.no_camps = {w.name: w.no_camps for w in worlds if w.no_camps}
        self.identity = {
            "grid": _digest(sorted(map(json.dumps, self.tasks))),
            "ratings": _digest(sorted({w.fingerprint for w in worlds})),
            "code": _digest([__version__, *_code(parts)]),
        }

    def row(self, key: Key, result: Row | Failure) -> Row:
        label = self._label_of[key] | {"seed": self.tasks[key].settings.seed}
        if isinstance(result, Failure):
            return label | {"error": result.reason.replace(str(Path.home()), "~")}
        figures = {name: value for name, value in result.items() if name not in label}
        return label | figures | {"notes": json.dumps(result["notes"]), "error": None}

    def by_cell(self, rows: Mapping[Key, Row]) -> list[list[Row]]:
        """For each cell, its runs that succeeded."""
        ordered, size = [rows[key] for key in self.tasks], len(self.grid.seeds)
        cells = (ordered[start : start + size] for start in range(0, len(ordered), size))
        return [[row for row in cell if not row["error"]] for cell in cells]


def _source(cell: Settings) -> Source:
    return Source(**{name: getattr(cell, name) for name in Source.options()})


def _check_pool(world: World, settings: Settings) -> None:
    """Whether anyone can take a step depends on the seed, but some settings rule it out."""
    hidden = 1 - settings.known_share(world.generated)
    most = int(world.truth.counts.max()) * hidden
    if most + 5 * (most * (1 - hidden)) ** 0.5 < 2 * settings.top_k:  # 5σ of a binomial
        raise ParisError(
            f"No user of {world.name} can take a step: that needs {2 * settings.top_k} hidden "
            f"ratings (twice --top-k), and the most is about {most:.0f}. Lower --top-k or --known."
        )


def _labels(grid: Grid, worlds: list[World]) -> list[Row]:
    """Every setting, with null for those that do not apply, and no path of the home folder."""
    names = Counter({world.address: world.name for world in worlds}.values())
    labels = []
    for cell, world in zip(grid.cells, worlds, strict=True):
        values, source = asdict(cell), world.address
        label = {RENAMED.get(n, n): v if applies(n, values) else None for n, v in values.items()}
        name = world.name if names[world.name] == 1 else source
        labels.append({"world": name, **label, "source": source})
    return labels


def _code(parts: list[Components]) -> list[str]:
    """The engine and the user's own classes, so that runs before and after an edit never mix."""
    files = set(Path(engine.__file__).parent.rglob("*.py"))
    for each in parts:
        for plug in each.own.values():
            with suppress(TypeError, OSError):  # it has no file
                files.add(Path(inspect.getfile(type(plug))))
    return sorted(file.read_bytes().hex() for file in files if file.is_file())


def _digest(parts: list[str]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
