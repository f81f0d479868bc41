"""A row for each rating."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings.source import ROLES
from paris_tui.worlds.layouts.columns import Roles, as_reading, find_roles, named_roles
from paris_tui.worlds.layouts.parsed import ParsedRatings, gather
from paris_tui.worlds.layouts.scales import on_scale
from paris_tui.worlds.layouts.values import holds_ratings, read_values
from paris_tui.worlds.messages import Readings
from paris_tui.worlds.tables.table import TOP, CodedColumn, Table
from paris_tui.worlds.vocabulary import CORE, TIME, is_summary, key, seldom_rated

_MATRICES = {
    "a row is a user, with an id": {"layout": "matrix"},
    "a row is a user, with no id": {"layout": "grid"},
    "a column is a user": {"layout": "transposed"},
}
# Letterboxd's, Goodreads's and IMDb's exports of one person's ratings
_PERSONAL = (("Letterboxd URI",), ("Book Id", "My Rating"), ("Const", "Your Rating"))


def is_long(table: Table) -> bool:
    """Whether a row is one rating, where no --layout or --item-columns says."""
    columns, given = table.in_use(), {*table.source.columns()} & {*CORE}
    if given - {"user"} or not table.header or any(table.has(*names) for names in _PERSONAL):
        return True
    named = {n: {*table.roles(n)} & {*CORE} for n in columns}
    found, first = given.union(*named.values()), named[columns[0]]
    # Among a wide matrix's many titles, one may well be "Stars" or "Question".
    if len(found) < 3 and (len(named) > 12 or (len(found) < 2 and found <= first | {"user"})):
        return False
    # A form can have an "Overall" and a "Comment" too, but its people do not come back.
    people = next((n for n in columns if "user" in named[n]), columns[0])
    others = [n for n in columns[1:TOP] if not named[n] and holds_ratings(table, n)]
    needed = 2 if table.has("rating") or len(table) < 5 else 1
    listing = (_lists(table, n) for n in columns if "item" in named[n])
    return len(others) < needed or table[people].repeats() or any(listing)


def _lists(table: Table, column: int) -> bool:
    """Whether it lists items: by its place, by an id's heading, or as names that come again."""
    names, rank = table[column], table.roles(column)["item"]
    again = names.repeats() and not names.blank().any() and not holds_ratings(table, column)
    return column == 0 or rank < 3 or again


def read_long(table: Table) -> ParsedRatings:
    roles = _roles(table)
    with ThreadPoolExecutor() as pool:  # Arrow works without Python's lock
        reading = pool.map(table.__getitem__, (roles["user"], roles["item"]))
        values = read_values(table, [roles["rating"]]).rated()
        ids = dict(zip(CORE, reading, strict=False))
    no_user, no_item = (each.blank() for each in ids.values())
    table.leave_out(np.sum(~(no_user & no_item)) - len(values.rows), "row", "with no rating")
    for row in np.flatnonzero(no_user | no_item)[-TOP:].tolist():
        if any(is_summary(table.cell(row, n)) for n in table.in_use()[:TOP]):
            values = values.at(values.rows != row)
            table.left_out.append(f"row {table.first_row + row}, a total")
    parsed = gather(values, ids, on_scale(values), "a row for each rating")
    add_attributes(parsed, ids, roles)
    if not table.header and len({*table.source.columns()} & {*CORE}) < 2:
        taken = parsed.understood["Columns"]
        parsed.understood["Check columns"] = f"with no header, {taken} (--user-column changes it)"
    table.ignore([n for n in table.in_use() if n not in roles.values()], "unused")
    return parsed


def _roles(table: Table) -> Roles:
    """By option, then by heading, and then by place where that is safe."""
    roles = find_roles(table, ROLES, table.in_use(), named_roles(table))
    free = [n for n in table.in_use() if n not in roles.values()]
    lacking = [role for role in CORE if role not in roles]
    if table.header:
        left = [n for n in free if table.header[n]]
        sure = len(lacking) == len(left) == 1 and not seldom_rated(table.heading(left[0]))
    else:
        # Ratings in a further column, or beside ids that never come again, may be a matrix's.
        left, spare = free, free[len(lacking) : TOP]
        rivals = spare + [1] * (2 < len(table) == len(table[0].texts) and len(free) > 1)
        doubt = any(holds_ratings(table, n) and len(table[n].texts) > 1 for n in rivals)
        sure = bool(table.source.layout or "rating" in roles or not doubt)
        if times := [n for n in spare if TIME.match(table.cell(0, n))]:
            roles.setdefault("time", times[0])
    roles |= dict(zip(lacking, left if sure else [], strict=False))
    if lacking := [role for role in CORE if role not in roles]:
        why = f"no {lacking[0]} column stands out (a world needs many people's ratings)"
        raise unclear_layout(table, why, roles)
    return roles


def unclear_layout(table: Table, doubt: str, roles: Roles | None = None) -> ParisError:
    problem = f"(with {table.headings()}) has no clear layout, as {doubt}"
    hint = "For one rating a row, give --user-column, --item-column and --rating-column"
    return table.error(f"{problem}. {hint}", {**long_readings(table, roles or {}), **_MATRICES})


def long_readings(table: Table, roles: Roles) -> Readings:
    """Two columns could be users and items if both come again, but no pair of them does."""
    few = {n: c for n in table.in_use()[:8] if 3 * len((c := table[n]).texts) <= len(table)}
    found = []
    for a, b in combinations(few, 2):
        if len(np.unique(few[a].codes.astype(np.int64) << 32 | few[b].codes)) == len(table):
            rated = [n for n in table.in_use()[:8] if n not in (a, b) and holds_ratings(table, n)]
            found += [(*pair, n) for n in rated for pair in ((a, b), (b, a))]
    ways = (dict(zip(CORE, each, strict=True)) for each in found)
    return dict([as_reading(table, way) for way in ways if way | roles == roles | way][:4])


def add_attributes(parsed: ParsedRatings, ids: dict[str, CodedColumn], roles: Roles) -> None:
    """Times, titles and camps from the table's own columns. `ids` has each row's user or item."""
    table, parsed.roles = parsed.table, roles
    if "title" in roles:
        parsed.titles = ids["item"].described(table[roles["title"]])
    for kind, camps in (("user", parsed.user_camps), ("item", parsed.item_camps)):
        if (column := roles.get(role := f"{kind}_camp")) is None:
            continue
        owners, labels = ids[kind], table[column]
        said = np.flatnonzero(~labels.blank() & ~owners.blank())
        standing = np.zeros(len(owners.texts), int)
        standing[owners.codes[said]] = labels.codes[said]
        if not len(torn := said[standing[owners.codes[said]] != labels.codes[said]]):
            camps.update(owners.described(labels))
        elif role in table.source.columns() or key(table.heading(column)).startswith(kind):
            raise table.fault(torn[0], column, f"is not this {kind}'s camp in a later row")
        else:  # a column called just "camp" or "side" may be about the items, or about neither
            del roles[role]
            if kind == "user" and "item" in ids:
                roles.setdefault("item_camp", column)
    if described := [f"{r.replace('_', ' ')} ← {table.headings([n])}" for r, n in roles.items()]:
        parsed.understood["Columns"] = ", ".join(described)
