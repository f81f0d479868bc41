"""Qualtrics exports: a matrix under two or three header rows, beside the survey's own records."""

import re

import numpy as np
import pyarrow.compute as pc

from paris_tui.errors import ParisError
from paris_tui.settings import Source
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
_TRIALS = {
    "Status": ["1", "2", "9", "17", "Survey Preview", "Survey Test"],
    "DistributionChannel": ["preview", "test"],
}


def unwrap(table: Table, source: Source) -> bool:
    """Leave an export as a plain matrix. Any other table gives False, and loses only its
    row of questions, if it has one under a header of codes.
    """
    top = Table(table.name, None, table.columns[:TOP], typed=table.typed).top(6)
    filled = [n for n, row in enumerate(top) if any(row)]
    extra = [n for n in filled[:2] if "ImportId" in top[n][0]]
    extra = extra or filled[: bool(filled) and _are_questions([top[n] for n in filled])]
    if not (table.header and (extra or table.has("StartDate", "ResponseId"))):
        return False
    rows = [*filter(any, table.top(extra[0] + 1))] if extra else []
    imports = rows.pop() if rows and "ImportId" in rows[-1][0] else []
    table.questions = dict(enumerate(rows[0])) if rows else {}
    table.skip(extra[0] + 1 if extra else 0)
    if len(table) and not (imports or table.has("ResponseId")):
        table.left_out.append(f"row {table.first_row - 1}, which gives the columns' titles")
        return False
    trials = np.zeros(len(table), bool)
    for name in filter(table.has, _TRIALS):
        trials |= table[name].among(_TRIALS[name])
    if count := int(np.sum(trials)):
        table.columns = [pc.if_else(trials, "", as_text(cells)) for cells in table.columns]
        table.left_out.append(f"previews and test responses: {count:,}")
    if count == len(table):
        raise ParisError(f"{table.name} has no responses, apart from any previews and tests.")
    kept = {*named_roles(table, source).values(), *named_columns(table, source, "item_columns")}
    kept |= {n for n in table.in_use() if key(table.heading(n)) == "responseid"}
    # What a survey's flow or link adds, such as a condition, has no question's id.
    found = {n for n, code in enumerate(imports) if "QID" not in code}
    found = found if len(found) < len(imports) else set()
    names = (*enumerate(table.header), *enumerate(imports))
    found |= {n for n, name in names if _RECORD.search(name)}
    records = sorted(found - kept)
    if records:
        table.ignored.update(records)
        table.left_out.append(f"Qualtrics's records of each response: {table.headings(records)}")
    return True


def _are_questions(top: list[list[str]]) -> bool:
    """Whether the first of these rows is different texts, with several ratings under them."""
    texts = [cell for cell in top[0] if cell]
    worded = not any(map(is_rating, texts)) and 4 * len({*texts}) > 3 * len(top[0])
    named = "responseid" in map(key, texts)
    return named or (worded and any(sum(map(is_rating, row)) > 2 for row in top[1:]))
