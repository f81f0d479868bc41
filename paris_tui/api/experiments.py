"""Sweeps and comparisons, as tables."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa

from paris_tui import worlds
from paris_tui.api.instances import named_instances
from paris_tui.api.runs import Name, path_of, refuse_reading_again
from paris_tui.engine.recommenders import BUILT_IN
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.cautions import cautions
from paris_tui.experiments.comparison import Comparison
from paris_tui.experiments.comparison_files import ComparisonFiles
from paris_tui.experiments.comparison_report import ComparisonReport
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.means import means
from paris_tui.experiments.measures import check_own_measures
from paris_tui.experiments.results import means_table, runs_table
from paris_tui.experiments.runner import Runner
from paris_tui.experiments.runs import OwnCode
from paris_tui.experiments.sweep import Sweep
from paris_tui.experiments.values import COMPARED, COST, LISTS, METRIC, parse_list
from paris_tui.recording.own_measures import Measures
from paris_tui.settings import GENERATED, Source
from paris_tui.settings.run import OWN_CODE
from paris_tui.text import plain

_log = logging.getLogger("paris_tui")


def sweep(
    world: Any = GENERATED,
    *,
    seeds: int = 10,
    measures: Measures | None = None,
    out: Name | None = None,
    force: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> pa.Table:
    """Run every combination of the options that are lists, and return a row for each run.

    The arguments are those of `paris sweep`, with the worlds and instances that `autoplay` takes.
    A dict gives those names. Nothing is saved unless `out` names a file.
    """
    given = _Arguments(world, options, LISTS, measures)
    grid = Grid.of(given.options, seeds, given.own)
    runner = Runner(None if out is None else path_of(out, "out"), force, jobs, cluster)
    runs = Sweep(grid, given.load)
    runner.complete(runs, _log.info)
    _warn(cautions(runs, means(runs, [None] * len(grid.cells), METRIC)))
    return runs_table(runs.runs())


def compare(
    world: Any = GENERATED,
    *,
    cost: float = COST,
    scorer: Any = None,
    metric: str = METRIC,
    baseline: Any = None,
    seeds: int = 10,
    measures: Measures | None = None,
    plot: Name | None = None,
    table: Name | list[Name] | tuple[Name, ...] = (),
    out: Name | None = None,
    force: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> pa.Table:
    """Compare dials at equal cost, and return a row for each world and recommender.

    The arguments are those of `paris compare`, with the worlds and instances that `sweep` takes.
    """
    given = _Arguments(world, options, COMPARED, measures)
    baseline, scorer = given.one_name(baseline), given.one_name(scorer)
    comparison = Comparison(given.options, seeds, cost, metric, baseline, scorer, given.own)
    runner = Runner(None if out is None else path_of(out, "out"), force, jobs, cluster)
    tables = [path_of(t, "table") for t in (table if isinstance(table, list | tuple) else [table])]
    files = ComparisonFiles(tables, None if plot is None else path_of(plot, "plot"), force)
    runs = Sweep(comparison.grid, given.load)
    with files.claimed():
        runner.complete(runs, _log.info)
        report = ComparisonReport(comparison, runs)
        files.write(report)
    _warn(report.cautions())
    return means_table(report.rows)


class _Arguments:
    """Python's arguments as a grid's options, with a name in place of each object."""

    def __init__(
        self,
        world: Any,
        options: Mapping[str, Any],
        lists: Sequence[str],
        measures: Measures | None,
    ) -> None:
        self._worlds: dict[str, Any] = {}
        self._instances: dict[str, Any] = {}
        self.own = OwnCode(self._instances, {} if measures is None else measures)
        check_own_measures(self.own.measures)
        self.options = {"world": [self._world(*each, options) for each in _listed("world", world)]}
        for option, given in options.items():
            values = _listed(option, given) if option in lists else [(None, given)]
            names = [self.name(option, value, label) for label, value in values]
            self.options[option] = names if option in lists else names[0]

    def name(self, option: str, value: Any, label: str | None = None) -> Any:
        """An instance, or each in a pair, gets a name of its own. `label` goes to the first."""
        if option not in OWN_CODE:
            return value
        names = []
        for part in value if isinstance(value, tuple) else [value]:
            for name in named_instances({option: part})[1]:
                known = [n for n, instance in self._instances.items() if instance is part]
                name = (
                    known[0]
                    if known
                    else _unused(
                        label or name.removeprefix("__main__:"), [*self._instances, *BUILT_IN]
                    )
                )
                self._instances[name], part, label = part, name, None
            names.append(part)
        if label or any("+" in name for name in self._instances):
            raise ParisError(
                f"A dict of {option} gives your own instances names, with no + in them."
            )
        return named_instances({option: tuple(names) if names[1:] else names[0]})[0][option]

    def one_name(self, recommender: Any) -> str | None:
        if recommender is None:
            return None
        (label, value), *others = _listed("recommender", recommender)
        if others or not isinstance(name := self.name("recommender", value, label), str):
            raise ParisError(
                f"scorer and baseline each take one name or instance, not {recommender!r}."
            )
        return name

    def load(self, source: Source) -> World:
        if (given := self._worlds.get(source.world)) is None:
            return worlds.load_world(source)
        if isinstance(given, World):
            return replace(given, name=source.world, address=source.world)
        return worlds.world_from_table(given, source, source.world)

    def _world(self, label: str | None, given: Any, options: Mapping[str, Any]) -> Any:
        named = isinstance(given, str | os.PathLike)
        if label and (named or getattr(given, "generated", False)):
            raise ParisError("A dict of worlds gives names to tables and loaded ratings only.")
        if named:
            return os.fspath(given)
        source = given.source if isinstance(given, World) else None
        if source:
            refuse_reading_again(options)
            if given.generated:  # the seed decides the generated world too
                return source
        name = _unused(label or (given.name if source else "table"), [*self._worlds, GENERATED])
        self._worlds[name] = given
        return replace(source, world=name) if source else name


def _listed(option: str, given: Any) -> list[tuple[str | None, Any]]:
    """Each value, with the label that a dict gives it."""
    if isinstance(given, str):
        given = parse_list(option, given)
    values: list[tuple[str | None, Any]] = []
    for each in given if _is_several(option, given) else [given]:
        labelled = isinstance(each, Mapping) and option in ("world", *OWN_CODE)
        values += [(str(key), each[key]) for key in each] if labelled else [(None, each)]
    if not values:
        raise ParisError(f"The list for {option} is empty.")
    return values


def _is_several(option: str, given: Any) -> bool:
    """A table is one world, and a tuple one scorer with its dial."""
    if option == "world":
        return isinstance(given, list | tuple)
    pair = option == "recommender" and isinstance(given, tuple)
    return isinstance(given, Iterable) and not isinstance(given, Mapping) and not pair


def _unused(name: str, taken: Sequence[str]) -> str:
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)


def _warn(remarks: Iterable[str]) -> None:
    for remark in remarks:
        _log.warning(plain(remark))
