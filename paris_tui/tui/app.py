"""The app: which screen is open, and how one leads to the next."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from paris_tui.errors import ParisError
from paris_tui.tui.screens.page import Page
from paris_tui.tui.screens.play import PlayScreen
from paris_tui.tui.sitting import Progress, Sitting
from paris_tui.tui.threads import in_background

if TYPE_CHECKING:
    from paris_tui.tui.reel import Reel
    from paris_tui.tui.screens.loading import Loaded

Subject: TypeAlias = "Sitting | Reel | None"  # to play, to replay, or with neither to browse
Job: TypeAlias = Callable[[Progress], Subject]

GRACE = 2.0  # seconds that an interruption waits for the keys before it


class _Styled(LineFilter):
    """The plot draws some segments with no style, and Textual's NO_COLOR filter fails on those."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style or Style.null()) for text, style, _ in segments]


_STYLED = _Styled()


class ParisApp(App[None]):
    """Afterwards, `sittings` have to be closed, and `refusal` says why it gave up, if it did."""

    TITLE = "PaRIS"
    CSS_PATH = "paris.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, start: "Subject | Job" = None) -> None:
        super().__init__()
        self.sittings: list[Sitting] = []
        self.refusal: ParisError | None = None
        self.page: Page | None = None
        self._start = start

    async def on_mount(self) -> None:
        if callable(self._start):
            self.load(self._start)
        else:
            await self._open(self._start)

    def load(self, job: Job) -> None:
        """Open what a slow job returns. If it fails or is cancelled, things stay as they are."""
        from paris_tui.tui.screens.loading import LoadingScreen

        def closed(loaded: "Loaded[Subject] | None") -> None:
            # On the app's own queue: the widget that asked may be about to go with its screen.
            self.call_later(self._loaded, loaded)

        self.push_screen(LoadingScreen(job), closed)

    def replay(self, path: Path) -> None:
        from paris_tui.recording.reader import Session
        from paris_tui.tui.reel import Reel

        self.load(lambda progress: Reel(Session(path)))

    async def ask(
        self,
        title: str,
        then: Callable[[str], None],
        choices: Mapping[str, str] | None = None,
        free: str = "",
    ) -> None:
        from paris_tui.tui.screens.question import Question

        def answered(answer: str | None) -> None:
            if answer is not None:
                then(answer)

        await self.push_screen(Question(title, choices or {}, free), answered)

    def give_up(self, refusal: ParisError | None) -> None:
        self.refusal = refusal
        self.exit()

    def action_browse(self) -> None:
        self.call_later(self._open, None)

    async def action_quit(self) -> None:
        self.run_worker(self._leave(None))

    def action_interrupt(self) -> None:
        self.run_worker(self._leave(GRACE))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for key in screen.KEYS if isinstance(screen, Page) else ():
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
            if self.page:
                await asyncio.wait_for(self.page.caught_up(), patience)
        self.exit()

    async def _loaded(self, loaded: "Loaded[Subject] | None") -> None:
        if loaded and not isinstance(loaded.outcome, ParisError):
            await self._open(loaded.outcome)
            for key in loaded.keys:
                await self.on_event(events.Key(key, None))
            return
        refusal = loaded.outcome if loaded and isinstance(loaded.outcome, ParisError) else None
        if self.page is None:
            self.give_up(refusal)
        elif refusal:
            self.page.say(str(refusal))

    async def _open(self, subject: Subject) -> None:
        previous, self.page = self.page, _page_for(subject)
        if isinstance(subject, Sitting):
            self.sittings.append(subject)
        if isinstance(previous, PlayScreen):
            await previous.caught_up()
            await in_background(previous.sitting.close)
        await (self.switch_screen(self.page) if previous else self.push_screen(self.page))


def _page_for(subject: Subject) -> Page:
    if isinstance(subject, Sitting):
        return PlayScreen(subject)
    if subject is None:
        from paris_tui.tui.screens.browser import BrowserScreen

        return BrowserScreen()
    from paris_tui.tui.screens.replay import ReplayScreen

    return ReplayScreen(subject)
