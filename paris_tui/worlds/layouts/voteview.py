"""Voteview's roll calls of the US Congress."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.scale import HIGH, LOW
from paris_tui.worlds.catalogue import VOTEVIEW_CREDIT
from paris_tui.worlds.files import TABLE
from paris_tui.worlds.layouts.columns import column_named
from paris_tui.worlds.layouts.parsed import ParsedRatings, gather
from paris_tui.worlds.layouts.scales import VOTES
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import folded, key

FORMAT, OPTIONS = "Voteview", ("user_camp_column",)
HEADERS = [("congress", "chamber", "rollnumber", "icpsr", "cast_code")]
YEA, NAY, ABSENT = (1, 2, 3), (4, 5, 6), (0, 7, 8, 9)
PARTIES = {"100": "Democrat", "200": "Republican", "328": "Independent"}


def read(table: Table) -> ParsedRatings:
    cast = read_values(table, [table.index("cast_code")])
    codes = np.nan_to_num(cast.numbers)
    cast.ask(~np.isin(codes, YEA + NAY + ABSENT), "is not one of Voteview's codes, 0 to 9")
    ratings = np.select([np.isin(codes, YEA), np.isin(codes, NAY)], [HIGH, LOW], np.nan)
    sittings = (table[name].whole().at(cast.rows).distinct() for name in ("congress", "chamber"))
    several = any(len({key(folded(text)) for text in texts}) > 1 for texts in sittings)
    ids = {"user": table["icpsr"].whole(), "item": _roll_calls(table, several)}
    parsed = gather(cast, ids, (ratings, VOTES), f"Voteview's roll calls, from {table.name}")
    parsed.credit = VOTEVIEW_CREDIT
    prefix = re.escape(re.sub(r"(?i)votes( ?\(\d+\))?\..*", "", table.name))
    ending = rf"( ?\(\d+\))?{TABLE}"  # a browser numbers a second download
    if members := read_beside(table, f"{prefix}members{ending}"):
        _add_members(parsed, members)
    elif table.source.user_camp_column:
        raise table.error("has no members file beside it, which --user-camp-column needs")
    else:
        table.left_out.append("names and parties, for want of a members file (the President stays)")
    if calls := read_beside(table, f"{prefix}rollcalls{ending}"):
        parsed.take_titles(_titles(calls, several), calls.name)
    return parsed


def _roll_calls(table: Table, several: bool) -> CodedColumn:
    """The roll number, or 'S114-7' in a file of several congresses or both chambers."""
    if not several:
        return table["rollnumber"].whole()
    parts = (table[name].whole() for name in ("chamber", "congress", "rollnumber"))
    chamber, congress, roll = (part.texts.take(part.codes).cast(pa.string()) for part in parts)
    letter = pc.utf8_upper(pc.utf8_slice_codeunits(chamber, 0, 1))
    return coded(pc.binary_join_element_wise(letter, congress, "-", roll, ""))


def _add_members(parsed: ParsedRatings, members: Table) -> None:
    everyone, seated = members["icpsr"].whole(), ~members["chamber"].matching("(?i)^president")

    def of(column: int | str) -> dict[str, str]:
        return everyone.at(seated).described(members[column].whole().at(seated))

    parsed.groups = {id: PARTIES.get(n, f"party {n}") for id, n in of("party_code").items()}
    states = of("state_abbrev")
    for id, name in of("bioname").items():
        party = parsed.groups.get(id, "?")
        short = party[0] if party.istitle() else party
        parsed.user_names[id] = f"{name} ({short}-{states.get(id, '')})"
    if camp_column := parsed.table.source.user_camp_column:
        column = column_named(members, "--user-camp-column", camp_column)
        parsed.user_camps = parsed.groups if column == members.index("party_code") else of(column)
    outsiders = {*everyone.distinct()} - {*everyone.at(seated).distinct()}
    parsed.drop(parsed.users.among(list(outsiders)), "of the President, who is not a member")


def _titles(calls: Table, several: bool) -> dict[str, str]:
    """What was voted on comes first, since a narrow list shows only a title's start."""
    names = ("vote_desc", "dtl_desc", "vote_question", "bill_number")
    texts = (calls[n].tolist() if calls.has(n) else [""] * len(calls) for n in names)
    titles = {}
    for id, short, long, *about in zip(_roll_calls(calls, several).tolist(), *texts, strict=True):
        subject, motion = short or long, ", ".join(filter(None, about))
        titles[id] = f"{subject} ({motion})" if subject and motion else subject or motion
    return titles
