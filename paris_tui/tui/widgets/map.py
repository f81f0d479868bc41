"""Users and items on the two main axes of taste."""

import numpy as np
from textual.app import ComposeResult
from textual.containers import Vertical
from textual_plot import PlotWidget

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.arrays import Floats
from paris_tui.tui.lines import Line, Span, inked
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.scene import Scene
from paris_tui.views.taste_map import TasteMap
from paris_tui.views.words import colour

USERS = {RED: CAMPS[RED].glyph, BLUE: CAMPS[BLUE].glyph, 0: "■"}
ITEMS = {RED: CAMPS[RED].outline, BLUE: CAMPS[BLUE].outline, 0: CAMPS[0].glyph}
YOU, CHOSEN = "@", "▶"


class Legend(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        camps = (0,) if self.scene.world.no_camps else (RED, BLUE)
        users, items = ([Span(of[n], colour(n)) for n in camps] for of in (USERS, ITEMS))
        marks = {
            "users": users,
            "items": items,
            "you": [Span(YOU, "accent marked")],
            "your list": inked(items[:1], "marked"),
        }
        parts = ([Span(" "), *mark, Span(f" {name} ", "muted")] for name, mark in marks.items())
        return [[span for part in parts for span in part]]


class Map(Vertical):
    BORDER_TITLE = "Map of taste"

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._plot = PlotWidget(allow_pan_and_zoom=False)
        self._plot.can_focus = False

    def compose(self) -> ComposeResult:
        yield self._plot
        yield Legend(self.scene)

    def on_mount(self) -> None:
        plot = self._plot
        plot.margin_top = plot.margin_bottom = plot.margin_left = 0
        plot.set_xticks([])
        plot.set_yticks([])
        self.app.theme_changed_signal.subscribe(self, lambda _: self.show(self.scene))
        self.show(self.scene)

    def show(self, scene: Scene) -> None:
        self.scene, points = scene, scene.lens
        if not isinstance(points, TasteMap):
            return
        self._plot.clear()
        everything = np.vstack([points.users, points.items, points.listed, points.you])
        low, high = everything.min(0), everything.max(0)
        margin = 0.04 * (high - low) + 1e-6
        self._plot.set_xlimits(low[0] - margin[0], high[0] + margin[0])
        self._plot.set_ylimits(low[1] - margin[1], high[1] + margin[1])
        for camp in (0, RED, BLUE):
            self._mark(points.items[points.item_camps == camp], ITEMS[camp], colour(camp))
        for camp in (0, RED, BLUE):
            self._mark(points.users[points.user_camps == camp], USERS[camp], colour(camp))
        for place in sorted(range(len(points.listed)), key=lambda place: place == scene.cursor):
            camp = scene.items[place].camp
            marker = CHOSEN if place == scene.cursor else ITEMS[camp]
            self._mark(points.listed[[place]], marker, colour(camp), "marked")
        self._mark(points.you[None], YOU, "accent", "marked")

    def _mark(self, places: Floats, marker: str, *inks: str) -> None:
        styles = (self.screen.get_component_rich_style(f"ink--{n}", partial=True) for n in inks)
        self._plot.scatter(places[:, 0], places[:, 1], marker, " ".join(map(str, styles)))
