"""Runs a plan, and sums up each of its cells over the seeds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

from paris_tui.errors import ParisError
from paris_tui.experiments.names import TITLES
from paris_tui.experiments.plan import Key, Plan, Row
from paris_tui.experiments.runs import Workers, summarise

Progress = Callable[[int, int], None]


def check_metric(metric: str) -> None:
    if metric not in TITLES:
        raise ParisError(f"--metric must be one of {', '.join(TITLES)}; not {metric!r}.")


def run(
    plan: Plan,
    workers: Workers,
    rows: dict[Key, Row],
    progress: Progress,
    keep: Callable[[Row], None] = lambda row: None,
) -> None:
    """Add to `rows` the runs that it lacks. `keep` hears of each that succeeds."""
    missing = [key for key in plan.tasks if key not in rows]
    progress(len(rows), len(plan.tasks))
    with closing(workers.map(summarise, [plan.tasks[key] for key in missing])) as results:
        for number, result in results:
            row = plan.row(missing[number], result)
            if not row["error"]:
                keep(row)
            rows[missing[number]] = row
            progress(len(rows), len(plan.tasks))


def means(
    labels: Sequence[Row], cells: Sequence[list[Row]], partners: Sequence[int | None], metric: str
) -> Iterator[Row]:
    """For each cell: its settings, each measure's mean and interval, and the paired comparison."""
    from paris_tui.engine.measures.intervals import estimate
    from paris_tui.experiments.statistics import differences, wilcoxon

    for label, runs, partner in zip(labels, cells, partners, strict=True):
        row: dict[str, Any] = {name: value for name, value in label.items() if name != "seed"}
        row["seeds"] = len(runs)
        for name in TITLES:
            row[name], row[f"{name}_ci"] = estimate(each[name] for each in runs)
        paired = differences(runs, [] if partner is None else cells[partner], metric)
        row["difference"], row["difference_ci"] = estimate(paired.tolist())
        yield row | {"p_value": wilcoxon(paired)}
