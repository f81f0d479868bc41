"""Finds where a table starts among rows of text, and whether it has a header."""

import statistics
import unicodedata
from collections import Counter

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.text import counted
from paris_tui.worlds.answers import ANSWERS
from paris_tui.worlds.tables.table import TOP, Table
from paris_tui.worlds.vocabulary import CORE, NO_RATING, folded, is_rating, key, labelled, roles_of

_UNTITLED = ("", "Response", "Open-Ended Response")  # in SurveyMonkey's second row


def find_header(table: Table, source: Source) -> Table:
    """Takes the header, and whatever stands above it, off the table's rows."""
    if table.typed:
        return table
    top = table.top(min(TOP, 10 + TOP * TOP // max(1, len(table.columns))))
    if not any(map(any, top)):
        raise ParisError(f"{table.name} is empty; it should hold users, items and ratings.")
    start, depth = _first_full_row(top), 1
    pairs = (n for n in range(max(0, start - 1), start + 1) if _is_split(top[n : n + 2]))
    if (upper := next(pairs, None)) is not None:
        start, depth = upper, 2
    elif (named := _named_row(top, source)) is not None:
        start = named
    elif start and sum(map(bool, top[start - 1])) > 1 and start - 1 not in table.widths:
        # A header may be partly blank, where one question stands over several columns.
        again = sum(
            any(row[n] == c for row in top[start + 1 :]) for n, c in enumerate(top[start]) if c
        )
        start -= 2 * again > len(top[start]) or not _is_header(top[start], top[start + 1 :], None)
    else:
        depth = _is_header(top[start], top[start + 1 :], source.layout)
    if above := sum(map(any, top[:start])):
        table.left_out.append(f"{counted(above, 'row')} above the table")
    table.skip(start + depth)
    if depth:
        written = [table.widths.get(start + n, table.usual_width) for n in range(depth)]
        _cut(table, max(written) or len(table.columns))
        header = _joined(*top[start : start + 2]) if depth == 2 else top[start]
        table.header = [unicodedata.normalize("NFC", h) for h in header[: len(table.columns)]]
    return table


def _first_full_row(top: list[list[str]]) -> int:
    """Titles and export details fill fewer cells than the table does, and hold no ratings."""
    filled = [sum(map(bool, row)) + (any(row) and not row[0]) for row in top]
    usual = min(max(3, statistics.median_low(filter(None, filled))), max(filled))
    return next(
        n for n, row in enumerate(top) if filled[n] >= usual or is_rating("".join(row[2:3]))
    )


def _is_split(rows: list[list[str]]) -> bool:
    """Whether these are one header, as in SurveyMonkey: questions, and under them their parts."""
    upper, lower = rows[0], rows[-1]
    parts = [cell for cell in lower if cell]
    if (
        lower[0]
        or not parts
        or sum(map(bool, upper)) < 2
        or 2 * sum(map(is_rating, parts)) >= len(parts)
    ):
        return False
    spans = any(part and not question for question, part in zip(upper, lower, strict=True))
    return (spans and "user" in roles_of(upper[0])) or not {*parts}.isdisjoint(_UNTITLED)


def _joined(first: list[str], second: list[str]) -> list[str]:
    """The lower heading, or both where two questions ask about the same things."""
    header, question, counts = [], "", Counter(second)
    for upper, lower in zip(first, second, strict=True):
        question = upper or question
        both = f"{question} [{lower}]" if counts[lower] > 1 else lower
        header.append(upper if lower in _UNTITLED else both)
    return header


def _named_row(top: list[list[str]], source: Source) -> int | None:
    """The row that names the most of user, item and rating, if one names two."""
    given = {key(name) for name in source.columns().values() if not name.isdecimal()}

    def named(row: list[str]) -> int:
        cells = {*row[:TOP]}
        found = {role for cell in cells for role in roles_of(cell) if role in CORE}
        count = len(found) + (2 * len(given & {*map(key, cells)}) if given else 0)
        return count and count - any(is_rating(cell) and not roles_of(cell) for cell in cells)

    best = max(top, key=named)
    return top.index(best) if named(best) >= 2 else None


def _is_header(row: list[str], below: list[list[str]], layout: str | None) -> bool:
    """Titles can look like ratings, so the corner decides, or else what stands under them."""
    if layout in ("matrix", "transposed") or not any(map(is_rating, row)):
        return True
    if layout != "grid" and (not row[0] or roles_of(row[0]) or "user" in roles_of(row[-1])):
        return True
    ids = [each[0] for each in below if each[0]]
    listed = layout != "grid" and len(set(ids)) < len(ids)  # where 999 is a code, not a title
    unlike = []
    for column, cell in enumerate(row[:TOP]):
        kinds = Counter(_kind(each[column]) for each in below)
        usual = max(sorted(kinds.keys() - {""}), key=kinds.__getitem__, default="")
        # The first two columns of a list hold ids, which can be any mix of text and numbers.
        judged = usual == "word" or (usual == "number" and (column > 1 or layout == "grid"))
        if judged and (kind := _kind(cell)):
            unlike.append(kind != usual and not (listed and kind == "large"))
    return any(unlike) and 2 * sum(unlike) >= len(unlike)


def _kind(cell: str) -> str:
    value, label = labelled(folded(cell))
    if value is not None:
        return "number" if abs(value) <= 100 else "large"
    return "" if label in NO_RATING else "word" if label in ANSWERS else "text"


def _cut(table: Table, width: int) -> None:
    """A row that is longer than the header has a separator in its text, and so is out of line."""
    for column in reversed(range(width, len(table.columns))):
        for row in np.flatnonzero(~table[column].among([""]))[:1]:
            raise ParisError(
                f"{table.name}, row {table.first_row + row}, has {column + 1} cells where the "
                f"table has {width}; quote any text that holds a separator."
            )
    del table.columns[width:]
