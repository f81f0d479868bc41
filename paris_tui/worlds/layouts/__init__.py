"""From a table to parsed: who gave what to which item, and on what scale."""

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LAYOUTS, READING
from paris_tui.worlds.files import File
from paris_tui.worlds.layouts import polis, qualtrics, voteview
from paris_tui.worlds.layouts.columns import find_roles, guess_layout, ignore_columns
from paris_tui.worlds.layouts.long import read_long
from paris_tui.worlds.layouts.matrix import read_matrix
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.personal import refuse_known_export
from paris_tui.worlds.layouts.titles import add_titles
from paris_tui.worlds.tables.table import Table


def parse_ratings(table: Table, source: Source, file: File | None = None) -> ParsedRatings:
    """`file` is where the table came from: titles and names may lie beside it."""
    if not len(table):
        raise ParisError(f"{table.name} has a header but no ratings under it.")
    for export in (polis, voteview):
        if export.recognises(table):
            refuse_reading_options(source, f"{table.name}, which is in {export.FORMAT}'s format")
            parsed: ParsedRatings = export.read(table, file)
            return parsed
    ignore_columns(table, source)
    refuse_known_export(table, source)
    questions = qualtrics.unwrap(table, source)
    layout = source.layout or guess_layout(table, source)
    if layout == "long":
        parsed = read_long(table, find_roles(table, source, LAYOUTS[layout]), source)
    else:
        parsed = read_matrix(table, layout, source)
    parsed.titles = parsed.titles or questions
    if file and not parsed.titles:
        add_titles(parsed, file)
    return parsed


def refuse_reading_options(source: Source, what: str) -> None:
    """A known format leaves nothing to settle."""
    for option in source.changed(READING):
        if option.name not in ("min_ratings", "sheet", "keep_ids", "unapproved"):
            raise ParisError(f"{option.flag} does not apply to {what}.")
