"""From a table to parsed ratings: who gave what to which item, and on what scale."""

from collections.abc import Collection

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import READING
from paris_tui.worlds.files import File
from paris_tui.worlds.layouts import polis, qualtrics, voteview
from paris_tui.worlds.layouts.columns import ignore_columns
from paris_tui.worlds.layouts.long import is_long, read_long
from paris_tui.worlds.layouts.matrix import read_matrix
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.titles import add_titles
from paris_tui.worlds.tables.table import Table

ALWAYS = ("min_ratings", "sheet", "encoding", "keep_ids", "unapproved")  # apply to any format


def parse_ratings(table: Table, source: Source, file: File | None = None) -> ParsedRatings:
    """`file` is where the table came from: titles and names may lie beside it."""
    if not len(table):
        raise ParisError(f"{table.name} has a header but no ratings under it.")
    for export in (polis, voteview):
        if export.recognises(table):
            what = f"{table.name}, which is in {export.FORMAT}'s format"
            refuse_reading_options(source, what, export.OPTIONS)
            parsed: ParsedRatings = export.read(table, source, file)
            return parsed
    is_survey = qualtrics.unwrap(table, source)
    ignore_columns(table, source)
    settled = source.layout or is_survey
    if source.layout == "long" or (not settled and is_long(table, source)):
        parsed = read_long(table, source)
    else:
        parsed = read_matrix(table, source)
    if file and not parsed.titles:
        add_titles(parsed, source, file)
    return parsed


def refuse_reading_options(source: Source, what: str, but: Collection[str] = ()) -> None:
    """A known format leaves little to settle."""
    for option in source.changed(READING):
        if option.name not in (*ALWAYS, *but):
            raise ParisError(f"{option.flag} does not apply to {what}.")
