"""Qualtrics exports: a matrix under two or three header rows, beside the survey's own records."""

import re

import numpy as np
import pyarrow.compute as pc

from paris_tui.worlds.layouts.columns import named_columns, named_roles
from paris_tui.worlds.tables.table import TOP, Table, as_text
from paris_tui.worlds.vocabulary import is_rating, key

# Its first row and its ImportIds are the same in every language.
_RECORD = re.compile(
    r"^((Start|End|Recorded)Date|Status|IPAddress|Progress|Duration.*|Finished|Recipient\w+|"
    r"ExternalReference|Location(Lat|Long)itude|DistributionChannel|UserLanguage|SC\d+|"
    r"Q_(Recaptcha|Relevant|Total|Ballot|Duplicate)\w+)$|"
    r"[_ ](?-i:DO)(_|\b)|[_ ]((First|Last).Click|Page.Submit|Click.Count|NPS_GROUP)",
    re.IGNORECASE,
)
_TRIALS = ["1", "2", "9", "17", "Survey Preview", "Survey Test", "preview", "test"]


def unwrap(table: Table) -> bool:
    """Whether it is an export. Any table loses a row of questions under a header of codes."""
    top = {n: row for n, row in enumerate(table.top(6, TOP)) if any(row)}
    depths = [n + 1 for n in [*top][:2] if "ImportId" in top[n][0]]
    depth = min(depths, default=min(top) + 1 if top and _are_questions([*top.values()]) else 0)
    if not (table.header and (depth or table.has("StartDate", "ResponseId"))):
        return False
    rows = [*filter(any, table.top(depth))]
    imports = rows.pop() if depths else []
    table.questions = dict(enumerate(rows[0])) if rows else {}
    table.skip(depth)
    if len(table) and not (imports or table.has("ResponseId")):
        table.left_out.append(f"row {table.first_row - 1}, which gives the columns' titles")
        return False
    marks = (table[name] for name in ("Status", "DistributionChannel") if table.has(name))
    trials = np.any([each.among(_TRIALS) for each in marks], axis=0)
    if count := int(np.sum(trials)):
        table.columns = [pc.if_else(trials, "", as_text(cells)) for cells in table.columns]
        table.left_out.append(f"previews and test responses: {count:,}")
    if count == len(table):
        raise table.error("has no responses, apart from any previews and tests")
    kept = {*named_roles(table).values(), *named_columns(table, "item_columns")}
    kept |= {n for n in table.in_use() if key(table.heading(n)) == "responseid"}
    # What a survey's flow or link adds, such as a condition, has no question's id.
    found = {n for n, code in enumerate(imports) if "QID" not in code}
    found = found if len(found) < len(imports) else set()
    found |= {n for row in (table.header, imports) for n, t in enumerate(row) if _RECORD.search(t)}
    table.ignore(sorted(found - kept), "Qualtrics's records of each response")
    return True


def _are_questions(top: list[list[str]]) -> bool:
    """Whether the first of these rows is different texts, with several ratings under them."""
    texts = [cell for cell in top[0] if cell]
    worded = not any(map(is_rating, texts)) and 4 * len({*texts}) > 3 * len(top[0])
    named = "responseid" in map(key, texts)
    return named or (worded and any(sum(map(is_rating, row)) > 2 for row in top[1:]))
