"""Whose each row of a matrix is."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Floats
from paris_tui.settings import Source
from paris_tui.worlds.layouts.columns import find_roles
from paris_tui.worlds.layouts.values import TEXT, read_values
from paris_tui.worlds.tables.table import TOP, CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import TIME, key, never_rated, roles_of, seldom_rated

_ANONYMOUS = ("id", "responseid", "submissionid", "#")
NAMES = 3  # a heading of this rank or lower in sureness may stand over names, which people share


def find_ids(table: Table, role: str, free: list[int], source: Source) -> dict[str, int]:
    """The column whose heading says so, or else the first. With none, rows go by their numbers."""
    named = [n for n in free if role in roles_of(table.heading(n)) and _holds_ids(table, n)]
    found, first = find_roles(table, source, [role], named, {}), table.in_use()[0]
    if not found and first in free and "time" not in roles_of(heading := table.heading(first)):
        form = source.item_columns or (table.has("timestamp") and len(free) > 6)
        about_person = never_rated(heading) or seldom_rated(heading)
        worded = (read_values(table.columns[first][:TOP]).kinds > TEXT).mean() > 0.5
        found = {} if (form or about_person or worded) and table[first].repeats() else {role: first}
    if source.keep_ids or role != "user" or (found and is_sure(table, found[role])):
        return found
    for other in free:
        if (key(name := table.heading(other)) or name) in _ANONYMOUS and _holds_ids(table, other):
            return {role: other}
    # A form stamps each response with its time, and who gave it is private.
    ends = free[:12] + free[-12:]
    times = [n for n in ends if ":" in (cell := table.cell(0, n)) and TIME.match(cell)]
    private = "name|phone|mobile" if times or table.has("timestamp") else "phone|mobile"
    hidden = found and (found[role] in times or re.search(private, key(table.heading(found[role]))))
    return {} if hidden else found


def may_be_rated(table: Table, column: int, role: str) -> bool:
    """Not a second column of ids, nor a first with no heading, where pandas and R count rows."""
    heading = (table.header or [])[column]
    if role in roles_of(heading) and _holds_ids(table, column):
        return False
    return bool(heading or column) and not never_rated(table.questions.get(column) or heading)


def sign_of_long(table: Table, ids: int | None) -> str:
    """What suggests a row for each rating, if anything does."""
    columns = table.in_use()
    if ids is not None and shared(side := table[ids]):
        namesakes = len(columns) > 4 and not side.repeats() and not is_sure(table, ids)
        return "" if namesakes else f"{table.headings([ids])} has one value on several rows"
    # Users come again and so do items, but no pair does.
    few = {n: table[n] for n in columns} if len(columns) <= 6 and len(table) >= 20 else {}
    few = {n: column for n, column in few.items() if 3 * len(column.texts) <= len(table)}
    for (a, first), (b, second) in combinations(few.items(), 2):
        if len(np.unique(first.codes.astype(np.int64) << 32 | second.codes)) == len(table):
            return f"{table.headings([a, b])} pair up as users and items do"
    return ""


def is_sure(table: Table, column: int) -> bool:
    """Whether two rows with one value in this column are surely one user, or one item."""
    ranks = roles_of(table.heading(column))
    return min(ranks.get("user", NAMES), ranks.get("item", NAMES)) < NAMES


def _holds_ids(table: Table, column: int) -> bool:
    """Rather than the ratings of a film called Student, or a column that nobody filled in."""
    ids, sure = table[column], key(table.heading(column)) in ("user", "userid")
    rated = ids.repeats() and not np.isinf(read_values(ids.texts[:TOP]).numbers).any()
    return 2 * ids.filled() >= len(table) and (sure or not rated)


def could_be_ratings(table: Table, column: int, ratings: Floats) -> bool:
    """Whether supposed ids are fractions, or lie among the ratings and do not count the rows."""
    heading, ids = (table.header or [])[column], read_values(table[column].texts[:TOP]).numbers
    if not heading or roles_of(heading) or never_rated(heading) or np.isinf(ids).any():
        return False
    ids, ratings = ids[~np.isnan(ids)], ratings[np.isfinite(ratings)]
    if not (len(ids) and len(ratings)):
        return False
    counting = ids.min() in (0, 1) and np.ptp(ids) == len(ids) - 1
    top = 100 if ratings.max() > 20 else ratings.max()
    among = min(0, ratings.min()) <= ids.min() and ids.max() <= top
    return bool((ids % 1).all() or (among and not counting))


def told_apart(ids: CodedColumn) -> CodedColumn:
    """The second Ada becomes 'Ada (2)'."""
    seen, names = Counter[str](), ids.tolist()
    for place, name in enumerate(names):
        seen[name] += 1
        names[place] = f"{name} ({seen[name]})" if name and seen[name] > 1 else name
    return coded(pa.array(names, pa.string()))


def shared(ids: CodedColumn) -> list[str]:
    """The ids that stand more than once."""
    again = ids.texts.filter(np.bincount(ids.codes, minlength=len(ids.texts)) > 1)
    return [text for text in again.to_pylist() if text]
