"""A grid with its worlds loaded and checked: the runs to do, and the rows of those done."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from paris_tui.engine.progress import Watcher
from paris_tui.engine.run.preflight import preflight
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.identity import digest, our_code, own_code
from paris_tui.experiments.runs import Failure, Task, Workers, summarise
from paris_tui.experiments.values import OPTIONS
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


class Sweep:
    """`worlds` and `labels` have each cell's world and columns; `tasks` has every run in order."""

    def __init__(self, grid: Grid, load: Callable[[Source], World] = generate) -> None:
        self.grid = grid
        components = [grid.own.components(cell) for cell in grid.cells]
        sources = [_source(cell) for cell in grid.cells]
        loaded = {source: load(source) for source in dict.fromkeys(sources)}
        self.worlds = [loaded[source] for source in sources]
        for world, each in zip(self.worlds, components, strict=True):
            preflight(world, each)
            _check_pool(world, each.settings)
        self.labels = _labels(grid, self.worlds)
        self.tasks: dict[Key, Task] = {}
        self._label_of: dict[Key, Row] = {}
        for cell, label, world in zip(grid.cells, self.labels, self.worlds, strict=True):
            for seed in grid.seeds:
                if (key := key_of(label | {"seed": seed})) in self.tasks:
                    raise ParisError("--world names the same ratings twice; give each once.")
                self.tasks[key] = Task(replace(cell, seed=seed), None if world.generated else world)
                self._label_of[key] = label
        self.rows: dict[Key, Row] = {}

    def identity(self) -> dict[str, str]:
        """What must be the same for saved runs to be this sweep's."""
        return {
            "code": our_code(),
            "grid": digest(sorted(map(json.dumps, self.tasks))),
            "ratings": digest(
                sorted({digest([w.fingerprint, *w.titles]) for w in set(self.worlds)})
            ),
            "own": own_code(self.grid),
        }

    def run(
        self, workers: Workers, progress: Watcher, keep: Callable[[Row], None] = lambda row: None
    ) -> None:
        """Do the runs that `rows` lacks. `keep` hears of each that succeeds."""
        missing = [key for key in self.tasks if key not in self.rows]
        work = partial(summarise, self.grid.own)
        progress(len(self.rows), len(self.tasks))
        with closing(workers.map(work, [self.tasks[key] for key in missing])) as results:
            for number, result in results:
                row = self._row(missing[number], result)
                if not row["error"]:
                    keep(row)
                self.rows[missing[number]] = row
                progress(len(self.rows), len(self.tasks))
        if len(failed := self.failed()) == len(self.tasks):
            raise ParisError(f"Every run failed. {failed[0]['error']}")

    def named_worlds(self) -> dict[str, World]:
        """By the name that rows give them."""
        return {label["world"]: w for label, w in zip(self.labels, self.worlds, strict=True)}

    def runs(self) -> list[Row]:
        """The rows, in the order of the grid."""
        return [self.rows[key] for key in self.tasks]

    def failed(self) -> list[Row]:
        return [row for row in self.runs() if row["error"]]

    def by_cell(self) -> list[list[Row]]:
        """For each cell, its runs that succeeded."""
        runs, size = self.runs(), len(self.grid.seeds)
        cells = (runs[start : start + size] for start in range(0, len(runs), size))
        return [[row for row in cell if not row["error"]] for cell in cells]

    def _row(self, key: Key, result: Row | Failure) -> Row:
        label = self._label_of[key] | {"seed": self.tasks[key].settings.seed}
        if isinstance(result, Failure):
            return label | {"error": _storable(result.reason.replace(str(Path.home()), "~"))}
        figures = {
            name: json.dumps(value) if isinstance(value, dict) else value
            for name, value in result.items()
            if name not in label
        }
        return label | figures | {"error": None}


def _source(cell: Settings) -> Source:
    return Source(**{name: getattr(cell, name) for name in Source.options()})


def _check_pool(world: World, settings: Settings) -> None:
    """Whether anyone can take a step depends on the seed, but some settings rule it out."""
    hidden = 1 if settings.cold or settings.fill else 1 - settings.known_share(world.generated)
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
        used = {
            RENAMED.get(n, n): v if grid.applies(n, values) else None for n, v in values.items()
        }
        label = {
            "world": world.name if names[world.name] == 1 else source,
            **used,
            "source": source,
        }
        labels.append({n: _storable(v) if isinstance(v, str) else v for n, v in label.items()})
    return labels


def _storable(text: str) -> str:
    """Parquet holds only UTF-8, and a file's name can hold any byte: those are written in hex."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
