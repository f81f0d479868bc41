"""The panels that play and replay both show."""

from collections.abc import Iterable
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container

from paris_tui.text import plain
from paris_tui.tui.screens.base import AppScreen
from paris_tui.tui.widgets.bars import Guide, Heading, KeyBar, keys_for
from paris_tui.tui.widgets.dial import Dial
from paris_tui.tui.widgets.feed import Feed
from paris_tui.tui.widgets.meters import Meters
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.tui.widgets.picks import Journal, Picks
from paris_tui.views.scene import Scene


class PanelScreen(AppScreen):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-medium"), (44, "-tall")]  # noqa: RUF012

    def __init__(self, scene: Scene, more: Iterable[ScenePanel] = ()) -> None:
        super().__init__()
        self.scene, self.credit = scene, scene.world.credit
        self.heading, self.guide = Heading(scene), Guide(scene)
        self._beside = [Feed(scene), Journal(scene)]
        self._below = [Dial(scene), Meters(scene), *more, Picks(scene), self.guide]
        self.lists = Container(*self._beside, id="lists")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.lists, *self._below)
        yield KeyBar(keys_for(self.scene, self.KEYS))

    def show(self, scene: Scene) -> None:
        self.scene = scene
        for panel in (self.heading, *self._beside, *self._below):
            panel.show(scene)

    def say(self, message: str) -> None:
        self.show(replace(self.scene, message=plain(message)))
