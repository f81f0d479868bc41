from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from paris_tui.cli.options import Force, Jobs, Json, Seeds, with_options
from paris_tui.cli.output import print_json, progress, say
from paris_tui.settings import Settings

EXAMPLE = "Example: paris paper --out results"


@with_options(Settings, without=Settings.options().keys() - {"seed", "steps"})
def paper(
    given: dict[str, Any],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the figures, and the table as CSV and Markdown."),
    ] = None,
    seeds: Seeds = 10,
    jobs: Jobs = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Reproduce the PaRIS paper: its Table 1 beside ours, and Figures 1 and 2."""
    base = Settings(**given)

    from paris_tui.cli.printing.paper import print_figures, print_table_1
    from paris_tui.experiments.cores import Cores
    from paris_tui.experiments.paper.report import PaperFiles, trace_row
    from paris_tui.experiments.paper.table import reproduce, table_sweep
    from paris_tui.experiments.paper.traces import trace_all

    cores, sweep = Cores(jobs), table_sweep(base, seeds)
    folder = PaperFiles(out, force) if out else None
    with ExitStack() as stack:
        for file in folder.files if folder else ():
            stack.enter_context(file)
        with progress("Table 1") as advance:
            rows = reproduce(sweep, cores, advance)
        if not as_json:
            print_table_1(rows, sweep.grid.seeds)
        with progress("Figures 1 and 2") as advance:
            traces = trace_all(base, cores, advance)
        if as_json:
            print_json({"seeds": seeds, "rows": rows, "figures": list(map(trace_row, traces))})
        else:
            print_figures(traces)
        if folder:
            with progress("Drawing"):
                folder.write(rows, traces, sweep.grid.seeds)
            say(f"Wrote {', '.join(file.path.name for file in folder.files)} to {folder.path}.")
