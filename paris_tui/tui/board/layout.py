"""Where the board's panels go, at any size."""

from collections.abc import Callable
from itertools import chain

from paris_tui.text import counted
from paris_tui.tui.board import panels
from paris_tui.tui.lines import Line, Span, clipped, fitted, length, wrapped
from paris_tui.views.board import Board

DrawPanel = Callable[[Board, int, int], list[Line]]

NARROWEST, SHORTEST = 30, 14  # of the panels beside the QR code
WIDE = 72  # enough for the map beside the feeds
LOCAL = "Only this computer can join. For phones, start the room with --lan."


def layout(board: Board, width: int, height: int, said: Span | None, qr: bool | None) -> list[Line]:
    """`qr` is None to show the code in the blind act, and later if there is room for it."""
    foot = _foot(board, width, said)
    rows = height - 1 - len(foot)
    join = []
    if qr or (qr is None and board.blind):
        join = panels.joining(board, width - NARROWEST - 2, rows)
    elif qr is None:
        join = panels.joining(board, min(width - WIDE - 2, width // 4), rows)
    if join:
        beside = _panels(board, width - length(join[0]) - 2, rows)
        body = [
            [Span(" "), *left, Span(" "), *right] for left, right in zip(join, beside, strict=True)
        ]
    else:
        body = [[Span(" "), *panels.invitation(board)], *_panels(board, width, rows - 1)]
    return [_heading(board, width), *body, *foot]


def _panels(board: Board, width: int, height: int) -> list[Line]:
    if width < NARROWEST or height < SHORTEST:
        return [[Span(" Enlarge the window to see more.", "muted")], *[[]] * height][
            : max(height, 0)
        ]

    def stacked(*stack: tuple[DrawPanel, int]) -> list[Line]:
        """The first takes the rows that the others leave."""
        (first, _), *rest = stack
        sized = [(first, height - sum(rows for _, rows in rest)), *rest]
        return list(chain.from_iterable(draw(board, width, rows) for draw, rows in sized))

    if board.blind:
        return stacked((panels.everyone, 0), (panels.attendance, max(height // 3, 5)))
    if not board.has_feeds:
        return stacked((panels.everyone, 0), (panels.statements, min(height // 2 + 1, 19)))
    return stacked(
        (_map_and_feeds if width >= WIDE else panels.everyone, 0),
        (panels.exposure, max(height // 5, 4)),
        (panels.statements, max(min(height * 3 // 10, 13), 5)),
    )


def _map_and_feeds(board: Board, width: int, height: int) -> list[Line]:
    left = width * 2 // 5
    both = panels.everyone(board, left, height), panels.feeds(board, width - left, height)
    return [one + other for one, other in zip(*both, strict=True)]


def _heading(board: Board, width: int) -> Line:
    state = board.state
    joined = f"{board.joined:,} joined" + f", {board.bots:,} simulated" * bool(board.bots)
    act = "paused" if state.paused else "study" if state.conditions else state.act
    facts = [Span(f" · {joined} · {counted(board.ratings, 'rating')} · "), Span(act, "accent")]
    status = Span(" NOT SAVED ", "alarm marked") if state.unsaved else Span(" saved ", "muted")
    room = max(width - length([*facts, status]) - 8, 8)
    title = Span(f" {clipped(state.title, room)}", "strong")
    return fitted([Span(" PaRIS ", "brand"), title, *facts], width, [status])


def _foot(board: Board, width: int, said: Span | None) -> list[Line]:
    state = board.state
    local = state.address.startswith("127.")
    if state.unsaved:
        said = Span(f"{state.unsaved} The phones say so, and can try again.", "alarm")
    elif state.failure and not said:
        said = Span(f"An answer was not taken. {state.failure}", "alarm")
    elif not (said or board.joined) and (local or state.doubt):
        said = Span(f"{LOCAL * local} {state.doubt}".strip(), "warning")
    said = said or Span(board.advice(), "warning" if state.paused else "guide")
    return [[Span(f" {text}", said.ink)] for text in wrapped(said.text, max(width - 2, 2))[:3]]
