"""What the full screens share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from textual.message import Message
from textual.screen import Screen

from paris_tui.errors import ParisError
from paris_tui.tui.keys import Key
from paris_tui.tui.threads import Progress
from paris_tui.worlds import named_worlds

if TYPE_CHECKING:
    from paris_tui.tui.screens.loading import Loaded

_INKS = (
    *("red", "blue", "neither", "muted", "strong", "frame", "title", "accent", "key", "guide"),
    *("prompt", "error", "warning", "alarm", "chosen", "button", "marked", "brand"),
)


@dataclass
class LoadEnded(Message):
    """For the app, which opens what was loaded. There is nothing if it was cancelled."""

    loaded: "Loaded[Any] | None"


@dataclass
class GaveUp(Message):
    """For the app: this screen cannot go on."""

    refusal: ParisError


def load(screen: Screen[Any], job: Callable[[Progress], object]) -> None:
    """Have the app open what a slow job returns. If it fails or is cancelled, nothing changes."""
    from paris_tui.tui.screens.loading import LoadingScreen

    app = screen.app

    def closed(loaded: "Loaded[Any] | None") -> None:
        app.post_message(LoadEnded(loaded))

    app.push_screen(LoadingScreen(job), closed)


class AppScreen(Screen[None]):
    """It lends the stylesheet's inks to its panels, and its keys to the help and the palette."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{name}" for name in _INKS}
    KEYS: ClassVar[Sequence[Key]] = ()

    credit = ""

    def keys_now(self) -> Sequence[Key]:
        return self.KEYS

    def ideas(self) -> Sequence[str]:
        """Those that the help explains."""
        return ("▲ ●", "λ", "Φ", "OVHR", "MSE")

    async def caught_up(self) -> None:
        """Wait until every key pressed so far has had its effect."""

    async def action_help(self) -> None:
        from paris_tui.tui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen(self.keys_now(), self.credit, self.ideas()))

    async def ask(
        self,
        title: str,
        then: Callable[[str], None],
        choices: Mapping[str, str] | None = None,
        free: str = "",
    ) -> None:
        from paris_tui.tui.screens.question import QuestionDialog

        def answered(answer: str | None) -> None:
            if answer is not None:
                then(answer)

        await self.app.push_screen(QuestionDialog(title, choices or {}, free), answered)

    async def ask_world(self, title: str, then: Callable[[str], None], without: str = "") -> None:
        worlds = {
            each.name: f"{each.name}: {each.description}" + ", to download" * (not each.cached)
            for each in named_worlds()
            if each.name != without
        }
        await self.ask(title, then, worlds, "Choose one, or type the path of a file or folder")

    def say(self, message: str) -> None:
        """Show a sentence until the next key."""
        raise NotImplementedError
