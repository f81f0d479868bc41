"""Tables that come with types and a header: Parquet, pandas, Polars and Arrow."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.settings.source import MAX_RATINGS
from paris_tui.worlds.limits import MAX_COLUMNS, check_count, check_size
from paris_tui.worlds.tables.table import Cells, Table, as_text

# What pandas, Polars and Arrow call the columns of a file with no header, and their first number.
_UNNAMED = (("", 0), ("column_", 0), ("column_", 1), ("f", 0))


def read_parquet(table: Table, data: bytes) -> None:
    import pyarrow.parquet as pq

    try:
        about = pq.read_metadata(pa.BufferReader(data))
        groups = [about.row_group(n) for n in range(about.num_row_groups)]
        check_count(table.name, rows := sum(g.num_rows for g in groups), MAX_RATINGS, "rows")
        declared = sum(group.total_byte_size for group in groups)
        check_size(table.name, max(declared, 4 * rows * about.num_columns), len(data))
        # Text stays a dictionary, so that one long value in every row is held once.
        read = pq.ParquetFile(pa.BufferReader(data), read_dictionary=about.schema.names).read()
        read.validate(full=True)
        coded = (c for each in read.columns for c in each.chunks if pa.types.is_dictionary(c.type))
        lengths = (pc.binary_length(as_text(c.dictionary)).take(c.indices) for c in coded)
        check_size(table.name, sum(pc.sum(n, min_count=0).as_py() for n in lengths), len(data))
        index = (read.schema.pandas_metadata or {}).get("index_columns", [])
    except (pa.ArrowException, OSError, ValueError):
        raise table.error("is not a whole Parquet file; write or copy it again") from None
    # pandas stores its index last, and a plain count of the rows only as a description.
    named = list(zip(read.column_names, read.columns, strict=True))
    named.sort(key=lambda column: column[0] not in index)
    for count in (each for each in index if isinstance(each, dict) and each.get("name")):
        ids = range(count["start"], count["stop"], count["step"])[: len(read)]
        named.insert(0, (count["name"], pa.array(ids)))
    _fill(table, [("" if n.startswith("__index_level_") else n, cells) for n, cells in named])


def fill_from_frame(table: Table, frame: Any) -> None:
    if hasattr(frame, "columns") and hasattr(frame, "iloc"):
        return _fill(table, _pandas_columns(frame))
    try:
        read = pa.table(frame)
    except (pa.ArrowException, TypeError, ValueError):
        raise table.error("is not a pandas, Polars or Arrow table") from None
    return _fill(table, list(zip(read.column_names, read.columns, strict=True)))


def _pandas_columns(frame: Any) -> list[tuple[str, Cells]]:
    """The index comes first, unless it only counts the rows. A pivot's ids are its last level."""
    index, headings = frame.index, list(frame.columns)
    counting = hasattr(index, "step") or headings == list(range(len(headings)))
    depth = 0 if counting and index.names == frame.columns.names == [None] else index.nlevels
    levels = map(index.get_level_values, range(depth))
    named = [(level.name or "", level) for level in levels if level.name not in headings]
    named += [(n[-1] if isinstance(n, tuple) else n, series) for n, series in frame.items()]
    return [(str(heading), _from_series(series)) for heading, series in named]


def _from_series(series: Any) -> Cells:
    try:
        return pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # mixed types, or sparse storage
        return pa.array(series.astype(object).astype("string"))


def _fill(table: Table, named: list[tuple[str, Cells]]) -> None:
    header, table.columns = [name.strip() for name, _ in named], [cells for _, cells in named]
    check_count(table.name, len(header), MAX_COLUMNS, "columns")
    check_count(table.name, len(table), MAX_RATINGS, "rows")
    unnamed = ([f"{stem}{n + first}" for n in range(len(header))] for stem, first in _UNNAMED)
    table.header, table.typed = [] if header in unnamed else header, True
