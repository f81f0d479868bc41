"""Whose each row of a matrix is."""

from collections import Counter

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Floats
from paris_tui.worlds.layouts.columns import Roles, find_roles
from paris_tui.worlds.layouts.values import TEXT, as_numbers, holds_ratings
from paris_tui.worlds.tables.table import TOP, CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import TIME, is_private, key, never_rated, roles_of, seldom_rated

_ANONYMOUS = ("id", "responseid", "submissionid", "#")
NAMES = 3  # a heading of this rank or lower in sureness may stand over names, which people share


def find_ids(table: Table, role: str, free: list[int]) -> Roles:
    """The column whose heading says so, or else the first. With none, rows go by their numbers."""
    named = [n for n in free if role in table.roles(n) and holds_ids(table, n)]
    found, first = find_roles(table, [role], named, {}), table.in_use()[0]
    if not found and first in free and "time" not in roles_of(heading := table.heading(first)):
        form = bool(table.source.item_columns) or (table.has("timestamp") and len(free) > 6)
        about_person = never_rated(heading) or seldom_rated(heading)
        worded = (as_numbers(table.columns[first][:TOP])[1] > TEXT).mean() > 0.5
        found = {} if (form or about_person or worded) and table[first].repeats() else {role: first}
    sure = found and table.roles(found[role]).get(role, NAMES) < NAMES
    if sure or table.source.keep_ids or role != "user":
        return found
    for n in free:
        if (key(table.heading(n)) or table.heading(n)) in _ANONYMOUS and holds_ids(table, n):
            return {role: n}
    # A form stamps each response with its time, and who gave it is private.
    ends = free[:12] + free[-12:]
    times = [n for n in ends if ":" in (cell := table.cell(0, n)) and TIME.match(cell)]
    form = bool(times) or table.has("timestamp")
    return {r: n for r, n in found.items() if not (n in times or is_private(table.header[n], form))}


def holds_ids(table: Table, column: int) -> bool:
    """Rather than the ratings of a film called Student, or a column that nobody filled in."""
    ids, sure = table[column], key(table.heading(column)) in ("user", "userid")
    rated = ids.repeats() and not np.isinf(as_numbers(ids.texts[:TOP])[0]).any()
    return bool(ids.blank().mean() <= 0.5) and (sure or not rated)


def could_be_ratings(table: Table, column: int, ratings: Floats) -> bool:
    """Whether supposed ids are fractions, or lie among the ratings and do not count the rows."""
    heading, ids = table.header[column], as_numbers(table[column].texts[:TOP])[0]
    if not heading or roles_of(heading) or never_rated(heading) or not holds_ratings(table, column):
        return False
    ids, top = ids[np.isfinite(ids)], ratings.max(initial=0, where=np.isfinite(ratings))
    counting = ids.min() in (0, 1) and np.ptp(ids) == len(ids) - 1
    return bool((ids % 1).all() or ((ids.max() <= top or top > 20) and not counting))


def told_apart(names: list[str]) -> CodedColumn:
    """The second Ada becomes 'Ada (2)'."""
    seen = Counter[str]()
    for place, name in enumerate(names):
        seen[name] += 1
        names[place] = f"{name} ({seen[name]})" if name and seen[name] > 1 else name
    return coded(pa.array(names, pa.string()))
