"""From bytes, or a table in memory, to cells under a header."""

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.files import File
from paris_tui.worlds.tables.delimited import read_delimited
from paris_tui.worlds.tables.header import find_header
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.tables.typed import read_parquet
from paris_tui.worlds.tables.workbook import read_workbook

WORKBOOK, PARQUET = b"PK\x03\x04", b"PAR1"  # how each begins


def read_cells(name: str, data: bytes, source: Source) -> Table:
    """Every row, as written. The content decides the format, whatever the file is called."""
    if source.encoding and data.startswith((WORKBOOK, PARQUET)):
        raise ParisError(f"--encoding applies only to a text file, which {name} is not.")
    if data.startswith(WORKBOOK):
        return read_workbook(name, data, source.sheet)
    if source.sheet:
        raise ParisError(f"--sheet applies only to an .xlsx workbook, which {name} is not.")
    if data.startswith(PARQUET):
        return read_parquet(name, data)
    return read_delimited(name, data, source.encoding)


def read_beside(file: File, source: Source) -> Table:
    """A file that lies beside the ratings. Of their options, only the encoding holds for it."""
    plain = Source(world=file.name, encoding=source.encoding)
    return find_header(read_cells(file.name, file.read(), plain), plain)
