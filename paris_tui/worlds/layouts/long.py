"""A row for each rating."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from paris_tui.engine.arrays import Bools
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import column_flag
from paris_tui.text import counted
from paris_tui.worlds.layouts.columns import attribute, describe, listing
from paris_tui.worlds.layouts.headings import about_row, is_summary
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.personal import refuse_one_list
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import CORE, key

_TIME = re.compile(r"\d{9,}(\.\d*)?$|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")


def read_long(table: Table, roles: dict[str, int], source: Source) -> ParsedRatings:
    _complete(table, roles)
    with ThreadPoolExecutor() as pool:  # Arrow works without Python's lock
        ids = pool.map(table.__getitem__, (roles["user"], roles["item"]))
        values = read_values(table.columns[roles["rating"]], source.missing)
        users, items = ids
    nameless = [users.among([""]), items.among([""])]
    rated = ~np.isnan(values.numbers)
    if count := int(np.sum(~rated & ~(nameless[0] & nameless[1]))):
        table.left_out.append(f"{counted(count, 'row')} with no rating")
    _check_ids(table, roles, rated, nameless)
    rows = np.flatnonzero(rated)
    if len(rows) < len(rated):
        users, items, values = users.at(rows), items.at(rows), values.at(rows)
    ratings, scale = on_scale(
        values, source, lambda at, problem: table.fault(rows[at], roles["rating"], problem)
    )
    parsed = ParsedRatings(
        table=table,
        rows=rows,
        users=users,
        items=items,
        ratings=ratings,
        scale=scale,
        time=roles.get("time"),
        understood={"Layout": "a row for each rating"},
    )
    add_attributes(parsed, roles, source)
    if unused := [n for n in table.in_use() if n not in roles.values()]:
        table.left_out.append(f"unused: {listing(table, unused)}")
    return parsed


def _complete(table: Table, roles: dict[str, int]) -> None:
    """Give user, item and rating the columns that their names did not, where that is safe."""
    free = [n for n in table.in_use() if n not in roles.values()]
    lacking = [role for role in CORE if role not in roles]
    if table.header is None:
        roles.update(zip(lacking, free, strict=False))
        for column in free[len(lacking) :]:
            if _TIME.match(table.cell(0, column)):
                roles.setdefault("time", column)
    elif len(lacking) == len(free := [n for n in free if table.header[n]]) == 1:
        if about_row(table.header[free[0]]):  # such as a film's year
            refuse_one_list(table, roles)
        roles[lacking[0]] = free[0]
    if lacking := [role for role in CORE if role not in roles]:
        refuse_one_list(table, roles)
        raise ParisError(
            f"{table.name} has no column that is clearly the {' or the '.join(lacking)} among "
            f"{listing(table)}; give {' and '.join(map(column_flag, lacking))}, "
            "or --layout matrix if each row is one user."
        )


def _check_ids(table: Table, roles: dict[str, int], rated: Bools, nameless: list[Bools]) -> None:
    """A rating needs both ids, unless it is a spreadsheet's total: that is unmarked as `rated`."""
    for row in np.flatnonzero(rated & (nameless[0] | nameless[1])).tolist():
        cells = (table.cell(row, column) for column in range(len(table.columns)))
        if not any(map(is_summary, cells)) or row < len(table) - 100:
            role = "user" if nameless[0][row] else "item"
            raise table.fault(row, roles[role], f"names no {role}; fill it in or remove the row")
        rated[row] = False
        table.left_out.append(f"row {table.first_row + row}, a total")


def add_attributes(parsed: ParsedRatings, roles: dict[str, int], source: Source) -> None:
    """Titles and camps from the table's own columns."""
    table = parsed.table
    if "title" in roles:
        parsed.titles, _ = attribute(table, roles["item"], roles["title"])
    for kind, camps in (("user", parsed.user_camps), ("item", parsed.item_camps)):
        if (column := roles.get(f"{kind}_camp")) is None:
            continue
        said, clash = attribute(table, roles[kind], column)
        if clash is None:
            camps.update(said)
        elif f"{kind}_camp" in source.columns() or key(table.heading(column)).startswith(kind):
            raise table.fault(clash, column, f"is not this {kind}'s camp in a later row; give one")
        else:
            # A column called just "camp" or "side" may be about the items, or about neither.
            del roles[f"{kind}_camp"]
            if kind == "user" and "item" in roles:
                roles.setdefault("item_camp", column)
    if roles:
        parsed.understood["Columns"] = describe(table, roles)
