"""Text with a separator: CSV, TSV, MovieLens's `::`, and columns set apart by spaces."""

import re
import statistics
from contextlib import suppress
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


def read_delimited(table: Table, data: bytes) -> None:
    data, table.encoding = as_utf8(table.name, data, table.source.encoding)
    check_count(table.name, lines := _count_lines(data), MAX_RATINGS, "rows")
    separator, width = _separator(data)
    quoted = re.compile(_QUOTED % (re.escape(separator), re.escape(separator)))
    if separator == COLONS:
        data = data.replace(b"::", COLONS)
    elif separator == b" " and (b"  " in data or b"\n " in data):
        data = re.sub(rb" (?![^ \r\n])|(?<![^\r\n]) +", b"", data)
    elif b" " in data and b'"' in data and separator + b' "' in data:  # quickest test first
        data = quoted.sub(rb"\1", data)
    with suppress(pa.ArrowInvalid):
        table.columns = _parse(table, data + b"\n" * (lines == 1), separator, width, lines).columns
    # Either text spans lines, or an open quote has swallowed rows.
    for cell in quoted.finditer(data) if len(table) < lines and separator != COLONS else ():
        if not cell[2] and re.search(rb"[\r\n]", cell[1]):
            line = _count_lines(data[: cell.start(1) + 1])
            raise table.error(f"has a cell that never ends on line {line}; close its quote mark")
    if not table.columns:
        raise table.error("is not a table that can be read; save it as UTF-8 CSV or .xlsx")


def as_utf8(name: str, data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it was in."""
    found = "utf_8"
    if encoding or not data.isascii():
        from charset_normalizer import from_bytes

        tried = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
        fits = from_bytes(data, cp_isolation=tried, threshold=np.inf)
        # Its own ranking reads some valid UTF-8, such as "€5", as Windows-1252.
        fit = min(fits, key=lambda fit: fit.encoding == "cp1252", default=None)
        data, found = str(fit).removeprefix("\ufeff").encode(), fit.encoding if fit else ""
    if not found or data.count(b"\0", 0, 1000) > len(data[:1000]) / 10:
        known = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise ParisError(f"{name} is not text in {known}; save it as CSV, or give its --encoding.")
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
    counts = {each: [line.count(each) for line in lines] for each in (*SEPARATORS, b" ")}
    split = {each: (sum(n > 1 for n in own), sum(map(bool, own))) for each, own in counts.items()}
    best = max(SEPARATORS, key=split.__getitem__)
    best = b" " if 2 * split[best][1] <= len(lines) and split[best] < split[b" "] else best
    return best, 1 + statistics.mode(counts[best] or [0])


def _parse(table: Table, data: bytes, separator: bytes, width: int, lines: int) -> pa.Table:
    """Rows of another width are set aside, filled out with blanks, and put back in their place."""
    ragged: dict[int, Any] = {}
    quote = separator != COLONS and b'"' in data and '"'

    def parse(text: bytes, width: int, handler: Any = None) -> pa.Table:
        check_count(table.name, width, MAX_COLUMNS, "columns")
        check_size(table.name, lines * width, len(data))
        types = dict.fromkeys(map(str, range(width)), pa.string())
        # A wide table needs rows enough in a block. Only one thread knows a row's number.
        block = max(BLOCK, width << 13)
        reading = csv.ReadOptions(use_threads=not handler, block_size=block, column_names=[*types])
        parsing = csv.ParseOptions(delimiter=separator.decode(), invalid_row_handler=handler)
        parsing.quote_char, parsing.newlines_in_values = quote, bool(quote)
        parsing.ignore_empty_lines = False
        converting = csv.ConvertOptions(check_utf8=False, column_types=types)
        return csv.read_csv(pa.BufferReader(text), reading, parsing, converting)

    table.widths = dict.fromkeys(range(TOP), width)
    with suppress(pa.ArrowInvalid):
        return parse(data, width)
    regular = parse(data, width, lambda row: ragged.setdefault(row.number - 1, row) and "skip")
    table.widths |= {number: row.actual_columns for number, row in ragged.items()}
    check_size(table.name, lines * (widest := max(table.widths.values())), len(data))
    filled = (r.text.encode() + separator * (widest - r.actual_columns) for r in ragged.values())
    rest = parse(b"\n".join(filled) + b"\n", widest)
    among = np.delete(np.arange(max(ragged) + 1), list(ragged))  # later rows need not move
    head = pa.concat_tables([regular[: len(among)], rest], promote_options="default")
    head = head.take(np.append(among, list(ragged)).argsort())
    return pa.concat_tables([head, regular[len(among) :]], promote_options="default")
