"""Polis conversations: statements, and who agreed, disagreed or passed."""

import hashlib
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.scale import HIGH, LOW
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.catalogue import CONVERSATIONS
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.columns import attribute, column_named
from paris_tui.worlds.layouts.matrix import melt
from paris_tui.worlds.layouts.parsed import VOTES, ParsedRatings
from paris_tui.worlds.layouts.values import NUMBER, read_values
from paris_tui.worlds.messages import unclear
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import key

FORMAT, OPTIONS = "Polis", ("user_camp_column", "answers")
_DATABASE = {  # what its own tables call the export's columns
    **{"pid": "voter-id", "tid": "comment-id", "created": "timestamp", "modified": "timestamp"},
    **{"txt": "comment-body", "mod": "moderated"},
}
# A browser saves 2026-11-11-1709-CONVERSATION-votes.csv, and then "votes (1).csv".
_SAVED = re.compile(
    r"(\d{4}-\d\d-\d\d-\d{4}-)?(.*?)(?:(?:participants?-)?votes)?( ?\(\d+\))?\.", re.I
)


def recognises(table: Table) -> bool:
    kinds = (("comment-id", "voter-id", "vote"), ("participant", "n-votes"), ("pid", "tid", "vote"))
    return any(table.has(*names) for names in kinds)


def read(table: Table, source: Source, file: File | None) -> ParsedRatings:
    if table.has("n-important") and not table.has("n-agree"):
        raise ParisError(
            f"{table.name} holds Polis's importance flags, not votes; give the conversation's "
            "votes.csv or participant-votes.csv."
        )
    agree = _agreement(table, source)
    if _as_exported(table).has("vote"):
        rows, cells = np.arange(len(table)), table.columns[table.index("vote")]
        columns = np.full(len(table), table.index("vote"))
        users, items = _ids(table, "voter-id"), _ids(table, "comment-id")
    else:
        header = table.header or []
        rows, columns, cells = melt(table, [n for n, name in enumerate(header) if name.isdecimal()])
        users, items = _ids(table, "participant").at(rows), coded(pa.array(header)).at(columns)
    votes, kinds, _ = read_values(cells)
    cast = ~np.isnan(votes)
    for at in np.flatnonzero(cast & (~np.isin(votes, (-1, 0, 1)) | (kinds != NUMBER)))[:1]:
        raise table.fault(rows[at], columns[at], "is not a Polis vote; write 1, -1 or 0")
    for at in np.flatnonzero(cast & (users.among([""]) | items.among([""])))[:1]:
        raise table.fault(rows[at], columns[at], "lacks its voter or statement; remove the row")
    ratings = np.select([votes == agree, votes == -agree], [HIGH, LOW], np.nan)[cast]
    layout = {"Layout": f"Polis's votes, where {agree} agrees, from {table.name}"}
    parsed = ParsedRatings(
        table, rows[cast], users.at(cast), items.at(cast), ratings, VOTES, layout
    )
    parsed.time = table.index("timestamp") if table.has("timestamp") else None
    if comments := _sibling(file, "comments"):
        _add_statements(parsed, comments, source)
    else:
        table.left_out.append("the statements' text and moderation, as its comments.csv is absent")
    _add_groups(parsed, _sibling(file, "participants?-votes"), source)
    return parsed


def _agreement(table: Table, source: Source) -> int:
    """The vote that agrees: 1 in an export, and -1 in Polis's database."""
    signs = {"-1,1": 1, "1,-1": -1}
    if table.has("zid") and len({*table["zid"].texts.to_pylist()} - {""}) > 1:
        raise ParisError(f"{table.name} holds several conversations; keep the rows of one zid.")
    if given := signs.get(",".join(source.listed("answers"))):
        return given
    if source.answers or (table.has("pid", "tid") and not table.has("zid")):
        readings = {f"{sign} agrees": {"answers": answers} for answers, sign in signs.items()}
        problem = f"{table.name} holds Polis's votes: 1 agrees in an export, but -1 in its database"
        raise unclear(source, problem, readings)
    return -1 if table.has("pid", "tid") else 1


def _as_exported(table: Table) -> Table:
    if table.has("tid"):
        table.header = [_DATABASE.get(key(heading), heading) for heading in table.header or ()]
    return table


def _ids(table: Table, name: str) -> CodedColumn:
    """Polis's ids are numbers, which a round trip through pandas can turn into 7.0."""
    written = table[name]
    return coded(pc.replace_substring_regex(written.texts, r"\.0+$", "")).at(written.codes)


def _sibling(file: File | None, kind: str) -> File | None:
    """Of the same conversation and the same download, or else its latest."""
    if not (file and (saved := _SAVED.match(file.name))):
        return None
    time, name, copy = (re.escape(part or "") for part in saved.groups())
    patterns = [f"{time}{name}{kind}{copy}"]
    if time:
        patterns.append(rf"[-\d]{{16}}{name}{kind}( ?\(\d+\))?")
    elif not copy and not file.beside(rf"votes{TABLE}"):
        patterns.append(kind)
    return next(filter(None, (file.beside(each + TABLE, last=True) for each in patterns)), None)


def _add_statements(parsed: ParsedRatings, file: File, source: Source) -> None:
    comments = _as_exported(read_beside(file, source))
    ids = _ids(comments, "comment-id")
    if parsed.items.among(ids.tolist()).mean() < 0.5:
        parsed.left_out.append(f"the statements in {file.name}, which are another conversation's")
        return
    parsed.titles, _ = attribute(ids, comments["comment-body"])
    parsed.understood["Titles"] = f"from {file.name}"
    moderated = read_values(comments.columns[column := comments.index("moderated")]).numbers
    for row in np.flatnonzero(np.isinf(moderated)).tolist():
        raise comments.fault(row, column, "is not a moderator's verdict; write 1, -1 or 0")
    rejected = parsed.items.among(ids.at(moderated == -1).tolist())
    parsed.drop(rejected, "votes on statements that the moderator rejected: {}")
    if not source.unapproved:
        # Under strict moderation Polis shows such a statement to nobody, so its author votes alone.
        voter = np.zeros(len(parsed.items.texts), int)
        voter[parsed.items.codes] = parsed.users.codes
        others = np.bincount(parsed.items.codes, parsed.users.codes != voter[parsed.items.codes])
        unseen = (
            parsed.items.among(ids.at(moderated == 0).tolist()) & (others == 0)[parsed.items.codes]
        )
        count = len(np.unique(parsed.items.codes[unseen]))
        parsed.drop(
            unseen, f"statements that were never approved or shown (see --unapproved): {count:,}"
        )
    # Only the published conversations are under their publisher's licence.
    checksum = hashlib.sha256(file.read()).hexdigest()
    for known in CONVERSATIONS.values():
        if checksum == known.files["comments.csv"].checksum:
            parsed.credit = known.credit


def _add_groups(parsed: ParsedRatings, beside: File | None, source: Source) -> None:
    """Polis's own opinion groups, which only its table of participants has."""
    people = read_beside(beside, source) if beside and parsed.table.has("vote") else parsed.table
    if people.has("participant", "group-id"):
        parsed.groups, _ = attribute(_ids(people, "participant"), _ids(people, "group-id"))
    if name := source.user_camp_column:
        if not (beside or people.has("participant") or people.has(name)):
            raise ParisError(
                f"--user-camp-column needs participants-votes.csv beside {people.name}."
            )
        column = people.heading(column_named(people, "--user-camp-column", name))
        ids = _ids(people, "participant" if people.has("participant") else "voter-id")
        parsed.user_camps, _ = attribute(ids, _ids(people, column))
