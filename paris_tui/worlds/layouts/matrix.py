"""A row for each user and a column for each item, or the other way round."""

import numpy as np
import pyarrow as pa

from paris_tui.settings.source import LAYOUTS, column_flag
from paris_tui.worlds.layouts.columns import as_option, find_roles, named_columns, named_roles
from paris_tui.worlds.layouts.ids import NAMES, could_be_ratings, find_ids, holds_ids, told_apart
from paris_tui.worlds.layouts.items import item_ratings
from paris_tui.worlds.layouts.long import add_attributes, long_readings, unclear_layout
from paris_tui.worlds.layouts.parsed import ParsedRatings, gather
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.titles import grid_titles
from paris_tui.worlds.messages import listed, masked
from paris_tui.worlds.tables.table import Table, coded
from paris_tui.worlds.vocabulary import never_rated, seldom_rated


def read_matrix(table: Table) -> ParsedRatings:
    source, roles, named = table.source, named_roles(table), named_columns(table, "item_columns")
    corner = table.in_use()[0]
    by_item = "item" in table.roles(corner) and corner not in [*named, *roles.values()]
    layout = source.layout or ("transposed" if by_item or "item" in roles else "matrix")
    for role, column in roles.items():
        if role not in LAYOUTS[layout] or column in named:
            raise table.error(f"has the layout {layout}, which {column_flag(role)} does not fit")
    down, across = ("item", "user") if layout == "transposed" else ("user", "item")
    table.header = header = table.header or [str(n + 1) for n in range(len(table.columns))]
    free = sorted({*table.in_use()} - {*roles.values(), *named})
    if layout != "grid" and down not in roles:
        roles |= find_ids(table, down, free)
    side = table[roles[down]] if down in roles else coded(pa.array(np.arange(len(table)) + 1))
    # People share names, but not ids or addresses.
    sure = down not in roles or table.roles(roles[down]).get(down, NAMES) < NAMES
    guessed, again, width = not (source.layout or named), side.distinct(2), len(table.in_use())
    if guessed and again and (sure or width < 5 or side.repeats()):
        raise unclear_layout(table, f"{table.headings([roles[down]])} repeats itself")
    if guessed and width < 7 and len(table) >= 20 and long_readings(table, {}):
        raise unclear_layout(table, "two columns pair up as users and items do")
    # pandas and R count the rows in a first column with no heading.
    free = [n for n in free if (n or header[n]) and not never_rated(table.question(n))]
    ids = {*roles.values(), *(n for n in free if down in table.roles(n) and holds_ids(table, n))}
    values = item_ratings(table, named or [n for n in free if n not in ids], side)
    items = {n: table.heading(n) for n in np.flatnonzero(np.bincount(values.columns)).tolist()}
    headings = coded(pa.array([items.get(n, "") for n in range(len(header))], pa.string()))
    if not items:
        raise unclear_layout(table, "no ratings were found in it")
    if guessed and across == "item" and (headings.distinct(2) or "@" in header[max(items)]):
        raise unclear_layout(table, "its headings could be people's")
    unsure = guessed and down in roles and down not in source.columns()
    if unsure and could_be_ratings(table, roles[down], values.numbers):
        raise unclear_layout(table, "its first column could hold ratings")
    if headless := [n for n in items if not (header[n] or named)]:
        readings = {"it is an item": {"item_columns": as_option(table, [*items])}}
        values.ask(np.isin(values.columns, headless), "stands under no heading", readings)

    namesakes = [] if sure else [name for name in again if masked(name) == name]
    side, names = told_apart(side.tolist()) if namesakes else side, told_apart(headings.tolist())
    full = len(values.rows) == np.count_nonzero(np.bincount(values.rows)) * len(items)
    shape = f"a row for each {down} and a column for each {across}"
    parsed = gather(values, {down: side, across: names}, on_scale(values, full), shape, across)
    if apart := namesakes + headings.distinct(2):
        parsed.understood["Check names"] = f"each counts apart, though it repeats: {listed(apart)}"
    if doubted := [n for n in items if seldom_rated(header[n]) and not named]:
        hint = "(--ignore-columns leaves them out)"
        parsed.understood["Check columns"] = f"read as ratings: {table.headings(doubted)} {hint}"
    if down not in roles:
        parsed.understood["Users"] = "numbered by their rows (--user-column names a column of ids)"
    if across == "item":
        titles = table.questions | grid_titles(table, [*items])
        parsed.titles = {id: titles[n] for n, id in enumerate(names.tolist()) if id and n in titles}
    aside = sorted({*table.in_use()} - {*items, *roles.values()})
    find_roles(table, [role for role in LAYOUTS[layout] if role != down], aside, roles)
    unused = [n for n in aside if n not in roles.values() and (header[n] or table[n].distinct())]
    table.ignore(unused, "not ratings")
    add_attributes(parsed, {down: side}, roles)
    return parsed
