"""Text with a separator: CSV, TSV, MovieLens's `::`, and columns set apart by spaces."""

import math
import re
import statistics
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from paris_tui.errors import ParisError
from paris_tui.settings.source import MAX_RATINGS
from paris_tui.worlds.limits import MAX_COLUMNS, check_count, check_size
from paris_tui.worlds.tables.table import TOP, Table

BLOCK = 1 << 18  # bytes that stay in a core's cache
COLONS = b"\x1f"  # stands in for `::`, since the parser takes one character
SEPARATORS = (COLONS, b"\t", b";", b",", b"|")  # of two that fit, the earlier is rarer in a cell
# A quoted cell, after any spaces. The second group is its closing quote, if it has a proper one.
_QUOTED = rb'(?<![^%b\r\n]) *("[^"]*+(?:""[^"]*+)*+("(?![^ %b\r\n]))?)'


def read_delimited(name: str, data: bytes, encoding: str | None) -> Table:
    data, encoding = as_utf8(name, data, encoding)
    lines = _count_lines(data)
    check_count(name, lines, MAX_RATINGS, "rows")
    separator, width = _separator(data)
    quoted = re.compile(_QUOTED % (re.escape(separator), re.escape(separator)))
    if separator == COLONS:
        data = data.replace(b"::", COLONS)
    elif separator == b" " and (b"  " in data or b"\n " in data):
        data = re.sub(rb" (?![^ \r\n])|(?<![^\r\n]) +", b"", data)
    elif b" " in data and b'"' in data and separator + b' "' in data:  # quickest test first
        data = quoted.sub(rb"\1", data)
    table = Table(name, None, [], encoding=encoding, usual_width=width)
    try:
        table.columns = _columns(table, data + b"\n" * (lines == 1), separator, width, lines)
    except pa.ArrowInvalid:
        lines = MAX_RATINGS
    # Either text spans lines, or an open quote has swallowed rows.
    for cell in quoted.finditer(data) if len(table) < lines and separator != COLONS else ():
        if not cell[2] and re.search(rb"[\r\n]", cell[1]):
            raise ParisError(
                f"{name}, line {_count_lines(data[: cell.start(1) + 1])}, has a cell that never "
                "ends; close or remove its quote mark."
            )
    if not table.columns:
        raise ParisError(f"{name} is not a table that can be read; save it as UTF-8 CSV or .xlsx.")
    return table


def as_utf8(name: str, data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it was in."""
    found = "utf_8"
    if encoding or not data.isascii():
        from charset_normalizer import from_bytes

        tried = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
        fits = from_bytes(data, cp_isolation=tried, threshold=math.inf)
        # Its own ranking reads some valid UTF-8, such as "€5", as Windows-1252.
        fit = min(fits, key=lambda fit: fit.encoding == "cp1252", default=None)
        data, found = str(fit).removeprefix("\ufeff").encode(), fit.encoding if fit else ""
    if not found or data.count(b"\0", 0, 1000) > len(data[:1000]) / 10:
        raise ParisError(
            f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}; save it as "
            "UTF-8 CSV or .xlsx, or give its --encoding."
        )
    return data, found


def _count_lines(data: bytes) -> int:
    """numpy counts many times faster than `bytes.count`, a cache's worth at a time."""
    parts = np.array_split(np.frombuffer(data, np.uint8), 1 + len(data) // BLOCK)
    ends = sum(np.count_nonzero(part == ord("\n")) for part in parts) or data.count(b"\r")
    return int(ends) + (not data.endswith((b"\n", b"\r")))


def _separator(data: bytes) -> tuple[bytes, int]:
    """The one that splits most rows, and their usual width. Spaces come last: they split titles."""
    sample = b"\n".join(data[: max(1 << 16, 4 * data.find(b"\n"))].splitlines()[: 2 * TOP])
    sample = re.sub(rb'"(?<![^:\t;,| \n]")(?:[^"]++|"")*+"', b"x", sample).replace(b"::", COLONS)
    lines = [line for line in re.sub(b"  +", b" ", sample).splitlines()[:TOP] if line.strip()]

    def split(separator: bytes) -> tuple[int, int]:
        counts = [line.count(separator) for line in lines]
        return sum(count > 1 for count in counts), sum(count > 0 for count in counts)

    best = max(SEPARATORS, key=split)
    if 2 * split(best)[1] <= len(lines) and split(best) < split(b" "):
        best = b" "
    return best, 1 + statistics.mode([line.count(best) for line in lines] or [0])


def _columns(table: Table, data: bytes, separator: bytes, width: int, lines: int) -> list[Any]:
    """Rows of another width are set aside, filled out with blanks, and put back in their place."""
    ragged: list[Any] = []
    quote = separator != COLONS and b'"' in data and '"'

    def parse(text: bytes, width: int, handler: Any = None) -> pa.Table:
        check_count(table.name, width, MAX_COLUMNS, "columns")
        check_size(table.name, lines * width, len(data))
        names = list(map(str, range(width)))
        # A wide table needs rows enough in a block. Only one thread knows a row's number.
        block = max(BLOCK, width << 13)
        reading = csv.ReadOptions(use_threads=not handler, block_size=block, column_names=names)
        parsing = csv.ParseOptions(
            delimiter=separator.decode(),
            quote_char=quote,
            newlines_in_values=bool(quote),
            ignore_empty_lines=False,
            invalid_row_handler=handler,
        )
        types = dict.fromkeys(names, pa.string())
        converting = csv.ConvertOptions(check_utf8=False, column_types=types)
        return csv.read_csv(pa.BufferReader(text), reading, parsing, converting)

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "skip"

    try:
        return list(parse(data, width).columns)
    except pa.ArrowInvalid:
        regular = parse(data, width, set_aside)
    table.widths = {row.number - 1: row.actual_columns for row in ragged}
    widest = max([width, *table.widths.values()])
    check_size(table.name, lines * widest, len(data))
    filled = (row.text.encode() + separator * (widest - row.actual_columns) for row in ragged)
    rest = parse(b"\n".join(filled) + b"\n", widest)
    aside = np.isin(np.arange(max(table.widths) + 1), list(table.widths))
    among = len(aside) - len(ragged)  # regular rows; those after them need not move
    places = np.where(aside, among + aside.cumsum(), (~aside).cumsum()) - 1
    head = pa.concat_tables([regular[:among], rest], promote_options="default").take(places)
    return list(pa.concat_tables([head, regular[among:]], promote_options="default").columns)
