"""Asks for one of many choices, or for some text."""

from collections.abc import Mapping
from itertools import islice
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList

from paris_tui.text import plain
from paris_tui.tui.screens.dialog import Dialog

MOST_LISTED = 200


class QuestionDialog(Dialog[str]):
    """Typing narrows the choices. If `free` invites it, text that matches none is the answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]

    def __init__(self, title: str, choices: Mapping[str, str], free: str) -> None:
        super().__init__()
        self._heading, self._choices, self._free = title, choices, free
        self._listed: list[str] = []
        self._narrowed_by: str | None = None
        self._options = OptionList(compact=True)
        self._options.can_focus, self._options.display = False, bool(choices)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = self._heading, "enter accepts · esc cancels"
            yield Input(placeholder=self._free or "Type to narrow the list", compact=True)
            yield self._options

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, typed: str) -> None:
        wanted = typed.strip().casefold()
        if wanted == self._narrowed_by:
            return
        labels = self._choices.items()
        matches = (value for value, label in labels if wanted in label.casefold())
        if self._free:  # a path must not be taken for a word of some description
            matches = (value for value in self._choices if value.startswith(wanted))
        self._narrowed_by, self._listed = wanted, list(islice(matches, MOST_LISTED))
        self._listed.sort(key=lambda value: value.casefold() != wanted)  # its own name comes first
        self._options.set_options(Content(plain(self._choices[each])) for each in self._listed)
        self._options.highlighted = 0

    def action_move(self, by: int) -> None:
        if self._listed:
            self._options.highlighted = ((self._options.highlighted or 0) + by) % len(self._listed)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._narrow(event.value)
        if self._listed:
            self._answer(self._listed[self._options.highlighted or 0])
        elif self._free and event.value.strip():
            self._answer(event.value.strip())

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self._answer(self._listed[event.option_index])

    def _answer(self, answer: str) -> None:
        if self.is_active:
            self.dismiss(answer)
