"""The keys, and the ideas in plain words."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from paris_tui.text import plain
from paris_tui.tui.keys import Key
from paris_tui.tui.screens.dialog import Dialog

IDEAS = {
    "▲ ●": "The two camps, red and blue. An item that the other camp likes, and yours does not, "
    "is the opposite view. A · takes no side.",
    "λ": "The discovery dial. At 0 the recommender gives you what you like. Towards 1 it "
    "lets the other side in, each recommender in its own way.",
    "Φ": "How divisive an item is: near 0 if people agree about it, near 1 if they love it or "
    "hate it. The gap lies between its likes and dislikes.",
    "OVHR": "Opposite view hit rate: the share of the items shown to you, or picked by you, that "
    "came from the other side. A bubble scores 0%.",
    "MSE": "Mean squared error: how far predictions miss your ratings, those known (train) and "
    "those not seen yet (test). It is the dial's price.",
}


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,enter,space", "close", priority=True),
        Binding("q", "app.quit", priority=True),
    ]

    def __init__(self, keys: Sequence[Key], credit: str, ideas: Sequence[str]) -> None:
        super().__init__()
        self._keys, self._credit = [key for key in keys if key.cap], credit
        self._ideas = {name: IDEAS[name] for name in ideas}

    def compose(self) -> ComposeResult:
        theme = self.app.current_theme
        accent = "bold" if theme.ansi else f"bold {self.app.theme_variables['text-accent'][:7]}"
        keys, ideas = Table.grid(padding=(0, 1), expand=True), Table.grid(padding=(0, 2))
        half = (len(self._keys) + 1) // 2
        cells = [(Text(key.cap, accent), Text(key.help)) for key in self._keys]
        for n in range(half):
            keys.add_row(*(cell for pair in cells[n::half] for cell in pair))
        ideas.add_row()
        for name, meaning in self._ideas.items():
            ideas.add_row(Text(name, accent), Text(meaning))
        if self._credit:
            ideas.add_row(Text("Data", accent), Text(plain(self._credit)))
        box = VerticalScroll(Static(keys), Static(ideas), classes="box")
        box.border_title, box.border_subtitle = "Help", "esc closes"
        yield box
