"""The panels that play and replay both show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container

from paris_tui.text import plain
from paris_tui.tui.keys import Key, keys_for
from paris_tui.tui.screens.base import AppScreen
from paris_tui.tui.widgets.bars import Guide, KeyBar
from paris_tui.tui.widgets.dial import DialPanel
from paris_tui.tui.widgets.feed import Feed
from paris_tui.tui.widgets.heading import Heading
from paris_tui.tui.widgets.meters import Meters
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.tui.widgets.picks import Journal, Picks
from paris_tui.tui.widgets.reveal import RevealPanel
from paris_tui.tui.widgets.trends import Trends
from paris_tui.views.scene import Scene
from paris_tui.views.tour import trends


class PanelScreen(AppScreen):
    """The stylesheet says which panels each act, and a blind scene, leave out."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-medium"), (44, "-tall")]  # noqa: RUF012

    def __init__(self, scene: Scene, more: Iterable[ScenePanel] = ()) -> None:
        super().__init__()
        self.scene, self.credit = scene, scene.world.credit
        self.heading, self.guide, self.reveal = Heading(scene), Guide(scene), RevealPanel(scene)
        self._beside = [Feed(scene), Journal(scene)]
        self._below = [
            DialPanel(scene),
            Meters(scene),
            Trends(scene),
            *more,
            Picks(scene),
            self.guide,
        ]
        self._key_bar = KeyBar(self.keys_now())
        self.lists = Container(*self._beside, id="lists")
        self._mark_stage()

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.reveal, self.lists, *self._below, self._key_bar)

    def keys_now(self) -> Sequence[Key]:
        return keys_for(self.scene)

    def ideas(self) -> Sequence[str]:
        return () if self.scene.blind else ("▲ ●", "λ") if self.scene.act else super().ideas()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self._mark_stage()
        for panel in (self.heading, self.reveal, *self._beside, *self._below):
            panel.show(scene)
        self._key_bar.show(self.keys_now())

    def say(self, message: str) -> None:
        self.show(replace(self.scene, message=plain(message)))

    def _mark_stage(self) -> None:
        scene = self.scene
        self.set_class(scene.blind, "-blind")
        self.set_class(bool(scene.act), "-tour")
        self.set_class(scene.act == "dial" and bool(trends(scene)), "-trends")
        self.set_class(bool(scene.reveal), "-reveal")
