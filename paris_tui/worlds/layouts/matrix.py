"""A row for each user and a column for each item, or the other way round."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Ints
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS, column_flag
from paris_tui.text import counted
from paris_tui.worlds.layouts.columns import as_option, find_roles, named_columns, named_roles
from paris_tui.worlds.layouts.ids import (
    could_be_ratings,
    find_ids,
    is_sure,
    may_be_rated,
    shared,
    sign_of_long,
    told_apart,
)
from paris_tui.worlds.layouts.items import choose_items
from paris_tui.worlds.layouts.long import add_attributes
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.summaries import ends_in_statistic, statistics_among
from paris_tui.worlds.layouts.titles import column_titles
from paris_tui.worlds.layouts.values import Values, read_values
from paris_tui.worlds.messages import Readings, listed, masked, unclear
from paris_tui.worlds.tables.table import TOP, Cells, CodedColumn, Table, as_text, coded
from paris_tui.worlds.vocabulary import CORE, roles_of, seldom_rated


def read_matrix(table: Table, source: Source) -> ParsedRatings:
    roles, named = named_roles(table, source), named_columns(table, source, "item_columns")
    layout = _layout(table, source, roles, named)
    down, across = ("item", "user") if layout == "transposed" else ("user", "item")
    table.header = header = table.header or [str(n + 1) for n in range(len(table.columns))]
    free = sorted({*table.in_use()} - {*roles.values(), *named})
    if layout != "grid" and down not in roles:
        roles |= find_ids(table, down, free, source)
    side = table[roles[down]] if down in roles else coded(pa.array(np.arange(len(table)) + 1))
    guessed = not (source.layout or named)
    if guessed and (doubt := sign_of_long(table, roles.get(down))):
        raise _unclear_layout(table, source, doubt, "grid")

    rated = named or [n for n in free if n not in roles.values() and may_be_rated(table, n, down)]
    rows, columns, cells, values = _ratings(table, rated, side, source)
    used = np.bincount(columns) > 0
    items, places = np.flatnonzero(used).tolist(), used.cumsum() - 1
    headings = coded(pa.array([table.heading(n) for n in items], pa.string()))
    if not items:
        raise _unclear_layout(table, source, "no ratings were found in it", "transposed")
    if guessed and across == "item" and (shared(headings) or "@" in header[items[-1]]):
        raise _unclear_layout(table, source, "its headings could be people's", "transposed")
    unsure = guessed and down in roles and down not in source.columns()
    if unsure and could_be_ratings(table, roles[down], values.numbers):
        raise _unclear_layout(table, source, "its first column could hold ratings", "grid")

    def ask(wrong: Bools, problem: str, readings: Readings) -> ParisError:
        odd, at = np.unique(columns[wrong]).tolist(), wrong.argmax()
        if len(odd) <= max(1, len(items) / 4) < len(items):
            rest = {"item_columns": as_option(table, sorted({*items} - {*odd}))}
            readings = {**readings, f"{table.headings(odd)} should be left out": rest}
        return unclear(source, f"{table.point_at(rows[at], columns[at])} {problem}", readings)

    if headless := [n for n in items if not (header[n] or named)]:
        readings = {"it is an item": {"item_columns": as_option(table, items)}}
        raise ask(np.isin(columns, headless), "stands under no heading", readings)
    if (nameless := side.among([""])[rows]).any():
        raise ask(nameless, f"has no {down}; name its row", {})
    full = len(rows) == np.count_nonzero(np.bincount(rows)) * len(items)
    ratings, scale = on_scale(values, cells, source, ask, full)

    understood = {"Layout": f"a row for each {down} and a column for each {across}"}
    # People share names, but not ids or addresses.
    sure = down not in roles or is_sure(table, roles[down])
    namesakes = [] if sure else [name for name in shared(side) if masked(name) == name]
    if apart := namesakes + shared(headings):
        understood["Check names"] = f"each counts apart, though it repeats: {listed(apart)}"
    if doubted := [n for n in items if seldom_rated(header[n]) and not named]:
        understood["Check columns"] = (
            f"read as ratings: {table.headings(doubted)} (--ignore-columns leaves them out)"
        )
    if down not in roles:
        understood["Users"] = "numbered by their rows (--user-column names a column of ids)"
    side, headings = told_apart(side) if namesakes else side, told_apart(headings)
    ids = {down: side.at(rows), across: headings.at(places[columns])}
    parsed = ParsedRatings(table, rows, ids["user"], ids["item"], ratings, scale, understood)
    parsed.unmatched = values.unmatched
    if across == "item":
        parsed.titles = column_titles(table, items, headings.tolist())
    aside = sorted({*table.in_use()} - {*items, *roles.values()})
    find_roles(table, source, [role for role in LAYOUTS[layout] if role != down], aside, roles)
    if unused := [n for n in aside if n not in roles.values() and (header[n] or table[n].filled())]:
        table.left_out.append(f"not ratings: {table.headings(unused)}")
    add_attributes(parsed, {down: side}, roles, source)
    return parsed


def _layout(table: Table, source: Source, roles: dict[str, int], named: list[int]) -> str:
    corner = table.in_use()[0]
    by_item = "item" in roles_of(table.heading(corner)) and corner not in [*named, *roles.values()]
    layout = source.layout or ("transposed" if by_item or "item" in roles else "matrix")
    for role, column in roles.items():
        if role not in LAYOUTS[layout] or column in named:
            problem = f"{column_flag(role)} does not fit {table.name}, read as a {layout} table"
            raise unclear(source, problem, {} if named else {"it is not one": {"layout": "long"}})
    return layout


def _ratings(
    table: Table, rated: list[int], side: CodedColumn, source: Source
) -> tuple[Ints, Ints, Cells, Values]:
    """Each rating's row, column, text and value: without statistics, and of items alone."""
    rows, columns, cells = melt(table, rated)
    values = read_values(cells, source.listed("missing"), source.listed("answers"))
    numbers, corner = values.numbers, table[table.in_use()[0]]  # where 'Total' is typed
    totals = statistics_among(side, rows, columns, numbers)
    totals |= statistics_among(corner, rows, columns, numbers)
    kept = ~totals[rows]
    if not source.item_columns:
        kept &= ~statistics_among(coded(pa.array(table.header)), columns, rows, numbers)[columns]
        at = _where(kept & ~np.isnan(numbers))
        kept &= np.isin(columns, choose_items(table, rows[at], columns[at], values.at(at), source))
    at = _where(kept & ~np.isnan(numbers))
    if ends_in_statistic(rows[at], columns[at], numbers[at]):
        totals[rows[at].max()] = True
        kept &= ~totals[rows]
    for row in np.flatnonzero(totals)[:TOP].tolist():
        table.left_out.append(f"row {table.first_row + row}, a statistic")
    rated_rows = np.bincount(rows[at], minlength=len(table)) > 0
    if count := np.count_nonzero(~(rated_rows | totals | corner.among([""]))):
        table.left_out.append(f"{counted(int(count), 'row')} with no rating")
    if not kept.all():  # what was left out must not have turned the scale round
        rows, columns, cells = rows[kept], columns[kept], cells.filter(kept)
        values = read_values(cells, source.listed("missing"), source.listed("answers"))
    if (blank := np.isnan(values.numbers)).any():
        table.left_out.append(f"{counted(int(blank.sum()), 'cell')} marked as no rating")
        return rows[~blank], columns[~blank], cells.filter(~blank), values.at(~blank)
    return rows, columns, cells, values


def _where(marked: Bools) -> Bools | slice:
    """All of an array is taken without a copy."""
    return slice(None) if marked.all() else marked


def _unclear_layout(table: Table, source: Source, doubt: str, other: str) -> ParisError:
    meaning = "a row is a user, with no ids" if other == "grid" else "a column is a user"
    readings = {
        "a row is a user": {"layout": "matrix"},
        meaning: {"layout": other},
        "a row is one rating": {f"{role}_column": "COLUMN" for role in CORE},
    }
    problem = f"{table.name} (with {table.headings()}) is not clearly a matrix, as {doubt}"
    return unclear(source, problem, readings)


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
