"""Tables of figures, for a terminal."""

from collections.abc import Callable, Iterable, Sequence

from paris_tui.cli.output import console


def print_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    labels: int,
    faint: Callable[[Sequence[str]], bool] = lambda row: False,
) -> None:
    """The first `labels` columns are text, and the rest figures, which are never cut or folded."""
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number < labels else "right")
    for row in rows:
        table.add_row(*row, style="dim" if faint(row) else "")
    out = console()
    room, out.width = out.width, 10_000
    if out.measure(table).maximum > room:
        table.padding = 0
    out.print(table)
