from pathlib import Path
from typing import Annotated, Any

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
    find_own_modules,
    with_options,
)
from paris_tui.cli.output import say
from paris_tui.cli.sweep import complete, print_result
from paris_tui.experiments.values import COMPARED, COST, METRIC, STEPS, TURNS, parse_list
from paris_tui.settings import Settings

EXAMPLE = "Example: paris compare --world senate-114 --plot frontier.png --table dials.tex"
DEFAULTS = {"recommender": "every dial", "discovery": TURNS, "steps": STEPS, "order": "round"}


@with_options(Settings, lists=COMPARED, defaults=DEFAULTS)
def compare(
    given: dict[str, Any],
    cost: Annotated[
        float, typer.Option(metavar="X", help="The share of rating that each dial may lose.")
    ] = COST,
    scorer: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The scorer under each bare dial. Default: nmf."),
    ] = None,
    seeds: Seeds = 10,
    baseline: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The recommender to test against. Default: the first."),
    ] = None,
    metric: Metric = METRIC,
    plot: Plot = None,
    table: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Write the table: .md or .tex. Repeat it for both."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep every run in this Parquet file, and resume it."),
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Compare dials at equal cost: which buys most, for the rating that it loses?

    Each is swept along λ, and measured where it costs --cost against its scorer alone.
    """
    from paris_tui.cli.loading import load
    from paris_tui.cli.printing.tables import print_tables
    from paris_tui.experiments.comparison import Comparison
    from paris_tui.experiments.comparison_files import ComparisonFiles
    from paris_tui.experiments.comparison_report import ComparisonReport
    from paris_tui.experiments.runner import Runner
    from paris_tui.experiments.sweep import Sweep

    find_own_modules(scorer)
    listed = {n: parse_list(n, v) if n in COMPARED else v for n, v in given.items()}
    comparison = Comparison(listed, seeds, cost, metric, baseline, scorer)
    check_suffix(out, ".parquet")
    runner, files = Runner(out, force, jobs, cluster), ComparisonFiles(table or (), plot, force)
    runs = Sweep(comparison.grid, load)
    with files.claimed():
        complete(runs, runner)
        report = ComparisonReport(comparison, runs)
        files.write(report)  # first, in case the reader of the output stops early
        if as_json:
            about = {"cost": cost, "metric": metric, "baseline": comparison.baseline}
            print_result(runs, runner, report.rows, **about)
        else:
            print_tables(report.tables(camps=True), report.caption())
    for remark in report.cautions():
        say(remark)
    if runs.failed():
        raise typer.Exit(1)
