"""What the app and a room's board share: the stylesheet, and the camps' colours."""

from pathlib import Path

from textual.app import App

from paris_tui.camps import CAMPS


class ThemedApp(App[None]):
    TITLE = "PaRIS"
    CSS_PATH = Path(__file__).with_name("paris.tcss")

    def get_css_variables(self) -> dict[str, str]:
        dark = self.current_theme.dark
        camps = {c.name: c.colour if dark else c.colour_on_light for c in CAMPS.values()}
        return {**super().get_css_variables(), **camps}
