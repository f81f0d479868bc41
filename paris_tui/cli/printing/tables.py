"""Tables of figures, for a terminal."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from paris_tui.cli.output import console
from paris_tui.text import plain

if TYPE_CHECKING:
    from rich.table import Table

    from paris_tui.experiments.text_tables import TextTable

_SPACINGS = ((" ± ", 1), ("±", 1), ("±", 0))  # from the widest


def print_tables(tables: Sequence["TextTable"], *remarks: str) -> None:
    out = console()
    for table in tables:
        out.print(table.title, style="bold", soft_wrap=True)
        print_table(table.headings, table.rows, table.labels)
        out.print()
    for remark in remarks:
        out.print(plain(remark), soft_wrap=True)


def print_table(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    labels: int,
    faint: Callable[[Sequence[str]], bool] = lambda row: False,
) -> None:
    """The first `labels` columns are text.

    On a narrow screen spaces give way, and then the last columns go below. Digits never do.
    """
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    def laid_out(figures: range, sign: str, gap: int) -> "Table":
        table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap, 0, 0))
        for heading in headings[:labels]:
            table.add_column(heading)
        for column in figures:
            table.add_column("\n".join(headings[column].rsplit(" ", 1)), justify="right")
        for row in rows:
            cells = (row[column].replace(" ± ", sign) for column in figures)
            table.add_row(*row[:labels], *cells, style="dim" if faint(row) else "")
        return table

    out = console()
    room, out.width = out.width, 10_000
    left = range(labels, len(headings))
    while left:
        tries = ((n, laid_out(left[:n], *s)) for n in range(len(left), 0, -1) for s in _SPACINGS)
        fitting = (each for each in tries if out.measure(each[1]).maximum <= room)
        # Where not even one column fits beside the labels, splitting would not help.
        count, table = next(fitting, None) or (len(left), laid_out(left, *_SPACINGS[-1]))
        out.print(table)
        if left := left[count:]:
            out.print()
