"""Polis conversations: statements, and who agreed, disagreed or passed."""

import hashlib
import re

import numpy as np
import pyarrow as pa

from paris_tui.engine.scale import HIGH, LOW
from paris_tui.worlds.catalogue import CONVERSATIONS
from paris_tui.worlds.files import TABLE
from paris_tui.worlds.layouts.columns import column_named
from paris_tui.worlds.layouts.parsed import ParsedRatings, gather
from paris_tui.worlds.layouts.scales import VOTES
from paris_tui.worlds.layouts.values import NUMBER, Values, read_values
from paris_tui.worlds.tables import read_beside
from paris_tui.worlds.tables.table import Table, coded
from paris_tui.worlds.vocabulary import key

FORMAT, OPTIONS = "Polis", ("user_camp_column", "answers")
HEADERS = [("comment-id", "voter-id", "vote"), ("participant", "n-votes"), ("pid", "tid", "vote")]
# What its database calls the export's columns
_DATABASE = {"pid": "voter-id", "tid": "comment-id", "txt": "comment-body", "mod": "moderated"}
_DATABASE |= {"created": "timestamp", "modified": "timestamp"}
# A browser saves 2026-11-11-1709-CONVERSATION-votes.csv, and then "votes (1).csv".
_SAVED = r"(?i)(\d{4}-\d\d-\d\d-\d{4}-)?(.*?)(?:(?:participants?-)?votes)?( ?\(\d+\))?\."


def read(table: Table) -> ParsedRatings:
    if table.has("n-important") and not table.has("n-agree"):
        raise table.error("holds Polis's importance flags, not votes; give its votes.csv")
    agree = _agreement(table)
    if _as_exported(table).has("vote"):
        votes = _signs(table, [table.index("vote")])
        ids = {"user": table["voter-id"].whole(), "item": table["comment-id"].whole()}
    else:
        ids = {"user": table["participant"].whole(), "item": coded(pa.array(table.header)).whole()}
        votes = _signs(table, np.flatnonzero(ids["item"].matching(r"^\d+$")).tolist())
    ratings = np.select([votes.numbers == agree, votes.numbers == -agree], [HIGH, LOW], np.nan)
    layout = f"Polis's votes, where {agree} agrees, from {table.name}"
    parsed = gather(votes, ids, (ratings, VOTES), layout, "" if table.has("vote") else "item")
    parsed.roles = {"time": table.index("timestamp")} if table.has("timestamp") else {}
    if comments := _sibling(table, "comments"):
        _add_statements(parsed, _as_exported(comments))
    else:
        table.left_out.append("the statements' text and moderation, as its comments.csv is absent")
    _add_groups(parsed, (table.has("vote") and _sibling(table, "participants?-votes")) or table)
    return parsed


def _agreement(table: Table) -> int:
    """The vote that agrees: 1 in an export, and -1 in Polis's database."""
    signs = {"-1,1": 1, "1,-1": -1}
    if table.has("zid") and len(table["zid"].distinct()) > 1:
        raise table.error("holds several conversations; keep the rows of one zid")
    if given := signs.get(",".join(table.source.listed("answers"))):
        return given
    if table.source.answers or (table.has("pid", "tid") and not table.has("zid")):
        readings = {f"{sign} agrees": {"answers": answers} for answers, sign in signs.items()}
        raise table.error("may be Polis's export, where 1 agrees, or its database", readings)
    return -1 if table.has("pid", "tid") else 1


def _as_exported(table: Table) -> Table:
    table.header = [_DATABASE.get(key(heading), heading) for heading in table.header]
    return table


def _signs(table: Table, columns: list[int]) -> Values:
    """Votes and moderators' verdicts alike."""
    values = read_values(table, columns, plain=True).rated()
    wrong = ~np.isin(values.numbers, (-1, 0, 1)) | (values.kinds != NUMBER)
    values.ask(wrong, "is not a Polis vote or verdict; write 1, -1 or 0")
    return values


def _sibling(votes: Table, kind: str) -> Table | None:
    """Of the same conversation and the same download, or else its latest."""
    if not (votes.file and (saved := re.match(_SAVED, votes.name))):
        return None
    time, name, copy = (re.escape(part or "") for part in saved.groups())
    patterns = [f"{time}{name}{kind}{copy}"]
    if time:
        patterns.append(rf"[-\d]{{16}}{name}{kind}( ?\(\d+\))?")
    elif not copy and not votes.file.beside(rf"votes{TABLE}"):
        patterns.append(kind)
    return next(filter(None, (read_beside(votes, n + TABLE, last=True) for n in patterns)), None)


def _add_statements(parsed: ParsedRatings, comments: Table) -> None:
    ids = comments["comment-id"].whole()
    titles = dict.fromkeys(ids.distinct(), "") | ids.described(comments["comment-body"])
    if not parsed.take_titles(titles, comments.name):
        return
    verdicts = _signs(comments, [comments.index("moderated")])
    rejected, waiting = (ids.at(verdicts.rows[verdicts.numbers == n]).tolist() for n in (-1, 0))
    parsed.drop(parsed.items.among(rejected), "on statements that the moderator rejected")
    if not parsed.table.source.unapproved:
        # Under strict moderation Polis shows such a statement to nobody, so its author votes alone.
        users, items, voter = parsed.users.codes, parsed.items, np.zeros(len(parsed.items.texts))
        voter[items.codes] = users
        alone = np.bincount(items.codes, users != voter[items.codes]) == 0
        why = "on statements that were never approved or shown (see --unapproved)"
        parsed.drop(items.among(waiting) & alone[items.codes], why)
    # Only the published conversations are under their publisher's licence.
    checksum = hashlib.sha256(comments.file.read() if comments.file else b"").hexdigest()
    known = {each.files["comments.csv"].checksum: each.credit for each in CONVERSATIONS.values()}
    parsed.credit = known.get(checksum, "")


def _add_groups(parsed: ParsedRatings, people: Table) -> None:
    """Polis's own opinion groups, which only its table of participants has."""
    ids = people["participant" if people.has("participant") else "voter-id"].whole()
    if people.has("group-id"):
        parsed.groups = ids.described(people["group-id"].whole())
    if name := parsed.table.source.user_camp_column:
        if not (people.has("participant") or people.has(name)):
            raise people.error("needs participants-votes.csv beside it for --user-camp-column")
        column = column_named(people, "--user-camp-column", name)
        parsed.user_camps = ids.described(people[column].whole())
