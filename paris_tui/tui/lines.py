"""Lines of styled text, measured in terminal cells. Nothing here is ever parsed as markup."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

from paris_tui.text import BARS


class Span(NamedTuple):
    text: str
    ink: str = ""  # names of the stylesheet's `ink--` classes, separated by spaces
    action: str = ""  # what a click on it does


Line: TypeAlias = list[Span]

MARGINS = 4  # the columns that a frame takes
# Chinese and Japanese have no spaces: a line may break after any character, but for its stop.
_IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECES = re.compile(f"[{_IDEOGRAPHS}][，。、；：？！）」]* ?|[^ {_IDEOGRAPHS}]+ ?")


def length(line: Sequence[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fitted(line: Sequence[Span], width: int, right: Sequence[Span] = (), fill: str = " ") -> Line:
    """Exactly this wide, with `right` at the far end. What does not fit is cut from `line`."""
    room = width - length(right)
    kept: Line = []
    for span in line:
        size = cell_len(span.text)
        if size > room:
            return [*kept, span._replace(text=clipped(span.text, room)), *right]
        kept.append(span)
        room -= size
    return [*kept, Span(fill * room, "" if fill == " " else "frame"), *right]


def inked(line: Sequence[Span], ink: str, action: str = "") -> Line:
    """With one more ink beneath each span's own."""
    return [Span(span.text, f"{ink} {span.ink}", span.action or action) for span in line]


@lru_cache(1024)
def wrapped(text: str, width: int, first: int | None = None) -> tuple[str, ...]:
    """Lines of at most `width` cells, the first of at most `first`."""
    lines, room = [""], width if first is None else first
    for piece in _PIECES.findall(text):
        for part in chop_cells(piece, max(min(room, width), 2)):
            if lines[-1] and cell_len(lines[-1] + part.rstrip()) > room:
                lines.append("")
                room = width
            lines[-1] += part
    return tuple(line.rstrip() for line in lines)


def shared_rows(needs: Sequence[int], room: int, chosen: int | None = None) -> list[int]:
    """How many rows each text gets. The chosen one is whole; any that get none are out of sight."""
    sizes = [0] * len(needs)
    if chosen is not None:
        sizes[chosen] = min(needs[chosen], max(room, 0))
    room -= sum(sizes)
    nearest = sorted(range(len(needs)), key=lambda place: abs(place - (chosen or 0)))
    for order in (nearest, *[range(len(needs))] * min(max(needs, default=0), room)):
        for place in order:
            if room > 0 and sizes[place] < needs[place]:
                sizes[place] += 1
                room -= 1
    return sizes


def framed(
    body: Sequence[Line],
    width: int,
    height: int,
    title: str,
    *,
    top_right: Sequence[Span] = (),
    bottom: Sequence[Span] = (),
    bottom_right: Sequence[Span] = (),
) -> list[Line]:
    """A box whose edges can hold text. Drawn here, they can also be clicked, and cost no layout."""

    def edge(ends: str, left: Sequence[Span], right: Sequence[Span]) -> Line:
        left, right = ([Span(" "), *each, Span(" ")] if each else [] for each in (left, right))
        right = right if length(left) + length(right) <= width - 2 else []
        return [
            Span(ends[0], "frame"),
            *fitted(left, width - 2, right, "─"),
            Span(ends[1], "frame"),
        ]

    rows = [*body, *[[]] * height][: max(height - 2, 0)]
    return [
        edge("╭╮", [Span(title, "title")], top_right),
        *(
            [Span("│ ", "frame"), *fitted(row, width - MARGINS), Span(" │", "frame")]
            for row in rows
        ),
        edge("╰╯", bottom, bottom_right),
    ]


def bars(values: Sequence[float], top: float, height: int = 1) -> list[str]:
    """Rows of a bar chart from 0 to `top`. Zero is a sliver, anything more is taller, NaN blank."""
    steps = (8 * height - 1) / top
    levels = [0 if math.isnan(value) else 1 + math.ceil(value * steps - 1e-9) for value in values]
    distinct, rows = set(levels), []
    for floor in range(8 * height - 8, -1, -8):
        cells = {level: BARS[min(max(level - floor, 0), 8)] for level in distinct}
        rows.append("".join([cells[level] for level in levels]))
    return rows
