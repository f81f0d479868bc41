"""What the full screens share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.screen import Screen

from paris_tui.tui.keys import Key

if TYPE_CHECKING:
    from paris_tui.tui.app import ParisApp

_INKS = (
    *("red", "blue", "neither", "muted", "strong", "frame", "title", "accent", "key", "guide"),
    *("prompt", "error", "warning", "alarm", "chosen", "button", "marked", "brand"),
)


class Page(Screen[None]):
    """It lends the stylesheet's inks to its panels, and its keys to the help and the palette."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{name}" for name in _INKS}
    KEYS: ClassVar[Sequence[Key]] = ()

    app: "ParisApp"
    credit = ""

    async def caught_up(self) -> None:
        """Wait until every key pressed so far has had its effect."""

    async def action_help(self) -> None:
        from paris_tui.tui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen(self.KEYS, self.credit))

    def say(self, message: str) -> None:
        """Show a sentence until the next key."""
        raise NotImplementedError
