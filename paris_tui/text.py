"""How things are written, in the app and on the command line alike."""

import re

# Control characters can drive a terminal, and direction overrides can reorder a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

BARS = " ▁▂▃▄▅▆▇█"

# Where the list separator is a semicolon, Excel starts a new cell at one even inside our quotes.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")


def plain(text: str) -> str:
    """One line with no control characters. Markup is left alone: never parse the result."""
    return _CONTROLS.sub("", " ".join(text.split()))


def as_text(text: str) -> str:
    """One line, with an apostrophe before whatever a spreadsheet would run."""
    text = plain(text)
    return text if _NEGATIVE.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def counted(count: int, noun: str) -> str:
    """'1 rating', '2,500 ratings'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
