"""Qualtrics exports: a matrix under two or three header rows, beside the survey's own records."""

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import ROLES
from paris_tui.worlds.layouts.columns import find_roles, listing
from paris_tui.worlds.layouts.headings import never_rated
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import key

_RECORDS = {
    *("startdate", "enddate", "status", "ipaddress", "progress", "duration", "finished"),
    *("recordeddate", "recipientlastname", "recipientfirstname", "recipientemail"),
    *("externalreference", "locationlatitude", "locationlongitude", "distributionchannel"),
    "userlanguage",
}


def unwrap(table: Table, source: Source) -> dict[str, str]:
    """Leave an export as a plain matrix, and return each question's text. Others are untouched."""
    if not table.has("ResponseId") or key(table.cell(0, table.index("ResponseId"))) != "responseid":
        return {}
    extra = 1 + (len(table) > 1 and "ImportId" in table.cell(1, 0))
    if len(table) == extra:
        raise ParisError(f"{table.name} has no responses under its header; export it again.")
    questions = {table.heading(n): table.cell(0, n) for n in table.in_use()}
    table.columns = [cells.slice(extra) for cells in table.columns]
    table.first_row += extra
    given = find_roles(table, source, ROLES, among=()).values()
    records = [
        n
        for n in table.in_use()
        if n not in given
        and (key(table.heading(n)) in _RECORDS or never_rated(questions[table.heading(n)]))
    ]
    if records:
        table.ignored.update(records)
        table.left_out.append(f"Qualtrics's records of each response: {listing(table, records)}")
    return questions
