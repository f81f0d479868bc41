"""Qualtrics exports: a matrix under two or three header rows, beside the survey's own records."""

import re

import numpy as np
import pyarrow.compute as pc

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.layouts.columns import named_columns, named_roles
from paris_tui.worlds.tables.table import Table, as_text
from paris_tui.worlds.vocabulary import key

# Its first row and its ImportIds are the same in every language.
_RECORD = re.compile(
    r"^((Start|End|Recorded)Date|Status|IPAddress|Progress|Duration.*|Finished|Recipient\w+|"
    r"ExternalReference|Location(Lat|Long)itude|DistributionChannel|UserLanguage|SC\d+|"
    r"Q_(Recaptcha|Relevant|Total|Ballot|Duplicate)\w+)$|"
    r"(?-i:_DO)(_|\b)|_((First|Last).Click|Page.Submit|Click.Count|NPS_GROUP)",
    re.IGNORECASE,
)
_TRIALS = {
    "Status": ["1", "2", "9", "17", "Survey Preview", "Survey Test"],
    "DistributionChannel": ["preview", "test"],
}


def unwrap(table: Table, source: Source) -> bool:
    """Leave an export as a plain matrix. Any other table is untouched, and gives False."""
    if not (table.has("ResponseId") or "ImportId" in table.cell(min(1, len(table) - 1), 0)):
        return False
    top = table.top(2)
    imports = next((row for row in top if "ImportId" in row[0]), None)
    dated = table.has("StartDate") and table.has("ResponseId")
    undated = dated and not top[0][table.index("StartDate")][:1].isdigit()
    worded = top[0] is not imports and bool(imports or undated or "responseid" in map(key, top[0]))
    if not (imports or dated or worded):
        return False
    table.questions = dict(enumerate(top[0])) if worded else {}
    table.skip(worded + bool(imports))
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
    codes = imports if imports and "QID" in "".join(imports) else ["QID"] * len(table.columns)
    found = {n for n, code in enumerate(codes) if "QID" not in code or _RECORD.search(code)}
    found |= {n for n in table.in_use() if _RECORD.search(table.heading(n))}
    records = sorted(found - kept)
    if records:
        table.ignored.update(records)
        table.left_out.append(f"Qualtrics's records of each response: {table.headings(records)}")
    return True
