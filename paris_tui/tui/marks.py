"""A camp's mark, in its ink."""

import re

from paris_tui.camps import CAMPS
from paris_tui.tui.lines import Line, Span
from paris_tui.views.words import colour
from paris_tui.views.world import WorldView


def glyph(camp: int, after: str = " ") -> Span:
    return Span(CAMPS[camp].glyph + after, colour(camp))


def camp_name(camp: int) -> Span:
    return glyph(camp, f" {colour(camp)}")


def with_camps(text: str, world: WorldView, ink: str = "") -> Line:
    """A sentence in which each camp's label has its own ink."""
    inks = {world.label_of(camp): f"{colour(camp)} strong" for camp in world.camps}
    pieces = re.split(f"({'|'.join(map(re.escape, inks))})", text) if inks else [text]
    return [Span(piece, inks.get(piece, ink)) for piece in pieces]
