"""Which column of a matrix holds its ids, and which its headings rule out as ratings."""

import numpy as np

from paris_tui.engine.arrays import Floats
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS
from paris_tui.worlds.layouts.columns import find_roles
from paris_tui.worlds.layouts.headings import about_row, never_rated
from paris_tui.worlds.tables.table import CodedColumn, Table
from paris_tui.worlds.vocabulary import is_rating, number, roles_of


def find_margins(
    table: Table, layout: str, down: str, source: Source
) -> tuple[dict[str, int], set[int]]:
    """The columns that their headings rule out as ratings, and the roles among them."""
    header, first = table.header or [], table.in_use()[0]
    margins = {n for n in table.in_use() if never_rated(header[n]) or _holds_ids(table, n, down)}
    if not header[first]:
        margins.add(first)
    roles = find_roles(table, source, LAYOUTS[layout], sorted(margins))
    if layout == "grid" or down in roles:
        return roles, margins
    if about_row(header[first]):
        margins.add(first)
        roles = find_roles(table, source, LAYOUTS[layout], sorted(margins))
    # No name says which column holds the ids, so the first one does, unless it is a first name,
    # say, that several people share.
    shared = about_row(header[first]) and repeated(table[first])
    return roles if shared or first in roles.values() else {down: first} | roles, margins


def _holds_ids(table: Table, column: int, role: str) -> bool:
    """Its name says so, and it is not a film called Student: its values are unlike ratings."""
    if role not in roles_of(table.heading(column)):
        return False
    ids = table[column]
    texts = [text for text in ids.texts[:100].to_pylist() if text]
    full = 2 * np.sum(ids.among([""])) <= len(table)
    return bool(full and not (repeated(ids) and all(map(is_rating, texts))))


def repeated(ids: CodedColumn) -> str:
    """An id that is on several rows, if any is."""
    counts = np.bincount(ids.codes[~ids.among([""])], minlength=1)
    return str(ids.texts[counts.argmax()].as_py()) if counts.max() > 1 else ""


def like_ratings(side: CodedColumn, ratings: Floats) -> bool:
    """Whether the ids are fractions, or lie among the ratings and do not just count the rows."""
    ids = np.array([number(text) for text in side.texts[:100].to_pylist() if text], float)
    if not len(ids) or np.isnan(ids).any():
        return False
    counting = ids.min() in (0, 1) and np.ptp(ids) == len(ids) - 1
    among = ratings.min() <= ids.min() and ids.max() <= ratings.max() <= 10
    return bool((ids % 1).all() or (among and not counting))
