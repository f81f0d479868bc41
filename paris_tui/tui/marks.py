"""A camp's mark, in its ink."""

import re

from paris_tui.camps import CAMPS
from paris_tui.tui.lines import Line, Span, wrapped
from paris_tui.views.words import colour
from paris_tui.views.world import WorldView

_NO_BREAK = "\N{NO-BREAK SPACE}"


def glyph(camp: int, after: str = " ") -> Span:
    return Span(CAMPS[camp].glyph + after, colour(camp))


def camp_name(camp: int) -> Span:
    return glyph(camp, f" {colour(camp)}")


def sentences(text: str, width: int, world: WorldView, ink: str = "") -> list[Line]:
    """Wrapped, with each camp's label in one piece and in its own ink."""
    inks = {}
    for camp in world.camps:
        label = world.label_of(camp)
        text = text.replace(label, label.replace(" ", _NO_BREAK))
        inks[label.replace(" ", _NO_BREAK)] = f"{colour(camp)} strong"
    labels = re.compile(f"({'|'.join(map(re.escape, inks)) or '$^'})")
    return [
        [Span(piece.replace(_NO_BREAK, " "), inks.get(piece, ink)) for piece in labels.split(line)]
        for line in (wrapped(text, width) if text else ())
    ]
