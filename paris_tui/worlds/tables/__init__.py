"""From bytes, or a table in memory, to cells under a header."""

from paris_tui.settings import Source
from paris_tui.worlds.files import File
from paris_tui.worlds.tables.delimited import read_delimited
from paris_tui.worlds.tables.header import find_header
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.tables.typed import read_parquet
from paris_tui.worlds.tables.workbook import read_workbook

WORKBOOK, PARQUET = b"PK\x03\x04", b"PAR1"  # how each begins


def read_cells(file: File, data: bytes, source: Source) -> Table:
    """Every row, as written. The content decides the format, whatever the file is called."""
    table = Table(file.name, source, file)
    read = {WORKBOOK: read_workbook, PARQUET: read_parquet}.get(data[:4], read_delimited)
    if source.encoding and read is not read_delimited:
        raise table.error("is not a text file, so --encoding does not apply")
    if source.sheet and read is not read_workbook:
        raise table.error("is not an .xlsx workbook, so --sheet does not apply")
    read(table, data)
    return table


def read_beside(ratings: Table, pattern: str, last: bool = False) -> Table | None:
    """A file that lies beside the ratings. Of their options, only the encoding holds for it."""
    file = ratings.file and ratings.file.beside(pattern, last)
    source = Source(world=ratings.name, encoding=ratings.source.encoding)
    return find_header(read_cells(file, file.read(), source)) if file else None
