"""Dials compared at equal cost, since λ means something different to each."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from paris_tui.engine.measures.intervals import estimate
from paris_tui.engine.recommenders import DIALS, SCORERS, uses_discovery
from paris_tui.engine.recommenders.notation import component_names
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid, seed_range
from paris_tui.experiments.means import over_seeds, paired
from paris_tui.experiments.measures import check_metric, measures_of
from paris_tui.experiments.runs import OwnCode
from paris_tui.experiments.statistics import holm
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.experiments.values import COMPARED, LISTS, OPTIONS, STEPS, TURNS, parse_list
from paris_tui.settings import Settings
from paris_tui.settings.run import names_own_code
from paris_tui.text import plain


@dataclass(frozen=True)
class CostCurve:
    """One recommender's way along λ in one world. It starts at its scorer with no dial."""

    world: World
    world_name: str
    recommender: str
    seeds: list[list[Row]]  # for each seed at which no run failed, its runs, each with its `cost`

    def at(self, cost: float, measures: Sequence[str]) -> list[Row]:
        """For each seed at which the dial costs this much, the measures where it first does."""
        found = filter(None, (crossing(runs, cost) for runs in self.seeds))
        return [{"seed": each.below["seed"], **each.interpolated(measures)} for each in found]

    def points(self, measures: Sequence[str]) -> list[Row]:
        """For each λ, the means over seeds."""
        names = ["discovery", "cost", *measures]
        return [over_seeds(runs, names) for runs in zip(*self.seeds, strict=True)]


class Crossing(NamedTuple):
    below: Row
    above: Row
    weight: float  # of `above`

    def interpolated(self, measures: Sequence[str]) -> Row:
        ends = {name: (self.below[name], self.above[name]) for name in measures}
        return {
            name: None if None in (low, high) else low + self.weight * (high - low)
            for name, (low, high) in ends.items()
        }


def crossing(runs: Sequence[Row], cost: float) -> Crossing | None:
    """The first two neighbours along λ between which this cost lies."""
    for below, above in pairwise(runs):
        if below["cost"] < cost <= above["cost"]:
            return Crossing(below, above, (cost - below["cost"]) / (above["cost"] - below["cost"]))
    return None


class Comparison:
    """`grid` is the sweep to run; `lines` and `rows` read it once it is done."""

    def __init__(
        self,
        given: Mapping[str, Any],
        seeds: int,
        cost: float,
        metric: str,
        baseline: str | None = None,
        scorer: str | None = None,
        own: OwnCode | None = None,
    ) -> None:
        """`given` holds a list for each option in COMPARED, and one value for any other."""
        if not (isinstance(cost, numbers.Real) and 0 < cost < 1):
            raise ParisError(f"--cost must be above 0 and below 1, as 0.1 is; not {cost!r}.")
        own = own or OwnCode()
        if scorer not in (None, *SCORERS, *own.instances) and not names_own_code(scorer):
            ways = ", ".join([*SCORERS, "package.module:Class"])
            raise ParisError(f"--scorer must be one of {ways}; not {scorer!r}.")
        given = _with_defaults(given, scorer)
        turns = sorted(
            {OPTIONS["discovery"].checked(each) for each in given.pop("discovery")} - {0}
        )
        if not turns:
            raise ParisError("--lambda needs values above 0, as 0:1:0.1 has.")
        listed = {n: [v] if n in LISTS and n not in COMPARED else v for n, v in given.items()}
        compared = Grid.of(listed, seeds, own)
        self._cells: dict[Settings, list[Settings]] = {
            cell: _along(cell, turns, own) for cell in compared.cells
        }
        cells = list(dict.fromkeys(cell for line in self._cells.values() for cell in line))
        self.grid: Grid = replace(
            compared,
            cells=cells,
            seeds=seed_range(compared.seeds.start, seeds, len(cells)),
            varied={**compared.varied, "recommender": given["recommender"], "discovery": turns},
        )
        check_metric(metric, self.grid)
        self.cost: float = float(cost)
        self.metric: str = metric
        names = given["recommender"]
        self.scorers: set[str] = {own.components(cell).scorer for cell in compared.cells}
        self.scorer: str | None = scorer
        chosen = [name for name in names if baseline in (None, name, self.dial_of(name))]
        if not chosen:
            raise ParisError(f"--baseline must be one of {', '.join(names)}; not {baseline!r}.")
        self.baseline: str = chosen[0]

    def dial_of(self, recommender: str) -> str:
        """Its name, less the scorer that --scorer gave it."""
        return plain(recommender.removeprefix(f"{self.scorer}+"))

    def lines(self, sweep: Sweep) -> list[CostCurve]:
        numbers = {cell: number for number, cell in enumerate(self.grid.cells)}
        by_seed = [{run["seed"]: run for run in runs} for runs in sweep.by_cell()]
        lines = []
        for compared, cells in self._cells.items():
            along = [numbers[cell] for cell in cells]
            world, name = sweep.worlds[along[0]], sweep.labels[along[0]]["world"]
            runs = ([by_seed[number].get(seed, {}) for number in along] for seed in self.grid.seeds)
            whole = (r for r in runs if all(run.get("consumed_rating") is not None for run in r))
            lines.append(
                CostCurve(world, name, compared.recommender, [_costed(r, world) for r in whole])
            )
        return lines

    def rows(self, lines: Sequence[CostCurve]) -> list[Row]:
        """For each line: each measure at the cost, and its test against the baseline's."""
        measures = ["discovery", *measures_of(self.grid)]
        found = {
            (each.world_name, each.recommender): each.at(self.cost, measures) for each in lines
        }
        rows: list[Row] = []
        for line, ((world, name), runs) in zip(lines, found.items(), strict=True):
            partner = [] if name == self.baseline else found[world, self.baseline]
            highest = estimate(max(run["cost"] for run in seed) for seed in line.seeds).mean
            rows.append(
                {"world": world, "recommender": name, "highest_cost": highest}
                | over_seeds(runs, measures)
                | paired(runs, partner, self.metric)
            )
        corrected = holm([row["p_value"] for row in rows])
        return [row | {"p_holm": p} for row, p in zip(rows, corrected, strict=True)]


def _costed(runs: Sequence[Row], world: World) -> list[Row]:
    """A run's cost is 1 − its `consumed_rating` / that of the first, both on 1..10."""
    ratings = [float(world.scale.inward(run["consumed_rating"])) for run in runs]
    return [run | {"cost": 1 - r / ratings[0]} for run, r in zip(runs, ratings, strict=True)]


def _with_defaults(given: Mapping[str, Any], scorer: str | None) -> dict[str, Any]:
    """In rounds, a run is several times quicker than user after user."""
    dials = [*DIALS, *(name for name in SCORERS if uses_discovery(name) and not scorer)]
    options = {
        "recommender": dials,
        "discovery": parse_list("discovery", TURNS),
        "steps": STEPS,
        "order": "user" if given.get("scenario") == "b" else "round",
        **given,
    }
    if scorer:
        options["recommender"] = [
            name if name in SCORERS or len(component_names(name)) > 1 else f"{scorer}+{name}"
            for name in options["recommender"]
        ]
    return options


def _along(cell: Settings, turns: Sequence[float], own: OwnCode) -> list[Settings]:
    """The scorer alone, which its dials share, and then the recommender at each λ."""
    components = own.components(cell)
    turns = [0] if "discovery" in components.ignored_options() else turns
    alone = replace(cell, recommender=components.scorer)
    return list(dict.fromkeys([alone, *(replace(cell, discovery=turn) for turn in turns)]))
