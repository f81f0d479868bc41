"""Voteview's roll calls of the US Congress."""

import re

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Ints
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.worlds.catalogue import VOTEVIEW_CREDIT
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.parsed import VOTES, ParsedRatings
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables import read_table
from paris_tui.worlds.tables.table import CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import folded, key

FORMAT = "Voteview"
YEA, NAY = (1, 2, 3), (4, 5, 6)
REPUBLICAN = 200
PARTIES = {100: "D", REPUBLICAN: "R", 328: "I"}
CHAMBERS = "HS"


def recognises(table: Table) -> bool:
    return table.has("congress", "chamber", "rollnumber", "icpsr", "cast_code")


def read(table: Table, file: File | None) -> ParsedRatings:
    rows = _filled_rows(table)
    cast = _whole(table, "cast_code", rows)
    calls, codes = np.unique(_roll_calls(table, rows), return_inverse=True)
    ids = _call_ids(calls)
    parsed = ParsedRatings(
        table=table,
        rows=rows,
        users=coded(pa.array(_whole(table, "icpsr", rows))),
        items=CodedColumn(pa.array(list(ids.values()), pa.large_string()), codes),
        ratings=np.select([np.isin(cast, YEA), np.isin(cast, NAY)], [HIGH, LOW], np.nan),
        scale=VOTES,
        understood={"Layout": f"Voteview's roll calls, from {table.name}"},
        credit=VOTEVIEW_CREDIT,
    )
    prefix = re.escape(re.sub(r"(?i)votes\..*", "", table.name))
    if file and (members := file.beside(rf"{prefix}members{TABLE}")):
        _add_members(parsed, read_table(members))
    else:
        table.left_out.append(
            "names and parties, as there is no members file (so the President stays)"
        )
    if file and (descriptions := file.beside(rf"{prefix}rollcalls{TABLE}")):
        parsed.titles = _titles(read_table(descriptions), ids)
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


def _add_members(parsed: ParsedRatings, members: Table) -> None:
    rows = _filled_rows(members)
    ids = map(str, _whole(members, "icpsr", rows))
    parties = _whole(members, "party_code", rows).tolist()
    texts = (members[name].at(rows).tolist() for name in ("bioname", "state_abbrev"))
    presiding = _in_chamber(members, "president")[rows]
    presidents = set()
    for member, party, president, name, state in zip(ids, parties, presiding, *texts, strict=True):
        if president:
            presidents.add(member)
            continue
        parsed.user_names[member] = f"{name} ({PARTIES.get(party, f'party {party}')}-{state})"
        if party == REPUBLICAN:
            parsed.reds.add(member)
    outsiders = parsed.users.among(list(presidents - set(parsed.user_names)))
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
