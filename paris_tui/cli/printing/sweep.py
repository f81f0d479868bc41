"""A sweep's means, for people."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from paris_tui.cli.printing.tables import print_tables
from paris_tui.engine.world import World
from paris_tui.experiments.baseline import Baseline
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.experiments.text_tables import (
    CAMP_COLUMNS,
    TextTable,
    measure_columns,
    tested_columns,
    text_table,
)
from paris_tui.experiments.wording import by_camp, drifts, heading, setting, world_title
from paris_tui.text import counted

EXPOSURE = ("opposite_reach", "unreached", "ovhr_tk_target", "fallback_share", "common_ground")


def print_means(
    sweep: Sweep, means: Sequence[Row], baseline: Baseline, metric: str, out: Path | None
) -> None:
    tables: list[TextTable] = []
    for name, world in sweep.named_worlds().items():
        rows = [row for row in means if row["world"] == name]
        tables += _tables(name, world, rows, sweep.grid, metric)
    lines = [f"Means over {counted(len(sweep.grid.seeds), 'seed')}, ± their 95% t interval."]
    if baseline.values:
        lines.append(f"Δ is against {baseline}, paired by seed; p is Wilcoxon's.")
    print_tables(tables, *lines, f"Every run is in {out}.")


def _tables(
    name: str, world: World, rows: Sequence[Row], grid: Grid, metric: str
) -> Iterator[TextTable]:
    options = [n for n in grid.varied if n != "world" and any(setting(row, n) for row in rows)]
    labels = {
        heading(option): [setting(row, option) for row in rows]
        for option in options or ["recommender", "discovery"]
    }
    columns = dict(labels)
    if any(row["seeds"] < len(grid.seeds) for row in rows):
        columns["seeds"] = [str(row["seeds"]) for row in rows]
    columns |= tested_columns(rows, metric, "p_value") | measure_columns(rows, _measures(rows))
    title = world_title(name, world)
    yield text_table(title, columns, len(labels))
    for subject, measures in (("exposure", EXPOSURE), (by_camp(world), CAMP_COLUMNS)):
        if figures := measure_columns(rows, measures):
            yield text_table(f"{title}: {subject}", labels | figures, len(labels))


def _measures(rows: Sequence[Row]) -> Iterator[str]:
    yield from ("ovhr_tk", "consumed_rating", "ndcg")
    if any(row["abandoned"] for row in rows):
        yield "abandoned"
    yield "camp_distance" if any(map(drifts, rows)) else "mse_test"
