"""Finds where a table starts among rows of text, and whether it has a header."""

import statistics
import unicodedata
from collections import Counter

import numpy as np

from paris_tui.worlds.answers import ANSWERS
from paris_tui.worlds.tables.table import TOP, Table
from paris_tui.worlds.vocabulary import CORE, NO_RATING, folded, is_rating, key, labelled, roles_of

_UNTITLED = ("Response", "Open-Ended Response")  # in SurveyMonkey's second row


def find_header(table: Table) -> Table:
    """Takes the header, and whatever stands above it, off the table's rows."""
    if table.typed and len(table):
        return table
    top = table.top(min(TOP, 10 + TOP * TOP // max(1, len(table.columns))))
    if not any(map(any, top)):
        raise table.error("is empty; it should hold users, items and ratings")
    start, depth = _place(table, top)
    table.leave_out(sum(map(any, top[:start])), "row", "above the table")
    table.skip(start + depth)
    if depth:
        width = max(table.widths.get(start + n, len(table.columns)) for n in range(depth))
        header = _joined(*top[start : start + 2]) if depth == 2 else top[start]
        table.header = [unicodedata.normalize("NFC", heading) for heading in header[:width]]
        # A row that is longer than the header has a separator in its text, and so is out of line.
        for column in reversed(range(width, len(table.columns))):
            for row in np.flatnonzero(~table[column].blank())[:1] + table.first_row:
                problem = f"has {column + 1} cells in row {row}, under {width} headings"
                raise table.error(f"{problem}; quote any text that holds a separator")
        del table.columns[width:]
    if not len(table):
        raise table.error("has a header but no ratings under it")
    return table


def _place(table: Table, top: list[list[str]]) -> tuple[int, int]:
    """The row where the table starts, and how many rows its header has."""
    # Titles and export details fill fewer cells than the table does, and hold no ratings.
    filled = [sum(map(bool, row)) + (any(row) and not row[0]) for row in top]
    usual = min(max(3, statistics.median_low(filter(None, filled))), max(filled))
    full = [n >= usual or any(map(is_rating, row[2:3])) for n, row in zip(filled, top, strict=True)]
    start = full.index(True)
    for n in range(min(start + 2, len(top) - 1)):
        if filled[n] > 1 and _is_split(top[n], top[n + 1]):
            return n, 2
    given = {key(name) for name in table.source.columns().values() if not name.isdecimal()}
    named = [_names({*row[:TOP]}, given) for row in top]
    if max(named) > 1:
        return named.index(max(named)), 1
    row, below = top[start], top[start + 1 :]
    # A header may be partly blank. Then the first full row has answers that others give too.
    above = start and sum(map(bool, top[start - 1])) > 1
    if above and table.widths.get(start - 1) == table.widths.get(start):
        again = sum(any(other[n] == cell for other in below) for n, cell in enumerate(row) if cell)
        start -= 2 * again > len(row) or not _is_header(row, below, None)
    return start, _is_header(top[start], top[start + 1 :], table.source.layout)


def _is_split(upper: list[str], lower: list[str]) -> bool:
    """Whether these are one header, as SurveyMonkey's questions and their parts, or a pivot's."""
    if lower[0]:  # pandas puts the name of a pivot's ids on a row of its own
        return bool(roles_of(lower[0]) and roles_of(upper[0])) and not any(lower[1:])
    worded = 2 * sum(map(is_rating, lower)) < sum(map(bool, lower))
    spans = any(part and not question for question, part in zip(upper, lower, strict=True))
    return worded and ((spans and "user" in roles_of(upper[0])) or bool({*lower} & {*_UNTITLED}))


def _joined(first: list[str], second: list[str]) -> list[str]:
    """The lower heading, or both where two questions ask about the same things."""
    header, question, counts = [], "", Counter(second)
    for upper, lower in zip(first, second, strict=True):
        question = upper or question
        both = f"{question} [{lower}]" if counts[lower] > 1 else lower
        header.append(upper if lower in ("", *_UNTITLED) else both)
    return header


def _names(cells: set[str], given: set[str]) -> int:
    """How many of user, item and rating a row names. A name that an option gives counts double."""
    found = {role for cell in cells for role in roles_of(cell) if role in CORE}
    count = len(found) + (2 * len(given & {*map(key, cells)}) if given else 0)
    return count and count - any(is_rating(cell) and not roles_of(cell) for cell in cells)


def _is_header(row: list[str], below: list[list[str]], layout: str | None) -> bool:
    """Titles can look like ratings, so the corner decides, or else what stands under them."""
    corner = layout != "grid" and (not row[0] or roles_of(row[0]) or "user" in roles_of(row[-1]))
    if corner or layout in ("matrix", "transposed") or not any(map(is_rating, row)):
        return True
    unlike = []
    for column, kind in enumerate(map(_kind, row[:TOP])):
        usual = statistics.mode([*filter(None, (_kind(each[column]) for each in below))] or [""])
        # The first two columns of a list hold ids, which can be any mix of text and numbers.
        if kind and (usual == "word" or (usual == "number" and (column > 1 or layout == "grid"))):
            unlike.append(kind != usual)
    return any(unlike) and 2 * sum(unlike) >= len(unlike)


def _kind(cell: str) -> str:
    value, label = labelled(folded(cell))
    if value is not None:
        return "number" if abs(value) <= 100 else "large"
    return "" if label in NO_RATING else "word" if label in ANSWERS else "text"
