"""The base of the widgets that draw their own lines."""

from itertools import groupby
from operator import attrgetter

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from paris_tui.tui.lines import Line
from paris_tui.views.scene import Scene


class Panel(Widget):
    """A change repaints only the lines that differ, and never asks for a new layout."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._lines: list[Line] = []
        self._drawn_at = (0, 0)
        self._inks: dict[str, Style] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        before, self._lines = self._lines, self.draw(width, height) if width and height else []
        self._drawn_at = width, height
        if len(before) != len(self._lines):
            self.refresh()
            return
        pairs = enumerate(zip(before, self._lines, strict=True))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The resize event comes only after a frame at the new size has been drawn.
        if self._drawn_at != self.size and all(self.size):
            self._drawn_at, self._lines = self.size, self.draw(*self.size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        runs = groupby((span for span in line if span.text), attrgetter("ink"))
        return Strip([Segment("".join(s.text for s in run), self._style(ink)) for ink, run in runs])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks = {}

    async def on_click(self, event: events.Click) -> None:
        x = event.x
        for span in self._lines[event.y] if 0 <= event.y < len(self._lines) else []:
            x -= cell_len(span.text)
            if x < 0:
                if span.action:
                    await self.clicked(span.action, twice=event.chain == 2)
                return

    async def clicked(self, action: str, twice: bool) -> None:
        await self.app.run_action(action, self.screen)

    def _style(self, ink: str) -> Style:
        if ink not in self._inks:
            self._inks[ink] = Style.chain(
                self.rich_style,
                *(
                    self.screen.get_component_rich_style(f"ink--{name}", partial=True)
                    for name in ink.split()
                ),
            )
        return self._inks[ink]


class ScenePanel(Panel):
    """A panel that draws a part of its screen's scene."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.redraw()


class Slider(ScenePanel):
    """A panel with a track that the mouse can press and drag along."""

    def track(self, width: int) -> range:
        """The columns that the track covers."""
        raise NotImplementedError

    async def slide(self, share: float) -> None:
        raise NotImplementedError

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        track = self.track(self.size.width)
        if track.start - 2 <= event.x < track.stop + 2:
            self.capture_mouse()
            await self._follow(event)

    async def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            await self._follow(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    async def _follow(self, event: events.MouseEvent) -> None:
        track = self.track(self.size.width)
        share = (event.screen_x - self.region.x - track.start) / max(len(track) - 1, 1)
        await self.slide(min(max(share, 0), 1))
