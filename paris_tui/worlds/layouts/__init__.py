"""From a table to entries: who gave what to which item, and on what scale."""

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS, READING
from paris_tui.worlds.files import File
from paris_tui.worlds.layouts import polis, qualtrics, voteview
from paris_tui.worlds.layouts.columns import find_roles, guess_layout, ignore_columns
from paris_tui.worlds.layouts.entries import Entries
from paris_tui.worlds.layouts.long import read_long
from paris_tui.worlds.layouts.matrix import read_matrix
from paris_tui.worlds.layouts.personal import refuse_known_export
from paris_tui.worlds.layouts.titles import add_titles
from paris_tui.worlds.tables.table import Table


def read_entries(table: Table, source: Source, file: File | None = None) -> Entries:
    """`file` is where the table came from: titles and names may lie beside it."""
    if not len(table):
        raise ParisError(f"{table.name} has a header but no ratings under it.")
    for export in (polis, voteview):
        if export.recognises(table):
            refuse_reading_options(source, f"{table.name}, which is in {export.FORMAT}'s format")
            entries: Entries = export.read(table, file)
            return entries
    ignore_columns(table, source)
    refuse_known_export(table, source)
    questions = qualtrics.unwrap(table, source)
    layout = source.layout or guess_layout(table, source)
    if layout == "long":
        entries = read_long(table, find_roles(table, source, LAYOUTS[layout]), source)
    else:
        entries = read_matrix(table, layout, source)
    entries.titles = entries.titles or questions
    if file and not entries.titles:
        add_titles(entries, file)
    return entries


def refuse_reading_options(source: Source, what: str) -> None:
    """A known format leaves nothing to settle."""
    for option in source.changed(READING):
        if option.name not in ("min_ratings", "sheet"):
            raise ParisError(f"{option.flag} does not apply to {what}.")
