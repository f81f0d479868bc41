"""The English words that surveys and assemblies use for a rating."""

from typing import NamedTuple

YES_NO, NEUTRAL = "yes or no", "neutral"
# Added to a step that marks a scale as starting from nothing ("not at all helpful") or as lopsided
# ("poor, fair, good, very good, excellent"). On such a scale only the order counts.
ORDINAL = -10.0


class Answer(NamedTuple):
    scale: str  # a name for the words that go together
    step: float  # above 0 is for, and a plain "agree" is 1


_SIDES = {  # the words for, and the words against
    "agreement": ("agree", "disagree"),
    "support": ("support|supportive|favor|favour|in favor|in favour|for", "oppose|opposed|against"),
    "approval": ("approve", "disapprove"),
    "liking": ("like", "dislike"),
    "favourability": ("favorable|favourable|positive", "unfavorable|unfavourable|negative"),
    "satisfaction": ("satisfied", "dissatisfied|unsatisfied"),
    "helpfulness": ("helpful|useful", "unhelpful|useless"),
    "importance": ("important", "unimportant"),
    "likelihood": ("likely", "unlikely"),
    "quality": ("good", "bad"),
}
_STRENGTHS = {
    "slightly|a little|mildly": 0.4,
    "somewhat|tend to": 0.5,
    "moderately|mostly|fairly|rather|quite": 0.7,
    "": 1.0,
    "very": 1.5,
    "strongly|completely|totally|a lot|a great deal|very much": 2.0,
    "extremely|very strongly": 2.5,
}
_NEGATIONS = {"not at all": -2, "not|do not": -1, "not very|not too|not so": -0.5}
_OTHERS = {
    "yes|y|true|up|yea|aye": Answer(YES_NO, 1),
    "no|n|false|down|nay": Answer(YES_NO, -1),
    "neutral|undecided|neither": Answer(NEUTRAL, 0),
    "very poor": Answer("quality", ORDINAL - 1.5),
    "poor": Answer("quality", ORDINAL - 1),
    "fair|average": Answer("quality", 0),
    "excellent": Answer("quality", 2.5),
}


def _answers() -> dict[str, Answer]:
    found = {word: answer for words, answer in _OTHERS.items() for word in words.split("|")}
    for scale, sides in _SIDES.items():
        pros, cons = (side.split("|") for side in sides)
        graded = [(pros, adverbs, ORDINAL + step) for adverbs, step in _NEGATIONS.items()]
        for adverbs, strength in _STRENGTHS.items():
            graded += [(pros, adverbs, strength), (cons, adverbs, -strength)]
        for words, adverbs, step in graded:
            for word in words:
                for adverb in adverbs.split("|"):
                    for wording in (f"{adverb} {word}", f"{word} {adverb}"):
                        found[wording.strip()] = Answer(scale, step)
        for pro in pros:
            for con in cons:
                for pair in (f"{pro} nor {con}", f"{pro} or {con}", f"{con} nor {pro}"):
                    found[f"neither {pair}"] = Answer(NEUTRAL, 0)
    return found


ANSWERS = _answers()
