"""A row for each user and a column for each item, or the other way round."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Ints
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS
from paris_tui.text import counted
from paris_tui.worlds.layouts.columns import find_roles, listing
from paris_tui.worlds.layouts.headings import about_row
from paris_tui.worlds.layouts.long import add_attributes
from paris_tui.worlds.layouts.margins import find_margins, like_ratings, repeated
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.strays import Filled, stray_columns
from paris_tui.worlds.layouts.summaries import extremes, summary_rows
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables.table import Cells, CodedColumn, Table, as_text, coded


def read_matrix(table: Table, layout: str, source: Source) -> ParsedRatings:
    down, across = ("item", "user") if layout == "transposed" else ("user", "item")
    header = table.header = table.header or [str(n + 1) for n in range(len(table.columns))]
    roles, margins = find_margins(table, layout, down, source)
    side = table[roles[down]] if down in roles else coded(pa.array(np.arange(len(table)) + 1))
    if not source.layout and (again := repeated(side)):
        raise _unclear(table, f"{again[:40]!r} is on several rows")

    rated = [n for n in table.in_use() if n not in {*margins, *roles.values()}]
    filled, strays = _ratings(table, rated, side, source)
    rows, columns, values = filled.rows, filled.columns, filled.values
    aside = sorted({*margins, *strays})
    others = [role for role in LAYOUTS[layout] if role != down or role in source.columns()]
    roles |= find_roles(table, source, others, aside)
    if unused := [n for n in aside if n not in roles.values()]:
        table.left_out.append(f"not ratings: {listing(table, unused)}")
    if not len(rows):
        raise _unclear(table, "no ratings were found in it")
    guessed = not source.layout and down not in source.columns()
    if (
        guessed
        and down in roles
        and roles[down] not in margins
        and like_ratings(side, values.numbers)
    ):
        raise _unclear(table, "its first column seems to hold ratings")

    ids = {down: side.at(rows), across: coded(pa.array(header)).at(columns)}
    for role, named in ids.items():
        for at in np.flatnonzero(named.among([""]))[:1]:
            raise table.fault(rows[at], columns[at], f"has no {role}; name its row and its column")
    kept = np.flatnonzero(np.bincount(columns)).tolist()
    ratings, scale = on_scale(
        values,
        source,
        lambda at, problem: table.fault(
            rows[at], columns[at], f"{problem} (--ignore-columns leaves out a whole column)"
        ),
        full=len(rows) == np.count_nonzero(np.bincount(rows)) * len(kept),
    )
    parsed = ParsedRatings(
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
        add_attributes(parsed, roles, source)
    if doubtful := [n for n in kept if about_row(header[n])]:
        parsed.understood["Check columns"] = (
            f"read as ratings: {listing(table, doubtful)} (--ignore-columns leaves them out)"
        )
    return parsed


def _ratings(
    table: Table, rated: list[int], side: CodedColumn, source: Source
) -> tuple[Filled, list[int]]:
    """The ratings in these columns, and the columns that turn out to hold something else."""
    rows, columns, cells = melt(table, rated)
    filled = Filled(rows, columns, np.arange(len(rows)), read_values(cells, source.missing))
    blank = np.isnan(filled.values.numbers)
    corner = table[table.in_use()[0]]  # where 'Total' is typed, whichever column holds the ids
    totals = sorted({*summary_rows(side), *summary_rows(corner)})
    filled = filled.at(~blank & ~(side.among(totals) | corner.among(totals))[rows])
    strays = stray_columns(table, filled, cells, source)
    filled = filled.without(strays)

    numbers, names = filled.values.numbers, coded(pa.array(table.header))
    peak_rows = extremes(side, filled.rows, filled.columns, numbers, bool(totals))
    peak_columns = extremes(names, filled.columns, filled.rows, numbers, bool(summary_rows(names)))
    strays += np.flatnonzero(names.among(peak_columns)).tolist()
    filled = filled.at(~side.among(peak_rows)[filled.rows]).without(strays)
    if count := int(np.sum(~np.isin(columns[blank], strays))):
        table.left_out.append(f"{counted(count, 'cell')} marked as no rating")
    table.left_out += [f"the row {text!r}" for text in totals + peak_rows]
    return filled, strays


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


def _unclear(table: Table, why: str) -> ParisError:
    return ParisError(
        f"{table.name} (with {listing(table)}) is not clearly a matrix, as {why}; give "
        "--user-column, --item-column and --rating-column if each row is one rating, "
        "--layout matrix if it is one user, or --layout grid if no column holds ids."
    )
