"""What people call their columns, and what they write for a rating."""

import math
import re
import unicodedata
from functools import lru_cache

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
    "user": ("userid uid", "user", _with_ids(_USERS), f"{_USERS} username", "name"),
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

NO_RATING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-", "–", "—", "?", "."}
NO_RATING |= {"pass", "skip", "abstain", "absent"}
NO_RATING |= {"don't know", "not applicable", "no opinion", "prefer not to say"}
AGAINST, NEUTRAL, FOR = 2.0, 3.0, 4.0  # as three of the five steps of agreement
VOTE_WORDS = {
    **dict.fromkeys(["no", "n", "false", "dislike", "down", "against", "nay"], AGAINST),
    **dict.fromkeys(["yes", "y", "true", "like", "up", "for", "yea"], FOR),
}
_STRENGTHS = {
    "": 1.0,
    **dict.fromkeys(["strongly", "completely", "totally"], 2.0),
    **dict.fromkeys(["somewhat", "slightly", "tend to"], 0.5),
}
WORDS = {
    **VOTE_WORDS,
    **dict.fromkeys(["neutral", "undecided", "neither"], NEUTRAL),
    **dict.fromkeys(["neither agree nor disagree", "neither agree or disagree"], NEUTRAL),
    "neither disagree nor agree": NEUTRAL,
    **{
        wording.strip(): NEUTRAL + sign * strength
        for verb, sign in (("agree", 1), ("disagree", -1))
        for adverb, strength in _STRENGTHS.items()
        for wording in (f"{adverb} {verb}", f"{verb} {adverb}")
    },
}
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
    return None, text


def is_rating(text: str) -> bool:
    """Whether a cell holds what a column of ratings might, other than a blank."""
    value, label = labelled(folded(text))
    return bool(text) and (value is not None or label in WORDS or label in NO_RATING)
