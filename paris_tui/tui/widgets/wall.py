"""The reveal's wall: every list side by side, each place a tile in its camp's colour."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import set_cell_size

from paris_tui.camps import CAMPS
from paris_tui.tui.lines import Line, Span, clipped, fitted, wrapped
from paris_tui.views.reveal import PastList, Place, by_origin, captions
from paris_tui.views.words import colour

NARROWEST, WIDEST = 3, 22  # columns of a list, with the space after it
TITLED = 13  # columns from which a tile shows its title
BETWEEN_ORIGINS = 2
_ANSWERS = {"liked": "yes", "disliked": "no", "passed": "pass", "": ""}


def wall(lists: Sequence[PastList], width: int, places: int, tall: int, unlit: int) -> list[Line]:
    """The latest lists that fit, under captions that say who chose them.

    A tile is up to `tall` rows high, and the last `unlit` lists have no colour yet.
    """

    def room() -> int:
        return width + 1 - BETWEEN_ORIGINS * (len(by_origin(lists)) - 1)

    while room() < NARROWEST * len(lists):
        lists = lists[1:]
    size = min(room() // max(len(lists), 1), WIDEST)
    tall = tall if size >= TITLED else min(tall, 2)
    lines: list[Line] = [[] for _ in range(1 + places * tall)]
    to_come, blank = len(lists), [Span(" " * (size - 1))]
    for origin, run in by_origin(lists):
        lines[0] += [*_caption(captions(origin, len(run)), size * len(run) - 1), Span(" ")]
        for each in run:
            tiles = (
                _tile(place, size - 1, tall, to_come > unlit) for place in each.places[:places]
            )
            cells = [row for tile in tiles for row in tile]
            for line, cell in zip_longest(lines[1:], cells, fillvalue=blank):
                line += [*cell, Span(" ")]
            to_come -= 1
        for line in lines:
            line.append(Span(" " * BETWEEN_ORIGINS))
    return lines


def _caption(wordings: Sequence[str], width: int) -> Line:
    said = next((each for each in wordings if len(each) <= width), wordings[-1])
    return fitted([Span(said + " " * (len(said) < width), "muted")], width, fill="─")


def _tile(place: Place, width: int, height: int, lit: bool) -> list[Line]:
    """One place of a list. In a tall one, the last row is half blank, to part it from the next."""
    ink = colour(place.camp) if lit and place.camp else "frame"
    mark, answer = CAMPS[place.camp].glyph, _ANSWERS[place.answer]
    if width >= TITLED - 1 and height > 2:
        title = wrapped(place.title[: 4 * width], width - 2)
        texts = [f"{mark} {answer.upper()}", *title]
        if len(texts) > height - 1:
            texts[height - 2] = clipped(texts[height - 2] + "…", width - 2)
    elif width > 5:
        texts = [mark + answer.rjust(min(len(answer) + 1, width - 2))]
    else:
        texts = [mark + answer[:1]]
    body = max(height - 1, 1)
    indent, rows = " " * (width > 3), []
    for text in [*texts, *[""] * body][:body]:
        rows.append([Span(set_cell_size(indent + text, width), f"{ink} marked")])
    return rows + [[Span("▀" * width, ink)]] * (height - body)
