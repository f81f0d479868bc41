"""What a heading in a matrix says about whether ratings stand under it."""

import re

from paris_tui.worlds.vocabulary import key, roles_of

_FILLER = "class|group|my|our|overall|grand|of|all|per|(rating|score|vote|mark|film|item|user)s?"
_STATISTIC = (
    "(sub)?totals?|sum|averages?|avg|mean|median|count|number of|highest|lowest|maximum|minimum|"
    r"st(an)?d(ard)?\W*dev(iation)?|stdev|variance|(max|min)\W+(rating|score|mark)"
)
# Whole headings only: Total Recall and Mean Girls are films. Arrow and Python both read this.
SUMMARY = (
    rf"(?i)^(({_FILLER})[ _]?|\d[a-z\d]*[ _])*({_STATISTIC})([ _]?({_FILLER}))*[ .:]*(\([^()]*\))?$"
)

_FACTS = "age|gender|sex|year|class|group|grade"
_NEVER = re.compile(
    r"id|unnamed0|timestamp|(user|item)?camp|(user|item)(side|party)|zip(code)?|email(address)?|"
    rf"(first|last|full|sur)name|(whatis)?your({_FACTS}|name|email)(group|ofstudy|address)?|"
    rf"howoldareyou|(what|which)({_FACTS})(group)?areyou(in)?|yearof(study|birth)|(age|year)group|"
    r"(informed)?consent|(doyou|i)(give)?(my|your)?consent.*|"
    r"(doyouhave)?(any)?(other|further|additional)?(comments|feedback)"
)


def is_summary(text: str) -> bool:
    return len(text) < 60 and bool(re.match(SUMMARY, text))


def never_rated(heading: str) -> bool:
    """An id, a time, a statistic, or a survey's question about the person who answers it."""
    name = key(heading)
    sure = bool(roles_of(name)) and name.endswith(("id", "user", "item"))
    return sure or bool(_NEVER.fullmatch(name)) or is_summary(heading)


def about_row(heading: str) -> bool:
    """Those, and words such as Party or Gender, which can also be a film or a topic."""
    roles = roles_of(heading).keys() - {"rating"}
    return never_rated(heading) or bool(roles or re.fullmatch(_FACTS, key(heading)))
