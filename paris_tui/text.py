"""How things are written, in the app and on the command line alike."""

import re

# Control characters can drive a terminal, and direction overrides can reorder a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

BARS = " ▁▂▃▄▅▆▇█"


def plain(text: str) -> str:
    """One line with no control characters. Markup is left alone: never parse the result."""
    return _CONTROLS.sub("", " ".join(text.split()))


def counted(count: int, noun: str) -> str:
    """'1 rating', '2,500 ratings'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
