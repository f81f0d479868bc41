"""What people call their columns, and what they write for a rating."""

import math
import re
import unicodedata
from functools import lru_cache

from paris_tui.worlds.answers import ANSWERS

CORE = ("user", "item", "rating")

_USERS = (
    "voter participant respondent rater reviewer customer member person student pupil reader "
    "subject"
)
_ITEMS = (
    "movie film book product song track artist article news story post video game anime joke "
    "recipe business restaurant place statement comment question proposal bill show"
)


def _with_ids(nouns: str) -> str:
    return " ".join(f"{noun}id" for noun in nouns.split())


# For each role, groups of names from the surest to the least sure.
_NAMES = {
    "user": ("userid uid", "user", _with_ids(_USERS), f"{_USERS} username", "name", "yourname"),
    "item": ("itemid iid", "item", f"{_with_ids(_ITEMS)} isbn asin", _ITEMS, "title"),
    "rating": (
        "rating ratings",
        "score stars vote rate userrating bookrating movierating starrating overall",
        "value grade like liked response answer preference opinion",
    ),
    "time": ("timestamp", "time datetime date ts ratedat createdat unixreviewtime"),
    "title": (
        "title itemtitle movietitle booktitle headline",
        "itemname moviename productname",
        "item movie film book product song article statement question",
    ),
    "user_camp": ("usercamp userside userparty", "camp", "party side"),
    "item_camp": ("itemcamp itemside itemparty",),
}
_RANKS: dict[str, dict[str, int]] = {}
for _role, _groups in _NAMES.items():
    for _rank, _group in enumerate(_groups):
        for _name in _group.split():
            _RANKS.setdefault(_name, {})[_role] = _rank

_FILLER = (
    "class|group|my|our|overall|grand|of|all|per|(rating|score|vote|mark|point|film|item|user)s?"
)
_STATISTIC = (
    "(sub)?totals?|sum|averages?|avg|mean|median|count|number of|highest|lowest|maximum|minimum|"
    r"st(an)?d(ard)?\W*dev(iation)?|stdev|variance|(max|min)\W+(rating|score|mark)"
)
# Whole headings only: Total Recall and Mean Girls are films. Arrow and Python both read this.
SUMMARY = (
    rf"(?i)^(({_FILLER})[ _]?|\d[a-z\d]*[ _])*({_STATISTIC})([ _]?({_FILLER}))*[ .:]*(\([^()]*\))?$"
)
_FACTS = "age|gender|sex|year|class|group|grade"
_NEVER_RATED = re.compile(
    r"(user|item|response|respondent|collector|submission)?id|user|item|unnamed0|timestamp|"
    r"(user|item)?camp|(user|item)(side|party)|zip(code)?|email(address)?|(first|last|full|sur)name|"
    rf"(whatis)?your({_FACTS}|name|email)(group|ofstudy|address)?|"
    rf"howoldareyou|(what|which)({_FACTS})(group)?areyou(in)?|yearof(study|birth)|(age|year)group|"
    r"i(agree|wish|amwilling|amhappy)to(takepart|participate).*|prolificpid|"
    r"informedconsent|(doyou|i)(give)?(my|your)?consent.*|anythingelse.*|"
    r"((doyouhave)?any(other|further|additional)?|other|further|additional)(comments|feedback)"
)
_SELDOM_RATED = re.compile(
    rf"{_FACTS}|party|side|consent|time|date|wave|finished|lastpage|"
    + _with_ids(f"{_USERS} {_ITEMS}").replace(" ", "|")
)

NO_RATING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-", "–", "—", "?", "."}
NO_RATING |= {"#null!", "pass", "skip", "abstain", "absent"}
NO_RATING |= {"don't know", "not applicable", "no opinion", "prefer not to say"}
NO_RATING |= {"abstention", "abstained", "did not vote", "not voting", "excused"}
NO_RATING |= {"dont know", "do not know", "i don't know", "no answer", "prefer not to answer"}
TIME = re.compile(r"\d{9,}(\.\d*)?$|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
_STEP, _LABEL = r"(?P<step>[-+]?\d\d?)", r"(?P<label>[^\W\d][^\d()]{0,40}?)"
_LABELLED = (
    re.compile(rf"{_STEP}(\s*[-–—=:.()]\s*|\s+(?=stars?$)){_LABEL}\)?"),
    re.compile(rf"{_LABEL}\s*\({_STEP}\)"),
)


@lru_cache(4096)
def key(name: str) -> str:
    """One spelling for `User-ID`, `userId`, `user id (text)` and RecBole's `user_id:token`."""
    return re.sub(r":(token|float)\w*$|\s\([^()]*\)$|[\W_]", "", name.casefold())


def roles_of(name: str) -> dict[str, int]:
    """The roles that a column of this name can have, each with its rank: 0 is the surest."""
    return _RANKS.get(key(name), {})


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("−", "-").replace("’", "'")


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    try:
        value = float(folded(text).replace(",", ".").replace("_", "?"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def labelled(text: str) -> tuple[float | None, str]:
    """The number and the words in folded text such as `4`, `agree` or `4 - agree`."""
    if (value := number(text)) is not None:
        return value, ""
    for form in _LABELLED:
        if found := form.fullmatch(text):
            return float(found["step"]), found["label"]
    return None, " ".join(text.replace("_", " ").split()).removesuffix(".") or text


def is_rating(text: str) -> bool:
    """Whether a cell holds what a column of ratings might, other than a blank."""
    value, label = labelled(folded(text))
    return bool(text) and (value is not None or label in ANSWERS or label in NO_RATING)


def is_summary(text: str) -> bool:
    return len(text) < 60 and bool(re.match(SUMMARY, text))


def never_rated(heading: str) -> bool:
    """An id, a time, a statistic, or a survey's question about the person who answers it."""
    asked = key(heading.removesuffix(" - Selected Choice"))  # as Qualtrics ends a question
    marked = heading.startswith(("Points - ", "Feedback - ", "filter_$"))  # by a quiz, or by SPSS
    return marked or bool(_NEVER_RATED.fullmatch(asked)) or is_summary(heading)


def is_private(heading: str, in_form: bool) -> bool:
    """Telephone numbers always are, and names where people gave them to a form."""
    return bool(re.search("name|phone|mobile" if in_form else "phone|mobile", key(heading)))


def seldom_rated(heading: str) -> bool:
    """A word such as Party, Gender or Voter ID, which can also be a film or a topic."""
    return bool(_SELDOM_RATED.fullmatch(key(heading)))
