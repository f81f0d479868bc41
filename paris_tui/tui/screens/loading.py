"""Shows the progress of slow work, which can be cancelled."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Label, ProgressBar

from paris_tui.errors import ParisError
from paris_tui.tui.screens.dialog import Dialog
from paris_tui.tui.threads import Progress, in_background

Result = TypeVar("Result")


class Cancelled(ParisError):
    pass


class Loaded(NamedTuple, Generic[Result]):
    outcome: Result | ParisError
    keys: list[str]  # pressed meanwhile, and meant for the screen that comes next


class LoadingScreen(Dialog[Loaded[Result]]):
    """Work that cannot be stopped is left to finish unseen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]

    def __init__(self, job: Callable[[Progress], Result]) -> None:
        super().__init__()
        self._job, self._cancelled = job, False
        self._stage = ("Loading", 0, 0)
        self._pressed: list[str] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = "PaRIS", "esc cancels"
            yield Label("Loading…")
            yield ProgressBar(show_eta=False, show_percentage=False)

    def on_mount(self) -> None:
        self.set_interval(0.1, self._show_stage)
        self.run_worker(self._load())

    def on_unmount(self) -> None:
        self._cancelled = True

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        # With work waiting before it, a q must wait too.
        if event.key == "q" and not self._pressed:
            self.app.exit()
        self._pressed.append(event.key)

    async def _load(self) -> None:
        outcome: Result | ParisError
        try:
            outcome = await in_background(partial(self._job, self._hear))
        except ParisError as error:
            outcome = error
        if self.is_active:
            self.dismiss(Loaded(outcome, self._pressed))

    def _hear(self, doing: str, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self._stage = doing, done, total

    def _show_stage(self) -> None:
        doing, done, total = self._stage
        known = 0 < done < total
        self.query_one(Label).update(f"{doing}… {done / total:.0%}" if known else f"{doing}…")
        self.query_one(ProgressBar).update(total=total if known else None, progress=done)
