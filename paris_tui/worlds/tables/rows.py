"""Finds where a table starts among rows of text, and whether it has a header."""

import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np
import pyarrow as pa

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import MAX_RATINGS
from paris_tui.text import counted
from paris_tui.worlds.limits import MAX_COLUMNS, check_count, check_size
from paris_tui.worlds.tables.table import Cells, Table
from paris_tui.worlds.vocabulary import (
    CORE,
    NO_RATING,
    WORDS,
    folded,
    is_rating,
    key,
    labelled,
    number,
    roles_of,
)

TOP = 100  # rows that are looked at to find the start


def outline(name: str, top: list[list[str]], source: Source) -> tuple[Table, int]:
    """The table that starts in these rows, as yet without its cells, and its width."""
    check_count(name, max(map(len, top), default=0), MAX_COLUMNS, "columns")
    top = [[unicodedata.normalize("NFC", cell.strip()) for cell in row] for row in top]
    if not any(map(any, top)):
        raise ParisError(f"{name} is empty; it should hold users, items and ratings.")
    start, headed = _named_row(top, source), True
    if start is None:
        start = _first_full_row(top)
        headed = _is_header(top[start], top[start + 1 :], source.layout)
    above = sum(map(any, top[:start]))
    notes = [f"{counted(above, 'row')} above the table"] if above else []
    width = len(top[start]) if headed else max(map(len, top[start:]))
    return Table(name, top[start] if headed else None, [], start + headed + 1, notes), width


def _named_row(top: list[list[str]], source: Source) -> int | None:
    """The row that names the most of user, item and rating, if one names two."""
    given = {key(name) for name in source.columns().values() if not name.isdecimal()}

    def named(row: list[str]) -> int:
        found = {role for cell in row[:TOP] for role in roles_of(cell) if role in CORE}
        count = len(found) + 2 * len(given & set(map(key, row[:TOP])))
        return count - any(number(cell) is not None for cell in row[:TOP])

    best = max(top, key=named)
    return top.index(best) if named(best) >= 2 else None


def _is_header(row: list[str], below: list[list[str]], layout: str | None) -> bool:
    """Titles can look like ratings, so the corner decides, or else what stands under them."""
    if layout in ("matrix", "transposed") or not any(map(is_rating, row)):
        return True
    if layout != "grid" and (not row[0] or roles_of(row[0]) or "user" in roles_of(row[-1])):
        return True
    ids = [each[0] for each in below if each and each[0]]
    listed = layout != "grid" and len(set(ids)) < len(ids)  # where 999 is a code, not a title
    unlike = []
    for column, cell in enumerate(row[:TOP]):
        kinds = Counter(_kind(each[column]) for each in below if column < len(each))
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
    return "" if label in NO_RATING else "word" if label in WORDS else "text"


def _first_full_row(top: list[list[str]]) -> int:
    """Titles and export details fill fewer cells than the table does, and hold no ratings."""
    filled = [sum(map(bool, row)) + (any(row) and not row[0]) for row in top]
    usual = min(max(3, statistics.median_low(filter(None, filled))), max(filled))
    return next(
        n
        for n, row in enumerate(top)
        if filled[n] >= usual
        or any(map(is_rating, row[2:3]))
        or (filled[n] and all(map(is_rating, filter(None, row))) and len(row) > 2)
    )


def to_columns(table: Table, rows: Iterable[list[str]], width: int, size: int) -> list[Cells]:
    """Short rows are filled out with blanks. `size` is the bytes that the rows came from."""
    rows, batches, count = iter(rows), [], 0
    while batch := list(islice(rows, 1 + 200_000 // width)):
        cells: list[str] = []
        for count, row in enumerate(batch, count + 1):  # noqa: B020
            if len(row) != width:
                if "".join(row[width:]).strip():
                    raise ParisError(
                        f"{table.name}, row {table.first_row + count - 1}, has {len(row)} cells "
                        f"where the table has {width}; quote any text that holds a separator."
                    )
                row = row[:width] + [""] * (width - len(row))
            cells += row
        check_count(table.name, count, MAX_RATINGS, "rows")
        check_size(table.name, count * width, size)
        batches.append(pa.array(cells, pa.large_string()))
    flat = pa.chunked_array(batches, pa.large_string()).combine_chunks()
    return [flat.take(np.arange(column, len(flat), width)) for column in range(width)]
