"""Voteview's roll calls of the US Congress."""

import re

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Ints
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.catalogue import VOTEVIEW_CREDIT
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.columns import column_named
from paris_tui.worlds.layouts.parsed import VOTES, ParsedRatings
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import folded, key

FORMAT, OPTIONS = "Voteview", ("user_camp_column",)
YEA, NAY = (1, 2, 3), (4, 5, 6)
PARTIES = {100: "Democrat", 200: "Republican", 328: "Independent"}
CHAMBERS = "HS"


def recognises(table: Table) -> bool:
    return table.has("congress", "chamber", "rollnumber", "icpsr", "cast_code")


def read(table: Table, source: Source, file: File | None) -> ParsedRatings:
    rows = _filled_rows(table)
    cast = _whole(table, "cast_code", rows)
    calls, codes = np.unique(_roll_calls(table, rows), return_inverse=True)
    ids = _call_ids(calls)
    users = coded(pa.array(_whole(table, "icpsr", rows)))
    items = CodedColumn(pa.array(list(ids.values()), pa.large_string()), codes)
    ratings = np.select([np.isin(cast, YEA), np.isin(cast, NAY)], [HIGH, LOW], np.nan)
    layout = {"Layout": f"Voteview's roll calls, from {table.name}"}
    parsed = ParsedRatings(
        table, rows, users, items, ratings, VOTES, layout, credit=VOTEVIEW_CREDIT
    )
    prefix = re.escape(re.sub(r"(?i)votes( ?\(\d+\))?\..*", "", table.name))
    ending = rf"( ?\(\d+\))?{TABLE}"  # a browser numbers a second download
    if file and (members := file.beside(f"{prefix}members{ending}")):
        _add_members(parsed, read_beside(members, source), source.user_camp_column)
    elif source.user_camp_column:
        raise ParisError(f"--user-camp-column needs Voteview's members file beside {table.name}.")
    else:
        table.left_out.append(
            "names and parties, as there is no members file (the President stays)"
        )
    if file and (descriptions := file.beside(f"{prefix}rollcalls{ending}")):
        parsed.titles = _titles(read_beside(descriptions, source), ids)
        parsed.understood["Titles"] = f"from {descriptions.name}"
    return parsed


def _filled_rows(table: Table) -> Ints:
    return np.flatnonzero(~table["chamber"].among([""]) | ~table["congress"].among([""]))


def _whole(table: Table, name: str, rows: Ints) -> Ints:
    """Ids and codes are numbers here, and are often written as 14009.0."""
    column = table.index(name)
    numbers = read_values(table.columns[column]).numbers[rows]
    if name.endswith("code"):
        numbers = np.where(np.isnan(numbers), 0, numbers)
    for row in rows[~((numbers >= 0) & (numbers < 1e6) & (numbers == np.floor(numbers)))][:1]:
        raise table.fault(row, column, "is not one of Voteview's numbers; download the file again")
    return numbers.astype(np.int64)


def _roll_calls(table: Table, rows: Ints) -> Ints:
    """Congress, chamber and roll number, as one number."""
    session = 2 * _whole(table, "congress", rows) + _in_chamber(table, "senate")[rows]
    return session * 10**6 + _whole(table, "rollnumber", rows)


def _in_chamber(table: Table, chamber: str) -> Bools:
    written = table["chamber"]
    return written.among(
        [text for text in written.texts.to_pylist() if key(folded(text)) == chamber]
    )


def _call_ids(calls: Ints) -> dict[int, str]:
    """The roll number, or 'S114-7' in a file of several congresses or both chambers."""
    several = len(np.unique(calls // 10**6)) > 1
    ids = {}
    for call in calls.tolist():
        session, roll = divmod(call, 10**6)
        ids[call] = f"{CHAMBERS[session % 2]}{session // 2}-{roll}" if several else str(roll)
    return ids


def _add_members(parsed: ParsedRatings, members: Table, camp_column: str | None) -> None:
    rows = _filled_rows(members)
    presiding = _in_chamber(members, "president")[rows]
    presidents, rows = _whole(members, "icpsr", rows[presiding]), rows[~presiding]
    ids = list(map(str, _whole(members, "icpsr", rows)))
    parties = [PARTIES.get(n, f"party {n}") for n in _whole(members, "party_code", rows).tolist()]
    texts = (members[name].at(rows).tolist() for name in ("bioname", "state_abbrev"))
    for member, party, name, state in zip(ids, parties, *texts, strict=True):
        parsed.user_names[member] = f"{name} ({party[0] if party.istitle() else party}-{state})"
    parsed.groups = dict(zip(ids, parties, strict=True))
    parsed.reds = {member for member, party in parsed.groups.items() if party == "Republican"}
    if camp_column:
        column = column_named(members, "--user-camp-column", camp_column)
        camps = (
            parties if column == members.index("party_code") else members[column].at(rows).tolist()
        )
        parsed.user_camps = dict(zip(ids, camps, strict=True))
    outsiders = parsed.users.among(list({*map(str, presidents)} - {*ids}))
    parsed.drop(outsiders, "positions of the President, who is not a member: {}")


def _titles(calls: Table, ids: dict[int, str]) -> dict[str, str]:
    """What was voted on comes first, since a narrow list shows only a title's start."""
    rows = _filled_rows(calls)
    names = ("vote_desc", "dtl_desc", "vote_question", "bill_number")
    texts = (calls[n].at(rows).tolist() if calls.has(n) else [""] * len(rows) for n in names)
    titles = {}
    for call, short, long, question, bill in zip(
        _roll_calls(calls, rows).tolist(), *texts, strict=True
    ):
        subject, motion = short or long, ", ".join(filter(None, (question, bill)))
        if call in ids:
            titles[ids[call]] = f"{subject} ({motion})" if subject and motion else subject or motion
    return titles
