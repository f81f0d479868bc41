"""Polis conversations: statements, and who agreed, disagreed or passed."""

import hashlib
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.scale import HIGH, LOW
from paris_tui.worlds.catalogue import CONVERSATIONS
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.matrix import melt
from paris_tui.worlds.layouts.parsed import VOTES, ParsedRatings
from paris_tui.worlds.layouts.values import read_values
from paris_tui.worlds.tables import read_table
from paris_tui.worlds.tables.table import CodedColumn, Table, coded

FORMAT = "Polis"


def recognises(table: Table) -> bool:
    return table.has("comment-id", "voter-id", "vote") or table.has("participant", "n-votes")


def read(table: Table, file: File | None) -> ParsedRatings:
    if table.has("vote"):
        rows, cells = np.arange(len(table)), table.columns[table.index("vote")]
        columns = np.full(len(table), table.index("vote"))
        users, items = _ids(table, "voter-id"), _ids(table, "comment-id")
    else:
        header = table.header or []
        rows, columns, cells = melt(table, [n for n, name in enumerate(header) if name.isdecimal()])
        users, items = _ids(table, "participant").at(rows), coded(pa.array(header)).at(columns)
    votes, worded = read_values(cells)
    cast = ~np.isnan(votes)
    for at in np.flatnonzero(cast & (~np.isin(votes, (-1, 0, 1)) | worded))[:1]:
        raise table.fault(rows[at], columns[at], "is not a Polis vote; write 1, -1 or 0")
    for at in np.flatnonzero(cast & (users.among([""]) | items.among([""])))[:1]:
        raise table.fault(rows[at], columns[at], "lacks its voter or statement; remove the row")
    parsed = ParsedRatings(
        table=table,
        rows=rows[cast],
        users=users.at(cast),
        items=items.at(cast),
        ratings=np.select([votes > 0, votes < 0], [HIGH, LOW], np.nan)[cast],
        scale=VOTES,
        time=table.index("timestamp") if table.has("timestamp") else None,
        understood={"Layout": f"a Polis export, from {table.name}"},
    )
    prefix = re.escape(re.sub(r"(?i)(participants?-)?votes\..*", "", table.name))
    if file and (comments := file.beside(rf"({prefix})?comments{TABLE}")):
        _add_statements(parsed, comments)
    else:
        table.left_out.append("the statements' text and moderation, as there is no comments.csv")
    return parsed


def _ids(table: Table, name: str) -> CodedColumn:
    """Polis's ids are numbers, which a round trip through pandas can turn into 7.0."""
    written = table[name]
    return coded(pc.replace_substring_regex(written.texts, r"\.0+$", "")).at(written.codes)


def _add_statements(parsed: ParsedRatings, file: File) -> None:
    comments = read_table(file)
    ids = _ids(comments, "comment-id")
    parsed.titles = dict(zip(ids.tolist(), comments["comment-body"].tolist(), strict=True))
    parsed.understood["Titles"] = f"from {file.name}"
    moderated = read_values(comments.columns[column := comments.index("moderated")]).numbers
    for row in np.flatnonzero(np.isinf(moderated)).tolist():
        raise comments.fault(row, column, "is not a moderator's verdict; write 1, -1 or 0")
    rejected = parsed.items.among(ids.at(moderated == -1).tolist())
    parsed.drop(rejected, "votes on statements that the moderator rejected: {}")
    # Only the published conversations are under their publisher's licence.
    checksum = hashlib.sha256(file.read()).hexdigest()
    for known in CONVERSATIONS.values():
        if checksum == known.files["comments.csv"].checksum:
            parsed.credit = known.credit
