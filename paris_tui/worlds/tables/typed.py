"""Tables that come with types and a header: Parquet, pandas, Polars and Arrow."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.errors import ParisError
from paris_tui.settings.source import MAX_RATINGS
from paris_tui.worlds.limits import MAX_COLUMNS, check_count, check_size
from paris_tui.worlds.tables.table import Cells, Table, as_text

# What pandas, Polars and Arrow call the columns of a file with no header, and their first number.
_UNNAMED = (("", 0), ("column_", 0), ("column_", 1), ("f", 0))


def read_parquet(name: str, data: bytes) -> Table:
    import pyarrow.parquet as pq

    try:
        about = pq.read_metadata(pa.BufferReader(data))
        groups = [about.row_group(n) for n in range(about.num_row_groups)]
        rows = sum(group.num_rows for group in groups)
        check_count(name, rows, MAX_RATINGS, "rows")
        declared = sum(group.total_byte_size for group in groups)
        check_size(name, max(declared, 4 * rows * about.num_columns), len(data))
        # Text stays a dictionary, so that one long value in every row is held once.
        file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=about.schema.names)
        table = file.read()
        table.validate(full=True)
        check_size(name, sum(map(_spelled_out, table.columns)), len(data))
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    except (pa.ArrowException, OSError, ValueError):
        raise ParisError(f"{name} is not a whole Parquet file; write or copy it again.") from None
    # pandas stores its index last, and a plain count of the rows only as a description.
    named = list(zip(table.column_names, table.columns, strict=True))
    named.sort(key=lambda column: column[0] not in index)
    for count in index:
        if isinstance(count, dict) and count.get("name"):
            ids = range(count["start"], count["stop"], count["step"])[: len(table)]
            named.insert(0, (count["name"], pa.array(ids)))
    return _table(name, [("" if n.startswith("__index_level_") else n, c) for n, c in named])


def _spelled_out(cells: Cells) -> int:
    """The bytes that a column of text takes once it is no longer a dictionary."""
    if not pa.types.is_dictionary(cells.type):
        return 0
    lengths = (pc.binary_length(as_text(c.dictionary)).take(c.indices) for c in cells.chunks)
    return sum(pc.sum(each, min_count=0).as_py() for each in lengths)


def from_frame(name: str, frame: Any) -> Table:
    if hasattr(frame, "columns") and hasattr(frame, "iloc"):
        return _table(name, _pandas_columns(frame))
    try:
        table = pa.table(frame)
    except (pa.ArrowException, TypeError, ValueError):
        raise ParisError(
            f"A world needs a pandas, Polars or Arrow table, not this {type(frame).__name__}."
        ) from None
    return _table(name, list(zip(table.column_names, table.columns, strict=True)))


def _pandas_columns(frame: Any) -> list[tuple[str, Cells]]:
    """The index comes first, unless it only counts the rows. A pivot's ids are its last level."""
    index = frame.index
    levels = [index.get_level_values(n) for n in range(index.nlevels)]
    counting = hasattr(index, "step") or list(frame.columns) == list(range(frame.shape[1]))
    if counting and index.names == [None] and frame.columns.names == [None]:
        levels = []
    named = [(level.name or "", level) for level in levels if level.name not in list(frame.columns)]
    named += [(n[-1] if isinstance(n, tuple) else n, series) for n, series in frame.items()]
    return [(str(heading), _from_series(series)) for heading, series in named]


def _from_series(series: Any) -> Cells:
    try:
        return pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # mixed types, or sparse storage
        cells = zip(series, series.isna(), strict=True)
        return pa.array([None if blank else str(cell) for cell, blank in cells], pa.string())


def _table(name: str, named: list[tuple[str, Cells]]) -> Table:
    if not named:
        raise ParisError(f"{name} has no columns; it should hold users, items and ratings.")
    check_count(name, len(named), MAX_COLUMNS, "columns")
    check_count(name, len(named[0][1]), MAX_RATINGS, "rows")
    header = [heading.strip() for heading, _ in named]
    unnamed = header in (
        [f"{stem}{n + first}" for n in range(len(header))] for stem, first in _UNNAMED
    )
    return Table(name, None if unnamed else header, [cells for _, cells in named], typed=True)
