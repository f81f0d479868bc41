"""Tables of figures, for a terminal."""

from collections.abc import Callable, Sequence

from paris_tui.cli.output import console
from paris_tui.experiments.text_tables import TextTable
from paris_tui.text import plain


def print_tables(tables: Sequence[TextTable], *remarks: str) -> None:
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
    """The first `labels` columns are text. Spaces give way to a narrow screen; digits never do."""
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    out = console()
    room, out.width = out.width, 10_000
    for sign, gap in ((" ± ", 1), ("±", 1), ("±", 0)):
        table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap, 0, 0))
        for number, heading in enumerate(headings):
            if number < labels:
                table.add_column(heading)
            else:
                table.add_column("\n".join(heading.rsplit(" ", 1)), justify="right")
        for row in rows:
            cells = [cell.replace(" ± ", sign) for cell in row]
            table.add_row(*cells, style="dim" if faint(row) else "")
        if out.measure(table).maximum <= room:
            break
    out.print(table)
