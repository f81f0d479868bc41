"""A camp's mark, in its ink."""

from paris_tui.camps import CAMPS
from paris_tui.tui.lines import Span
from paris_tui.views.words import colour


def glyph(camp: int, after: str = " ") -> Span:
    return Span(CAMPS[camp].glyph + after, colour(camp))


def camp_name(camp: int) -> Span:
    return glyph(camp, f" {colour(camp)}")
