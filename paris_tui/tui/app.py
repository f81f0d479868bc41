"""The app: which screen is open, and how one leads to the next."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from paris_tui.errors import ParisError
from paris_tui.tui.base_app import BaseApp
from paris_tui.tui.game import Game
from paris_tui.tui.screens.base import AppScreen, GaveUp, LoadEnded, load
from paris_tui.tui.screens.play import PlayScreen
from paris_tui.tui.threads import Progress, in_background

if TYPE_CHECKING:
    from paris_tui.views.playback import Playback

Subject: TypeAlias = "Game | Playback | Literal['menu', 'sessions']"
Job: TypeAlias = Callable[[Progress], Subject]

GRACE = 2.0  # seconds that an interruption waits for the keys before it


class _Styled(LineFilter):
    """The plot draws some segments with no style, and Textual's NO_COLOR filter fails on those."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style or Style.null()) for text, style, _ in segments]


_STYLED = _Styled()


class ParisApp(BaseApp):
    """Afterwards, `games` have to be closed, and `refusal` says why it gave up, if it did."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, start: "Subject | Job") -> None:
        super().__init__()
        self.games: list[Game] = []
        self.refusal: ParisError | None = None
        self.current: AppScreen | None = None
        self._start = start

    async def on_mount(self) -> None:
        if callable(self._start):
            load(self.screen, self._start)
        else:
            await self._open(self._start)

    def on_gave_up(self, message: GaveUp) -> None:
        self._give_up(message.refusal)

    def _give_up(self, refusal: ParisError | None) -> None:
        self.refusal = refusal
        self.exit()

    def action_browse(self) -> None:
        self.call_later(self._open, "sessions")

    def action_menu(self) -> None:
        self.call_later(self._open, "menu")

    async def action_quit(self) -> None:
        self.run_worker(self._leave(None))

    def action_interrupt(self) -> None:
        self.run_worker(self._leave(GRACE))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for key in screen.keys_now() if isinstance(screen, AppScreen) else ():
            if key.command:
                bound = key.keys and self.get_key_display(Binding(key.keys.split(",")[0], ""))
                run = partial(self.run_action, key.action, screen)
                yield SystemCommand(key.command, bound and f"Key: {bound}", run)
        yield from (each for each in super().get_system_commands(screen) if each.title != "Keys")

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [_STYLED, *filters] if self.no_color else filters

    async def _leave(self, patience: float | None) -> None:
        with suppress(TimeoutError):
            if self.current:
                await asyncio.wait_for(self.current.caught_up(), patience)
        self.exit()

    async def on_load_ended(self, message: LoadEnded) -> None:
        loaded = message.loaded
        if loaded and not isinstance(loaded.outcome, ParisError):
            await self._open(loaded.outcome)
            for key in loaded.keys:
                await self.on_event(events.Key(key, None))
            return
        refusal = loaded.outcome if loaded and isinstance(loaded.outcome, ParisError) else None
        if self.current is None:
            self._give_up(refusal)
        elif refusal:
            self.current.say(str(refusal))

    async def _open(self, subject: Subject) -> None:
        previous, self.current = self.current, _screen_for(subject)
        if isinstance(subject, Game):
            self.games.append(subject)
        if isinstance(previous, PlayScreen):
            await previous.caught_up()
            await in_background(previous.game.close)
        await (self.switch_screen(self.current) if previous else self.push_screen(self.current))


def _screen_for(subject: Subject) -> AppScreen:
    if isinstance(subject, Game):
        return PlayScreen(subject)
    if subject == "menu":
        from paris_tui.tui.screens.menu import MenuScreen

        return MenuScreen()
    if subject == "sessions":
        from paris_tui.tui.screens.browser import BrowserScreen

        return BrowserScreen()
    from paris_tui.tui.screens.replay import ReplayScreen

    return ReplayScreen(subject)
