"""The board's screen and keys. The room itself runs on another thread."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Protocol

from textual.app import ComposeResult
from textual.binding import BindingType

from paris_tui.errors import ParisError
from paris_tui.recording.destination import CannotSave
from paris_tui.text import plain
from paris_tui.tui.board.layout import layout
from paris_tui.tui.keys import Key, bindings
from paris_tui.tui.lines import Line, Span, fitted, inked
from paris_tui.tui.screens.base import AppScreen
from paris_tui.tui.widgets.panel import Panel
from paris_tui.views.board import Board, RoomState

LEAST_WAIT = 0.5  # seconds between repaints
CPU_SHARE = 0.03  # that repainting may take from the phones, however many people there are
BOUNCE = 0.4  # seconds within which another Enter is a slip: an act cannot be taken back
MESSAGE_SECONDS = 10

KEYS = (
    Key("enter", "next_act", "", "enter", word="next act"),
    Key("p", "pause", "", "p", word="pause"),
    Key("s", "report", "", "s", word="save a report"),
    Key("j", "qr", "", "j", word="QR"),
    Key("t", "app.toggle_dark", "", "t", word="theme"),
    Key("q,ctrl+c", "app.quit", "", "q", word="close the room"),
)


class RoomControls(Protocol):
    """The room, as the board may use it. Its refusals are ParisErrors."""

    async def state(self) -> RoomState:
        """The same object, until something changes."""

    async def next_act(self) -> None: ...
    async def toggle_pause(self) -> None: ...
    async def save_report(self) -> Path: ...


class BoardPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.said: Span | None = None
        self.qr: bool | None = None
        self.shows_qr = False

    def draw(self, width: int, height: int) -> list[Line]:
        lines = layout(self.board, width, height - 1, self.said, self.qr)
        self.shows_qr = any(span.ink == "qr" for span in lines[len(lines) // 2])
        return [*lines, self._key_bar(width)]

    def _key_bar(self, width: int) -> Line:
        board = self.board
        words = {"next_act": board.next_act, "pause": "go on" if board.state.paused else "pause"}
        *hints, close = (
            inked([Span(f" {key.cap}", "key"), Span(f" {word} ")], "", key.action)
            for key in KEYS
            if (word := words.get(key.action, key.word))
        )
        return inked(fitted([span for hint in hints for span in hint], width, close), "button")


class BoardScreen(AppScreen):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"ink--qr", "ink--white"}
    DEFAULT_CSS = """
    BoardScreen > .ink--qr { color: #ffffff; background: #000000; }
    BoardScreen > .ink--white { background: #ffffff; }
    BoardPanel { height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS)

    def __init__(self, controls: RoomControls, state: RoomState) -> None:
        super().__init__()
        self._controls, self._panel = controls, BoardPanel(Board(state))
        self._entered = self._said_at = -BOUNCE
        self._reporting = False

    def compose(self) -> ComposeResult:
        yield self._panel

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def say(self, message: str, ink: str = "warning") -> None:
        self._panel.said, self._said_at = Span(plain(message), ink), time.monotonic()
        self._panel.redraw()

    async def action_next_act(self) -> None:
        earlier, self._entered = self._entered, time.monotonic()
        if self._entered - earlier > BOUNCE and self._panel.board.next_act:
            await self._do(self._controls.next_act())

    async def action_pause(self) -> None:
        await self._do(self._controls.toggle_pause())

    def action_qr(self) -> None:
        panel = self._panel
        panel.qr, panel.said = not panel.shows_qr, None
        panel.redraw()
        if panel.qr and not panel.shows_qr:
            self.say("The QR code needs a larger window, or a smaller font.")

    def action_report(self) -> None:
        if not self._reporting:
            self._reporting = True
            self.run_worker(self._report())

    async def _report(self) -> None:
        self.say("Writing the report…", "guide")
        try:
            self.say(f"Saved {await self._controls.save_report()}", "guide")
        except ParisError as error:
            self.say(str(error))
        self._reporting = False

    async def _do(self, command: Awaitable[None]) -> None:
        self._panel.said = None
        with suppress(CannotSave):  # the room's state says so, for as long as it is true
            await command
        await self._catch_up()
        self._panel.redraw()

    async def _follow(self) -> None:
        """Rests in proportion to all that this thread has done since it last looked."""
        while True:
            began = time.thread_time()
            if self._panel.said and time.monotonic() - self._said_at > MESSAGE_SECONDS:
                self._panel.said = None
                self._panel.redraw()
            if await self._catch_up():
                self._panel.redraw()
            await asyncio.sleep(LEAST_WAIT)
            await asyncio.sleep(min((time.thread_time() - began) / CPU_SHARE, 5) - LEAST_WAIT)

    async def _catch_up(self) -> bool:
        state, board = await self._controls.state(), self._panel.board
        if changed := state is not board.state:
            board.update(state)
        return changed
