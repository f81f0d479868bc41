"""Text with a separator: CSV, TSV, MovieLens's `::`, and columns set apart by spaces."""

import csv
import io
import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import MAX_RATINGS
from paris_tui.worlds.limits import check_count, check_size
from paris_tui.worlds.tables.rows import TOP, outline, to_columns
from paris_tui.worlds.tables.table import Cells, Table

BLOCK = 1 << 18  # bytes that stay in a core's cache
COLONS = "\x1f"  # stands in for `::`, since parsers take one character
SEPARATORS = (COLONS, "\t", ";", ",", "|")  # of two that fit, the earlier is rarer inside a cell


def read_delimited(name: str, data: bytes, source: Source) -> Table:
    data = _as_utf8(name, data)
    lines = _lines(data)
    check_count(name, lines, MAX_RATINGS, "rows")
    separator = _separator(data)
    if separator == COLONS:
        data = data.replace(b"::", COLONS.encode())
    top = list(islice(_rows(name, data, separator), TOP))
    table, width = outline(name, top, source)
    check_size(name, lines * width, len(data))
    above = table.first_row - 1
    # Arrow skips lines, not rows.
    folded = any("\n" in cell or "\r" in cell for row in top[:above] for cell in row)
    columns = None if folded else _regular_columns(data, separator, above, width)
    if columns is None:
        rows = islice(_rows(name, data, separator), above, None)
        columns = to_columns(table, rows, width, len(data))
    table.columns = columns
    if len(table) < lines - above:
        # Either text spans lines, or an open quote has swallowed rows: a strict pass tells which.
        deque(_rows(name, data, separator, strict=True), maxlen=0)
    return table


def _as_utf8(name: str, data: bytes) -> bytes:
    if not data.isascii():
        from charset_normalizer import from_bytes

        fits = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
        # Its own ranking reads some valid UTF-8, such as "€5", as Windows-1252.
        text = min(fits, key=lambda fit: fit.encoding == "cp1252", default="\0")
        data = str(text).removeprefix("\ufeff").encode()
    if data.count(b"\0", 0, 1000) > len(data[:1000]) / 10:  # binary
        raise ParisError(f"{name} is not a table that can be read; save it as UTF-8 CSV or .xlsx.")
    return data


def _lines(data: bytes) -> int:
    """numpy counts many times faster than `bytes.count`, a cache's worth at a time."""
    parts = np.array_split(np.frombuffer(data, np.uint8), 1 + len(data) // BLOCK)
    ends = sum(np.count_nonzero(part == ord("\n")) for part in parts) or data.count(b"\r")
    return int(ends) + (not data.endswith((b"\n", b"\r")))


def _separator(data: bytes) -> str:
    """The one that splits the most rows. Spaces come last, since they split titles too."""
    sample = data[: 1 << 16].replace(b"::", COLONS.encode())
    lines = [line.decode(errors="ignore") for line in sample.splitlines()[:TOP] if line.strip()]

    def split(separator: str) -> tuple[int, int]:
        widths = [len(next(csv.reader([line], delimiter=separator))) for line in lines]
        return sum(width > 2 for width in widths), sum(width > 1 for width in widths)

    best = max(SEPARATORS, key=split)
    return best if 2 * split(best)[1] > len(lines) or split(best) >= split(" ") else " "


def _rows(name: str, data: bytes, separator: str, strict: bool = False) -> Iterator[list[str]]:
    """Python's parser, which takes ragged rows and padding in its stride."""
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    quote = None if separator == COLONS else '"'
    reader = csv.reader(
        text, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            yield row
            line = reader.line_num + 1
    except csv.Error:
        raise ParisError(
            f"{name}, line {line}, has a cell that never ends; close or remove its quote mark."
        ) from None


def _regular_columns(data: bytes, separator: str, above: int, width: int) -> list[Cells] | None:
    """Arrow's parser, which is many times faster, but only for rows of one width."""
    quoted = separator != COLONS and b'"' in data
    padded = separator == " " and (b"  " in data or b"\n " in data)
    if padded or (quoted and f'{separator} "'.encode() in data):
        return None
    names = [str(column) for column in range(width)]
    block = max(BLOCK, width << 13)  # a wide table needs rows enough in each to pay for its columns
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(skip_rows=above, column_names=names, block_size=block),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=quoted and '"',
                newlines_in_values=quoted,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    return list(table.columns)
