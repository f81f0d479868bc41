"""The two camps. In arrays and files a camp is RED, BLUE, or 0 for neither."""

from typing import Any, NamedTuple

RED, BLUE = 1, -1


class Camp(NamedTuple):
    """It has a glyph as well as a colour, for NO_COLOR and for colour-blind people."""

    name: str
    glyph: str
    colour: str  # on a dark background
    colour_on_light: str
    outline: str  # the glyph, hollow


CAMPS = {
    RED: Camp("red", "▲", "#ff7b72", "#c0262d", "△"),
    BLUE: Camp("blue", "●", "#6cb6ff", "#0b5cc4", "○"),
    0: Camp("neither", "·", "#9a9a9a", "#666666", "×"),
}


def is_opposite(item_camp: Any, user_camp: Any) -> Any:
    """Whether an item is from the other side. It takes numbers, or arrays of them."""
    return item_camp * user_camp < 0
