"""A sweep's results, for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from paris_tui.cli.output import console
from paris_tui.cli.tables import print_table
from paris_tui.engine.recommenders import uses_discovery
from paris_tui.experiments.baseline import Baseline
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.names import TITLES, described, heading, p_value, setting, spread
from paris_tui.experiments.plan import Plan, Row
from paris_tui.text import counted, plain

FEWEST_SEEDS = 6  # with 5, the smallest two-sided p is 2/2⁵ = 0.0625
MOST_LISTED = 10


def print_means(
    table: Sequence[Row], grid: Grid, baseline: Baseline, metric: str, out: Path
) -> None:
    screen = console()
    for world, group in groupby(table, lambda row: row["world"]):
        rows = list(group)
        options = [n for n in grid.varied if n != "world" and any(setting(r, n) for r in rows)]
        options = options or ["recommender", "discovery"]
        columns = {heading(name): [setting(row, name) for row in rows] for name in options}
        if any(row["seeds"] < len(grid.seeds) for row in rows):
            columns["seeds"] = [str(row["seeds"]) for row in rows]
        for name in dict.fromkeys([metric, *_measures(rows)]):
            columns[TITLES[name]] = [_interval(row, name, name) for row in rows]
            if name == metric and any(row["difference"] is not None for row in rows):
                columns["Δ"] = [
                    "" if row["difference"] is None else _interval(row, "difference", name, "+")
                    for row in rows
                ]
                columns["p"] = [p_value(row["p_value"]) for row in rows]
        screen.print(plain(world), style="bold", soft_wrap=True)
        print_table(list(columns), [*zip(*columns.values(), strict=True)], len(options))
        screen.print()
    lines = [f"Means over {counted(len(grid.seeds), 'seed')}, ± their 95% t interval."]
    if baseline.values:
        lines.append(f"Δ is against {baseline}, paired by seed; p is Wilcoxon's.")
    for line in [*lines, f"Every run is in {out}."]:
        screen.print(plain(line), soft_wrap=True)


def _measures(rows: Sequence[Row]) -> Iterator[str]:
    yield from ("ovhr_tk", "consumed_rating")
    if any(row["abandoned"] for row in rows):
        yield "abandoned"
    drifting = any(row["drift"] or row["backfire"] or row["drift_model"] for row in rows)
    yield "camp_distance" if drifting else "mse_test"


def _interval(row: Row, key: str, metric: str, sign: str = "") -> str:
    ends = row[f"{key}_ci"]
    return spread(metric, row[key], ends and (ends[1] - ends[0]) / 2, sign)


def remarks(plan: Plan, cells: Sequence[list[Row]], baseline: Baseline) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    for world, reason in plan.no_camps.items():
        yield f"OVHR is not applicable to {world}. {reason}"
    if baseline.values and len(plan.grid.seeds) < FEWEST_SEEDS:
        yield f"With fewer than {FEWEST_SEEDS} seeds, no p can reach 0.05."
    turned = (cell.recommender for cell in plan.grid.cells if cell.discovery)
    if idle := [name for name in dict.fromkeys(turned) if not uses_discovery(name)]:
        yield f"λ has no part in {', '.join(idle)}."
    runs = (run for cell in cells for run in cell)
    for world, group in groupby(runs, lambda run: run["world"]):
        counts = [(run["users"], run["stopped_early"], run["never_started"]) for run in group]
        acted, early, never = map(sum, zip(*counts, strict=True))
        if early or never:
            yield (
                f"In {world}, {never / (acted + never):.0%} of users never started and "
                f"{early / (acted + never):.0%} stopped early, with too little left to rate."
            )


def failures(failed: Sequence[Row], grid: Grid) -> Iterator[str]:
    if not failed:
        return
    seeds: dict[tuple[str, str], list[str]] = {}
    for row in failed:
        seeds.setdefault((described(row, grid.varied), row["error"]), []).append(str(row["seed"]))
    for (cell, error), which in list(seeds.items())[:MOST_LISTED]:
        where = ", ".join(filter(None, [cell, f"seed {' '.join(which)}"]))
        yield f"Failed at {where}: {error}"
    yield (
        f"{counted(len(failed), 'run')} failed; the others are saved. The column `error` has every "
        "reason, and the same command tries those runs again."
    )
