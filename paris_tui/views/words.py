"""How camps, ratings and shares are written."""

import math

from paris_tui.camps import CAMPS
from paris_tui.engine.scale import Scale

A_LEANING = 0.4  # of P(red) − P(blue); a few middling ratings give up to 0.3
_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


def colour(camp: int) -> str:
    return CAMPS[camp].name


def other_colour(camp: int) -> str:
    return colour(-camp)


def spelled(count: int) -> str:
    """To open a sentence."""
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def figure(value: float, scale: Scale) -> str:
    """A rating or a prediction, to about a hundredth of the scale."""
    places = 2 - math.floor(math.log10(2.5 * (scale.high - scale.low)))
    return f"{value:z.{max(places, 0)}f}" if -3 <= places <= 4 else f"{value:.3g}"


def verdict(rating: float, scale: Scale) -> str:
    """A rating as somebody would say it."""
    if scale.votes:
        return "agree" if rating > (scale.low + scale.high) / 2 else "disagree"
    return f"{float(figure(rating, scale)):g}"


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return "–"
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def certainty(opinion: float) -> str:
    """How sure it is that a newcomer is on the side that they lean to."""
    return percent(min((1 + abs(opinion)) / 2, 0.99))


def squared_error(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}" if value < 100 else f"{value:.4g}"
