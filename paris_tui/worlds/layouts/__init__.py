"""From a table to parsed ratings: who gave what to which item, and on what scale."""

from collections.abc import Collection

from paris_tui.errors import ParisError
from paris_tui.settings.source import READING, Source
from paris_tui.worlds.layouts import polis, qualtrics, voteview
from paris_tui.worlds.layouts.columns import ignore_columns
from paris_tui.worlds.layouts.long import is_long, read_long
from paris_tui.worlds.layouts.matrix import read_matrix
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.titles import with_titles
from paris_tui.worlds.tables.table import Table

ALWAYS = ("min_ratings", "sheet", "encoding", "keep_ids", "unapproved")  # apply to any format


def parse_ratings(table: Table) -> ParsedRatings:
    for export, read in ((polis, polis.read), (voteview, voteview.read)):
        if any(table.has(*names) for names in export.HEADERS):
            what = f"{table.name}, which is in {export.FORMAT}'s format"
            refuse_reading_options(table.source, what, export.OPTIONS)
            return read(table)
    layout, is_survey = table.source.layout, qualtrics.unwrap(table)
    ignore_columns(table)
    if len(table.in_use()) < (1 if layout else 2):
        cause = "--ignore-columns leaves nothing" if table.ignored else "it has only one column"
        raise table.error(f"needs users, items and ratings in columns of their own, but {cause}")
    settled = layout or table.source.item_columns or is_survey
    listed = layout == "long" or (not settled and is_long(table))
    parsed = read_long(table) if listed else read_matrix(table)
    return parsed if parsed.titles else with_titles(parsed)


def refuse_reading_options(source: Source, what: str, but: Collection[str] = ()) -> None:
    """A known format leaves little to settle."""
    for option in source.changed(READING):
        if option.name not in (*ALWAYS, *but):
            raise ParisError(f"{option.flag} does not apply to {what}.")
