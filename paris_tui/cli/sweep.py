import re
import signal
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paris_tui.cli.options import Force, Json, check_suffix, with_options
from paris_tui.cli.output import print_json, progress, say
from paris_tui.errors import ParisError
from paris_tui.experiments.baseline import Baseline
from paris_tui.experiments.grid import LISTS, Grid, parse_list
from paris_tui.settings import Settings
from paris_tui.signals import on_stop_signals
from paris_tui.text import counted

if TYPE_CHECKING:
    from paris_tui.experiments.plan import Key, Plan, Row
    from paris_tui.experiments.results import Results
    from paris_tui.experiments.runs import Workers

EXAMPLE = (
    "Example: paris sweep --recommender nmf,paris,bridge --lambda 0:1:0.25 "
    "--out dial.parquet --plot dial.png"
)
Seeds = Annotated[int, typer.Option(metavar="N", help="Seeds to run, counting up from --seed.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Runs at once. Default: one a core.")]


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
    metric: Annotated[
        str, typer.Option(metavar="KEY", help="The summary's key to compare.")
    ] = "ovhr_tk",
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves: .png, .pdf or .svg.")
    ] = None,
    jobs: Jobs = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run every combination of some options, over several seeds.

    A list is 0,0.5,1 or 0:1:0.1. If a sweep is interrupted, the same command continues it.
    """
    grid = Grid.of({n: parse_list(n, v) if n in LISTS else v for n, v in given.items()}, seeds)
    compared = Baseline.of(baseline, grid)
    if cluster is not None and jobs is not None:
        raise ParisError("--jobs is for this machine and --cluster for others; give one.")
    if cluster is not None and not re.fullmatch(r"\S+:\d{1,5}", cluster):
        raise ParisError(f"--cluster must be an address such as tcp://host:8786, not {cluster!r}.")
    check_suffix(out, ".parquet")

    from paris_tui.cli.loading import load
    from paris_tui.cli.sweep_report import failures, print_means, remarks
    from paris_tui.experiments.cores import Cores
    from paris_tui.experiments.curves import Curves
    from paris_tui.experiments.drawing import figure_file
    from paris_tui.experiments.plan import Plan
    from paris_tui.experiments.results import Results
    from paris_tui.experiments.sweep import check_metric, means

    check_metric(metric)
    cores, results = Cores(jobs), Results(out, force)
    picture = (Curves(grid, metric), figure_file(plot, force)) if plot else None
    plan = Plan(grid, load)
    with results.destination, ExitStack() as stack:
        if picture:
            stack.enter_context(picture[1])
        rows = _complete(plan, results, cores if cluster is None else cluster)
        cells = plan.by_cell(rows)
        table = list(means(plan.labels, cells, compared.partners(grid), metric))
        failed = [rows[key] for key in plan.tasks if rows[key]["error"]]
        if as_json:
            about = {"out": str(results.path), "runs": len(rows), "metric": metric}
            print_json(
                about | {"baseline": compared.values or None, "rows": table, "failed": failed}
            )
        else:
            print_means(table, grid, compared, metric, results.path)
        if picture:
            picture[0].draw(table, cells, picture[1])
    for remark in (*remarks(plan, cells, compared), *failures(failed, grid)):
        say(remark)
    if failed:
        raise typer.Exit(1)


def _complete(plan: "Plan", results: "Results", where: "Workers | str") -> "dict[Key, Row]":
    """Every run's row, from an earlier try or done now, and saved."""
    from paris_tui.experiments.cluster import connect
    from paris_tui.experiments.plan import key_of
    from paris_tui.experiments.sweep import run

    rows = {key_of(row): row for row in results.earlier(plan.identity)}
    total = counted(len(plan.tasks), "run")
    if len(rows) == len(plan.tasks) and not results.journal.exists():
        say(f"{results.path} already holds this sweep's {total}; --force does them again.")
        return rows
    if rows:
        say(f"Continuing: {len(rows):,} of {total} are done.")
    try:
        with on_stop_signals(_interrupt), ExitStack() as stack:
            workers = stack.enter_context(connect(where)) if isinstance(where, str) else where
            keep = stack.enter_context(results.keeping(plan.identity, list(rows.values())))
            run(plan, workers, rows, stack.enter_context(progress(total)), keep)
    except KeyboardInterrupt:
        done = sum(not row["error"] for row in rows.values())
        say(f"Interrupted with {done:,} of {total} done. The same command continues from there.")
        raise typer.Exit(128 + signal.SIGINT) from None
    ordered = [rows[key] for key in plan.tasks]
    if all(row["error"] for row in ordered):
        raise ParisError(f"Every run failed. {ordered[0]['error']}")
    results.finish(plan.identity, ordered)
    return rows


def _interrupt() -> None:
    raise KeyboardInterrupt
