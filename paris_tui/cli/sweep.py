import signal
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paris_tui.cli.options import (
    Cluster,
    Force,
    Jobs,
    Json,
    Metric,
    Plot,
    Seeds,
    check_suffix,
    with_options,
)
from paris_tui.cli.output import print_json, progress, say
from paris_tui.experiments.values import LISTS, parse_list
from paris_tui.settings import Settings
from paris_tui.signals import on_stop_signals
from paris_tui.text import counted

if TYPE_CHECKING:
    from paris_tui.experiments.runner import Runner
    from paris_tui.experiments.sweep import Sweep

EXAMPLE = (
    "Example: paris sweep --recommender nmf,paris,bridge --lambda 0:1:0.25 "
    "--out dial.parquet --plot dial.png"
)


@with_options(Settings, lists=LISTS)
def sweep(
    given: dict[str, Any],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The Parquet file: one row a run.")],
    seeds: Seeds = 10,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="What to compare with: a recommender, or option=value as in lambda=0. "
            "Default: nmf if it is listed, or else the first λ.",
        ),
    ] = None,
    metric: Metric = "ovhr_tk",
    plot: Plot = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run every combination of some options, over several seeds.

    A list is 0,0.5,1 or 0:1:0.1. If a sweep is interrupted, the same command continues it.
    """
    from paris_tui.cli.loading import load
    from paris_tui.cli.printing.sweep import print_means
    from paris_tui.experiments.baseline import Baseline
    from paris_tui.experiments.cautions import cautions, too_few_seeds
    from paris_tui.experiments.curves import Curves
    from paris_tui.experiments.drawing import figure_file
    from paris_tui.experiments.grid import Grid
    from paris_tui.experiments.means import means
    from paris_tui.experiments.measures import check_metric
    from paris_tui.experiments.runner import Runner
    from paris_tui.experiments.sweep import Sweep

    grid = Grid.of({n: parse_list(n, v) if n in LISTS else v for n, v in given.items()}, seeds)
    compared = Baseline.of(baseline, grid)
    check_metric(metric, grid)
    check_suffix(out, ".parquet")
    runner = Runner(out, force, jobs, cluster)
    curves, figure = (Curves(grid, metric), figure_file(plot, force)) if plot else (None, None)
    runs = Sweep(grid, load)
    with figure or nullcontext():
        complete(runs, runner)
        rows = means(runs, compared.partners(grid), metric)
        if as_json:
            print_result(runs, runner, rows, metric=metric, baseline=compared.values or None)
        else:
            print_means(runs, rows, compared, metric, out=runner.out)
        if curves and figure:
            curves.draw(runs, rows, figure)
    for remark in (*too_few_seeds(seeds, tests=bool(compared.values)), *cautions(runs, rows)):
        say(remark)
    if runs.failed():
        raise typer.Exit(1)


def complete(runs: "Sweep", runner: "Runner") -> None:
    try:
        with on_stop_signals(_interrupt):
            runner.complete(runs, say, progress)
    except KeyboardInterrupt:
        done = sum(not row["error"] for row in runs.rows.values())
        then = "The same" if runner.out else "Nothing is saved; with --out, the same"
        total = counted(len(runs.tasks), "run")
        say(f"Interrupted with {done:,} of {total} done. {then} command continues from there.")
        raise typer.Exit(128 + signal.SIGINT) from None


def print_result(runs: "Sweep", runner: "Runner", rows: list[dict[str, Any]], **about: Any) -> None:
    file = {"out": runner.out and str(runner.out), "runs": len(runs.rows)}
    print_json(file | about | {"rows": rows, "failed": runs.failed()})


def _interrupt() -> None:
    raise KeyboardInterrupt
