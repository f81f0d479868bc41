"""The paper's table and figures, in 80 columns of a terminal."""

from collections.abc import Iterator, Sequence

import numpy as np
from rich.table import Table
from rich.text import Text

from paris_tui.cli.output import console, mark
from paris_tui.cli.printing.tables import print_table
from paris_tui.engine.arrays import Floats
from paris_tui.experiments.paper.report import HEADINGS, caption, lines
from paris_tui.experiments.paper.traces import EPOCHS, FIGURES, Trace
from paris_tui.experiments.sweep import Row
from paris_tui.text import BARS

WIDTH = 15  # of a panel


def print_table_1(rows: Sequence[Row], seeds: range) -> None:
    console().print("Table 1", style="bold")
    print_table(HEADINGS, list(lines(rows)), labels=2, faint=lambda line: line[1] == "published")
    console().print(caption(seeds))


def print_figures(traces: Sequence[Trace]) -> None:
    out = console()
    for recommender, title in FIGURES.items():
        own = [each for each in traces if each.recommender == recommender]
        table = Table.grid(padding=(0, 1))
        labels = ["", "lists", *[""] * (own[0].camps.shape[1] - 1), "opposite"]
        labels += ["test MSE", "", "J", ""]
        for row in zip(labels, *map(_panel, own), strict=True):
            table.add_row(*row)
        out.print(f"\n{title}", style="bold")
        out.print(table)
    out.print(
        "\nOne red user. ▲ is a red item and ● a blue one, the opposite view; a column is a list. "
        f"Lists and test MSE run over the steps, sampled to fit. J runs over {EPOCHS} epochs of "
        "sgd, per known rating, as the mean of the threads. Bars start from 0."
    )


def _panel(trace: Trace) -> Iterator[Text]:
    yield Text(f"gap {trace.gap:g}".ljust(WIDTH + 1), "bold")
    for place in trace.camps[_sample(len(trace.camps))].T.tolist():
        yield Text.assemble(*map(mark, place))
    yield Text(f"{trace.ovhr_tk:.0%}")
    for values in (trace.mse_test, trace.threads.mean(0)):
        yield Text(_bars(values[_sample(len(values))]))
        yield Text(f"{values[0]:.2f} → {values[-1]:.2f}", "dim")


def _sample(count: int) -> list[int]:
    return [round(each) for each in np.linspace(0, count - 1, min(count, WIDTH))]


def _bars(values: Floats) -> str:
    return "".join(BARS[1 + round(each)] for each in values / values.max() * (len(BARS) - 2))
