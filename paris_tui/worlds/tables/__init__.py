"""From bytes, or a table in memory, to cells under a header."""

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.files import File
from paris_tui.worlds.tables.delimited import read_delimited
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.tables.typed import read_parquet
from paris_tui.worlds.tables.workbook import read_workbook

AS_GUESSED = Source()


def read_table(file: File, source: Source = AS_GUESSED) -> Table:
    """The content decides the format, whatever the file is called."""
    data = file.read()
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(file.name, data, source)
    if source.sheet:
        raise ParisError(f"--sheet applies only to an .xlsx workbook, which {file.name} is not.")
    if data.startswith(b"PAR1"):
        return read_parquet(file.name, data)
    return read_delimited(file.name, data, source)
