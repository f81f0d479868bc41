"""A row for each user and a column for each item, or the other way round."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Ints
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS
from paris_tui.text import counted
from paris_tui.worlds.layouts.columns import find_roles, listing
from paris_tui.worlds.layouts.entries import Entries
from paris_tui.worlds.layouts.long import add_attributes
from paris_tui.worlds.layouts.values import on_scale, read_values
from paris_tui.worlds.tables.table import Cells, Labels, Table, as_text, labels
from paris_tui.worlds.vocabulary import ABOUT_PEOPLE, TOTALS, key, number, roles_of


def read_matrix(table: Table, layout: str, source: Source) -> Entries:
    down, across = ("item", "user") if layout == "transposed" else ("user", "item")
    table.header = table.header or [str(n + 1) for n in range(len(table.columns))]
    margins = _margins(table.header, LAYOUTS[layout], 0)
    roles = find_roles(table, source, LAYOUTS[layout], margins)
    if layout != "grid" and down not in roles and 0 not in roles.values():
        # No name says which column holds the ids, so the first one does.
        margins = _margins(table.header, LAYOUTS[layout], 1)
        roles = {down: 0} | find_roles(table, source, LAYOUTS[layout], margins)
    side = table[roles[down]] if down in roles else labels(pa.array(np.arange(len(table)) + 1))
    if not source.layout:
        _check_is_matrix(table, side)
    rated = [n for n in range(len(table.columns)) if n not in {*margins, *roles.values()}]
    rows, columns, cells = melt(table, rated)
    values = read_values(cells, source.missing)

    wanted = ~np.isnan(values.numbers)
    if count := int(np.sum(~wanted)):
        table.notes.append(f"{counted(count, 'cell')} marked as no rating")
    totals = [text for text in side.texts[-5:].to_pylist() if key(text) in TOTALS]
    table.notes += [f"the row {text!r}" for text in totals]
    wanted &= ~side.among(totals)[rows]
    readable = np.bincount(columns[wanted & np.isfinite(values.numbers)], None, len(table.columns))
    prose = np.bincount(columns[wanted], None, len(readable)).astype(bool) & (readable == 0)
    if unused := sorted({*margins, *np.flatnonzero(prose).tolist()} - {*roles.values()}):
        table.notes.append(f"not ratings: {listing(table, unused)}")
    wanted &= ~prose[columns]
    if not wanted.any():
        raise _unclear(table, "no ratings were found in it")
    rows, columns, values = rows[wanted], columns[wanted], values.at(wanted)

    ids = {down: side.at(rows), across: labels(pa.array(table.header)).at(columns)}
    for role, named in ids.items():
        for at in np.flatnonzero(named.among([""]))[:1]:
            raise table.fault(rows[at], columns[at], f"has no {role}; name its row and its column")
    ratings, scale = on_scale(
        values,
        source,
        lambda at, problem: table.fault(rows[at], columns[at], problem),
        full=len(rows) == np.count_nonzero(np.bincount(rows)) * np.count_nonzero(readable),
    )
    entries = Entries(
        table=table,
        rows=rows,
        users=ids["user"],
        items=ids["item"],
        ratings=ratings,
        scale=scale,
        time=roles.get("time"),
        understood={"Layout": f"a row for each {down} and a column for each {across}"},
    )
    if down in roles:
        add_attributes(entries, roles, source)
    return entries


def melt(table: Table, columns: Sequence[int]) -> tuple[Ints, Ints, Cells]:
    """The row, column and text of every filled cell in these columns."""
    rows = [np.empty(0, np.intp)]
    cells: list[Cells] = []
    for column in columns:
        text = as_text(table.columns[column])
        rows.append(np.flatnonzero(pc.binary_length(text)))
        filled = text.take(rows[-1])
        cells += getattr(filled, "chunks", [filled])
    places = np.repeat(np.array(columns, np.intp), [len(each) for each in rows[1:]])
    return np.concatenate(rows), places, pa.chunked_array(cells, pa.large_string())


def _margins(header: list[str], roles: Sequence[str], first: int) -> list[int]:
    """The columns at either edge that are about the row: ids, times, camps, ages, totals."""

    def about_row(column: int) -> bool:
        name = key(header[column])
        known = name in TOTALS or name in ABOUT_PEOPLE or bool({*roles_of(name)} & {*roles})
        return known or column < first or (column == 0 and not header[0])

    columns = range(len(header))
    return sorted({*takewhile(about_row, columns), *takewhile(about_row, reversed(columns))})


def _check_is_matrix(table: Table, side: Labels) -> None:
    """Its ids neither repeat nor look like ratings."""
    codes = side.codes[~side.among([""])]
    if len(codes) and (counts := np.bincount(codes)).max() > 1:
        raise _unclear(table, f"{side.texts[counts.argmax()].as_py()[:40]!r} is on several rows")
    if all((number(text) or 0) % 1 for text in side.texts[:100].to_pylist() if text) and len(codes):
        raise _unclear(table, "its first column seems to hold ratings")


def _unclear(table: Table, why: str) -> ParisError:
    return ParisError(
        f"{table.name} (with {listing(table)}) is not clearly a matrix, as {why}; give "
        "--user-column, --item-column and --rating-column if each row is one rating, "
        "--layout matrix if it is one user, or --layout grid if no column holds ids."
    )
