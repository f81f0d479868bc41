"""The board's panels, each as lines of a given size."""

import re
from itertools import product

import numpy as np

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.tui.board.qr_code import qr_rows
from paris_tui.tui.lines import MARGINS, Line, Span, bars, fitted, framed, length, wrapped
from paris_tui.tui.marks import glyph
from paris_tui.views.board import LEAST_PEOPLE, Board, Picture
from paris_tui.views.statements import ONLY_SIDED, Statement
from paris_tui.views.words import colour, percent

PEOPLE = {RED: "▲△", BLUE: "●○", 0: "■□"}  # a person, and a bot
MOST_MARKS = 600
# Where a mark goes if its own cell is taken. A cell is twice as tall as it is wide.
_NEARBY = sorted(product(range(-3, 4), range(-1, 2)), key=lambda at: at[0] ** 2 + 4 * at[1] ** 2)
_NONE = "None so far."
_WAITING = f"This begins once {LEAST_PEOPLE} people have rated, so that nobody can be picked out."


def invitation(board: Board) -> Line:
    state = board.state
    return [
        *(Span("Join at ", "muted"), Span(state.address, "accent")),
        *(Span(" with the code ", "muted"), Span(state.code, "accent")),
    ]


def joining(board: Board, width: int, height: int) -> list[Line]:
    """The QR code over the address and the code, as wide as it needs; nothing if it cannot fit."""
    state = board.state
    if not (rows := qr_rows(state.url, width, height - 2)):
        return []
    words = [[Span(state.address, "accent")], [Span("code ", "muted"), Span(state.code, "accent")]]
    lines = [*map(_in_black_and_white, rows), *words]
    if (needed := max(map(length, lines))) > width:
        return []
    lines = [*[[]] * ((height - len(lines)) // 2), *lines, *[[]] * height][:height]
    return [fitted([Span(" " * ((needed - length(ln)) // 2)), *ln], needed) for ln in lines]


def attendance(board: Board, width: int, height: int) -> list[Line]:
    """A mark for each person, or each few. Those who are ready come first, so it is no list."""
    across = (width - MARGINS + 1) // 2
    each = max(1, -(-board.joined // (across * (height - 2))))
    ready, joined = board.state.ready // each, -(-board.joined // each)
    marks = [Span("◆ ", "accent")] * ready + [Span("◇ ")] * (joined - ready)
    body = [marks[n : n + across] for n in range(0, joined, across)]
    body = [[*row[:-1], row[-1]._replace(text=row[-1].text[0])] for row in body]
    legend = [
        Span("◆", "accent"),
        Span(" ready  ", "muted"),
        Span("◇"),
        Span(" answering", "muted"),
    ]
    scale = [Span(f"a mark is {each}", "muted")] * (each > 1)
    body = body or _said("Nobody yet.", width)
    return framed(body, width, height, "Who has joined", top_right=scale, bottom=legend)


def everyone(board: Board, width: int, height: int) -> list[Line]:
    if not (picture := board.picture):
        return framed(_said(_WAITING, width), width, height, "Everyone")
    sides: tuple[Line, Line] = [Span("neighbours rated alike", "muted")], []
    if picture.camps.any():
        sides = _side(board, picture, BLUE), _side(board, picture, RED)
    return framed(
        _scatter(picture, width - MARGINS, height - 2),
        *(width, height, "Everyone"),
        top_right=[Span("hollow: simulated", "muted")] * int(0 < picture.bots.mean() < 1),
        bottom=sides[0],
        bottom_right=sides[1],
    )


def feeds(board: Board, width: int, height: int) -> list[Line]:
    if not (picture := board.picture):
        return framed([], width, height, "Some feeds")
    lists = max(1, (width - MARGINS + 1) // (picture.group.lists.shown.shape[1] + 1))
    body = [
        [span for camps in feed for span in (*(glyph(camp, "") for camp in camps), Span(" "))][:-1]
        for feed in picture.feeds(height - 2, lists)
    ]
    first, last = [Span("first list", "muted")], [Span("latest", "muted")]
    return framed(body, width, height, "Some feeds, one a row", bottom=first, bottom_right=last)


def exposure(board: Board, width: int, height: int) -> list[Line]:
    figures, room = board.exposure(), width - MARGINS - 5
    shares = board.course(room)
    top = 0.5 if max(shares, default=0) <= 0.5 else 1
    rows = bars(np.repeat(shares, min(room // max(len(shares), 1), 3)).tolist(), top, height - 2)
    labels = [percent(top), *[""] * (len(rows) - 2), "0%"]
    body = [
        [Span(f"{at:>4} ", "muted"), Span(row, "guide")]
        for at, row in zip(labels, rows, strict=False)
    ]
    now = [Span("lately ", "muted"), Span(percent(figures.lately), "accent")]
    overall = [
        Span("OVHR ", "muted"),
        Span(percent(figures.overall), "strong"),
        Span(" so far", "muted"),
    ]
    chance = [Span(f"at random {percent(figures.at_random)}", "muted")]
    return framed(
        *(body, width, height, "Opposite view"),
        top_right=now,
        bottom=overall,
        bottom_right=chance * (figures.at_random is not None),
    )


def statements(board: Board, width: int, height: int) -> list[Line]:
    found = board.picture and board.picture.statements
    if not found:
        return framed([], width, height, "Most divisive")
    # One box, with a rule across it. Either list may take the rows that the other leaves.
    rows = height - 3
    below = max(min(2 * len(found.shared), max(rows // 2, rows - 2 * len(found.divisive))), 1)
    agree = "agree" if board.state.world.scale.votes else "like it"
    note = [Span(f"how many {agree}" + ", with simulated people" * found.with_bots, "muted")]
    divisive = _statement_lines(board, found.divisive, width, rows - below) or _said(_NONE, width)
    shared = _statement_lines(board, found.shared, width, below)
    shared = shared or _said(ONLY_SIDED if found.only_sided else _NONE, width)
    upper = framed(divisive, width, rows - below + 2, "Most divisive", top_right=note)
    lower = framed(shared, width, below + 2, "Most shared")
    rule = [Span("├", "frame"), *lower[0][1:-1], Span("┤", "frame")]
    return [*upper[:-1], rule, *lower[1:]]


def _in_black_and_white(row: str) -> Line:
    """A white cell has a white ground too: in some terminals a block does not fill its line."""
    return [Span(run, "qr white" if "█" in run else "qr") for run in re.findall("█+|[^█]+", row)]


def _statement_lines(board: Board, listed: list[Statement], width: int, rows: int) -> list[Line]:
    """Long statements wrap while there are rows to spare."""
    lines: list[Line] = []
    listed = listed[:rows]
    for number, statement in enumerate(listed, 1):
        shares = [
            Span(f"{CAMPS[camp].glyph * bool(camp)}{percent(votes.share):>4}  ", colour(camp))
            for camp, votes in sorted(statement.votes.items())
        ]
        title, indent = board.state.world.title_of(statement.item), length(shares)
        pieces = wrapped(title, width - MARGINS - indent)
        spare = max(rows - len(lines) - (len(listed) - number) - 1, 0)
        first, *rest = [*pieces[:spare], " ".join(pieces[spare:])][: len(pieces)]
        lines += [[*shares, Span(first)], *([Span(" " * indent + piece)] for piece in rest)]
    return lines


def _scatter(picture: Picture, width: int, height: int) -> list[Line]:
    cells = [[Span(" ")] * width for _ in range(height)]
    some = slice(None, None, len(picture.points) // MOST_MARKS + 1)
    spots = (picture.points[some] * (0.45, -0.45) + 0.5) * (width, height)
    marks = zip(picture.camps[some].tolist(), picture.bots[some].tolist(), strict=True)
    for (x, y), (camp, bot) in zip(spots.astype(int).tolist(), marks, strict=True):
        for right, down in _NEARBY:
            column, row = x + right, y + down
            if 0 <= column < width and 0 <= row < height and cells[row][column].text == " ":
                cells[row][column] = Span(PEOPLE[camp][bot], colour(camp) if camp else "")
                break
    return cells


def _side(board: Board, picture: Picture, camp: int) -> Line:
    size = int((picture.camps == camp).sum())
    return [glyph(camp, f" {board.state.world.name_of(camp)} {size:,}")]


def _said(sentence: str, width: int) -> list[Line]:
    return [[Span(text, "muted")] for text in wrapped(sentence, max(width - MARGINS, 2))]
