"""What the app and a room's board share: the stylesheet, the keyboard, and how a crash ends."""

import sys
from pathlib import Path

from rich.console import RenderableType
from textual.app import App

from paris_tui.camps import CAMPS


class BaseApp(App[None]):
    TITLE = "PaRIS"
    CSS_PATH = Path(__file__).with_name("paris.tcss")

    def __init__(self) -> None:
        if sys.platform == "win32":
            super().__init__()
        else:
            from paris_tui.tui.keyboard import TolerantDriver

            super().__init__(TolerantDriver)
        self._crashed = False

    @property
    def return_code(self) -> int | None:
        """Left to Textual, a crash on one of its own threads would exit with 0."""
        return super().return_code or int(self._crashed)

    def panic(self, *renderables: RenderableType) -> None:
        self._crashed = True
        super().panic(*renderables)

    def get_css_variables(self) -> dict[str, str]:
        dark = self.current_theme.dark
        camps = {c.name: c.colour if dark else c.colour_on_light for c in CAMPS.values()}
        return {**super().get_css_variables(), **camps}
