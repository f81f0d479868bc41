"""A row for each rating."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from paris_tui.engine.arrays import Bools
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import ROLES
from paris_tui.text import counted
from paris_tui.worlds.layouts.columns import as_option, attribute, find_roles, named_roles
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.messages import Readings, unclear
from paris_tui.worlds.tables.table import TOP, CodedColumn, Table
from paris_tui.worlds.vocabulary import CORE, TIME, is_summary, key, roles_of, seldom_rated

# Letterboxd's, Goodreads's and IMDb's exports of one person's ratings
_PERSONAL = (("Letterboxd URI",), ("Book Id", "My Rating"), ("Const", "Your Rating"))


def is_long(table: Table, source: Source) -> bool:
    """Whether a row is one rating, where no --layout says."""
    columns, given = table.in_use(), {*source.columns()} & {*CORE}
    if source.item_columns or given - {"user"}:
        return not source.item_columns
    if len(columns) < 2:
        raise ParisError(
            f"{table.name} has one column; it needs users, items and ratings, set apart by "
            "commas, semicolons, tabs or spaces."
        )
    if table.header is None:
        shaped = len(columns) > 4 or 2 < len(table) == len(table[0].texts)
        numbers = (read_values(table.columns[n][:TOP]).numbers for n in columns[1:TOP])
        if shaped and not any((np.abs(each) > 1000).any() for each in numbers):
            readings = {
                "a row is a user, an item and a rating": {"layout": "long"},
                "ids run along the top and down the side": {"layout": "matrix"},
                "a row is one user's ratings, with no ids": {"layout": "grid"},
            }
            raise unclear(source, f"{table.name} has no header that tells its layout", readings)
        return True
    named = {n: {*roles_of(table.heading(n))} & {*CORE} for n in columns}
    found, first = given.union(*named.values()), named[columns[0]]
    if any(table.has(*names) for names in _PERSONAL):
        return True
    # Among a wide matrix's many titles, one may well be "Stars" or "Question".
    if len(found) < 3 and (len(named) > 12 or (len(found) < 2 and found <= first | {"user"})):
        return False
    # A form can have an "Overall" and a "Comment" too, but its people do not come back.
    people = next((n for n in columns if "user" in named[n]), columns[0])
    others = [n for n in columns[1:TOP] if not named[n] and _holds_ratings(table, n)]
    surely = any(roles_of(table.heading(n)).get("item", 9) < 3 for n in columns)
    needed = 2 if table.has("rating") or len(table) < 5 else 1
    if len(others) < needed or surely or "item" in first or table[people].repeats():
        return True
    for n in columns:
        listing = "item" in named[n] and table[n].repeats() and table[n].filled() == len(table)
        if listing and not _holds_ratings(table, n):
            readings = {"it is a rating": {"layout": "long"}, "it is a user": {"layout": "matrix"}}
            raise unclear(source, f"In {table.name} it is not clear what a row is", readings)
    return False


def _holds_ratings(table: Table, column: int) -> bool:
    sizes = np.abs(read_values(table.columns[column].slice(0, TOP)).numbers)
    return bool((sizes <= 100).any() and not (sizes > 100).any())


def read_long(table: Table, source: Source) -> ParsedRatings:
    roles = _roles(table, source)
    cells = table.columns[roles["rating"]]
    with ThreadPoolExecutor() as pool:  # Arrow works without Python's lock
        ids = pool.map(table.__getitem__, (roles["user"], roles["item"]))
        values = read_values(cells, source.listed("missing"), source.listed("answers"))
        users, items = ids
    nameless = users.among([""]), items.among([""])
    rated = ~np.isnan(values.numbers)
    if count := int(np.sum(~rated & ~(nameless[0] & nameless[1]))):
        table.left_out.append(f"{counted(count, 'row')} with no rating")
    # A rating needs both ids, unless it is a spreadsheet's total.
    for row in np.flatnonzero(rated & (nameless[0] | nameless[1])).tolist():
        texts = (table.cell(row, column) for column in range(len(table.columns)))
        if row < len(table) - TOP or not any(map(is_summary, texts)):
            role = "user" if nameless[0][row] else "item"
            raise table.fault(row, roles[role], f"names no {role}; fill it in or remove the row")
        rated[row] = False
        table.left_out.append(f"row {table.first_row + row}, a total")
    rows = np.flatnonzero(rated)
    kept = slice(None) if len(rows) == len(rated) else rows

    def ask(wrong: Bools, problem: str, readings: Readings) -> ParisError:
        where = table.point_at(rows[wrong.argmax()], roles["rating"])
        return unclear(source, f"{where} {problem}", readings)

    texts = cells if len(rows) == len(rated) else cells.take(rows)
    ratings, scale = on_scale(values.at(kept), texts, source, ask)
    understood = {"Layout": "a row for each rating"}
    parsed = ParsedRatings(table, rows, users.at(kept), items.at(kept), ratings, scale, understood)
    parsed.unmatched = values.unmatched
    add_attributes(parsed, {"user": users, "item": items}, roles, source)
    if table.header is None and len({*source.columns()} & {*CORE}) < 2:
        understood["Check columns"] = (
            f"with no header, {understood['Columns']} (--user-column and --item-column change it)"
        )
    if unused := [n for n in table.in_use() if n not in roles.values()]:
        table.left_out.append(f"unused: {table.headings(unused)}")
    return parsed


def _roles(table: Table, source: Source) -> dict[str, int]:
    """By option, then by heading, and then by place where that is safe."""
    roles = find_roles(table, source, ROLES, table.in_use(), named_roles(table, source))
    free = [n for n in table.in_use() if n not in roles.values()]
    lacking = [role for role in CORE if role not in roles]
    _refuse_own_list(table, roles, source)
    if table.header is None:
        spare = free[len(lacking) :]
        times = [n for n in spare if TIME.match(table.cell(0, n))]
        counter = len(spare) > len(times) and len(table) > 9 and len(table[0].texts) == len(table)
        rivals = any(_holds_ratings(table, n) and len(table[n].texts) > 1 for n in spare[:TOP])
        if "rating" not in lacking or not (counter or rivals):
            roles = dict(zip(lacking, free, strict=False)) | roles
            roles |= dict(zip({"time"} - {*roles}, times, strict=False))
    elif len(lacking) == len(free := [n for n in free if table.header[n]]) == 1:
        roles[lacking[0]] = free[0]
    if lacking := [role for role in CORE if role not in roles]:
        rated = [n for n in free[:TOP] if _holds_ratings(table, n)]
        options = {f"{role}_column": "COLUMN" for role in lacking}
        if "rating" in lacking and len(rated) == 1:
            options["rating_column"] = as_option(table, rated)
        problem = (
            f"{table.name} has no column that is clearly the {' or the '.join(lacking)} among "
            f"{table.headings()}"
        )
        readings = {"a row is one rating": options, "a row is one user": {"layout": "matrix"}}
        raise unclear(source, problem, readings)
    return roles


def _refuse_own_list(table: Table, roles: dict[str, int], source: Source) -> None:
    """Ratings beside titles that each stand once, with no column for whose they are."""
    # Letterboxd's "Name" is the film's.
    if "user" in roles and (source.user_column or key(table.heading(roles["user"])) != "name"):
        return
    named = [roles[role] for role in ("user", "item") if role in roles]
    free = [n for n in table.in_use() if n not in roles.values()]
    placed = len(free) == 1 and not seldom_rated(table.heading(free[0]))  # not a film's year
    alone = "rating" in roles and len(named) == 1 and not placed and not table[named[0]].repeats()
    if alone or any(table.has(*names) for names in _PERSONAL):
        raise ParisError(
            f"{table.name} has no user column and seems to be one person's own ratings, while a "
            "world needs many people's; join several people's in one file, with a column called "
            "user (or named by --user-column) that says whose each row is."
        )


def add_attributes(
    parsed: ParsedRatings, ids: dict[str, CodedColumn], roles: dict[str, int], source: Source
) -> None:
    """Times, titles and camps from the table's own columns. `ids` has each row's user or item."""
    table, parsed.time = parsed.table, roles.get("time")
    if "title" in roles:
        parsed.titles, _ = attribute(ids["item"], table[roles["title"]])
    for kind, camps in (("user", parsed.user_camps), ("item", parsed.item_camps)):
        if (column := roles.get(f"{kind}_camp")) is None:
            continue
        said, clash = attribute(ids[kind], table[column])
        if clash is None:
            camps.update(said)
        elif f"{kind}_camp" in source.columns() or key(table.heading(column)).startswith(kind):
            raise table.fault(clash, column, f"is not this {kind}'s camp in a later row; give one")
        else:
            # A column called just "camp" or "side" may be about the items, or about neither.
            del roles[f"{kind}_camp"]
            if kind == "user" and "item" in ids:
                roles.setdefault("item_camp", column)
    if described := [f"{r.replace('_', ' ')} ← {table.headings([n])}" for r, n in roles.items()]:
        parsed.understood["Columns"] = ", ".join(described)
