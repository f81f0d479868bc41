"""Where a replay stands, and where the dial was turned."""

from itertools import groupby

import numpy as np

from paris_tui.tui.lines import Line, Span, framed
from paris_tui.tui.widgets.panel import Slider
from paris_tui.views.playback import Playback
from paris_tui.views.scene import Scene


class Timeline(Slider):
    def __init__(self, scene: Scene, playback: Playback) -> None:
        super().__init__(scene)
        self._playback = playback

    def track(self, width: int) -> range:
        return range(2, max(width - 2, 4))

    async def slide(self, share: float) -> None:
        await self.clicked(f"seek({share})", twice=False)

    def draw(self, width: int, height: int) -> list[Line]:
        playback, size = self._playback, len(self.track(width))
        per_event = (size - 1) / max(len(playback.rows) - 1, 1)
        at = round(playback.place * per_event)
        turns_before = playback.turns.searchsorted((np.arange(size + 1) - 0.5) / per_event)
        cells = [("━", "accent")] * at + [("─", "frame")] * (size - at)
        for x in np.flatnonzero(np.diff(turns_before)).tolist():
            cells[x] = ("λ", "strong")
        cells[at] = ("◆", "accent")
        track = [Span(mark * len(list(run)), ink) for (mark, ink), run in groupby(cells)]
        whose = "" if playback.user is None else f" of {playback.title_of(playback.user)}"
        caveat = "" if playback.header.complete else "this run was interrupted"
        caveat = caveat if playback.whole else "only the start has been read"
        return framed(
            [track],
            width,
            height,
            f"Timeline{whose}",
            top_right=[Span(f"step {playback.step:,} of {playback.session.size - 1:,}", "strong")],
            bottom=[Span(caveat, "warning")] if caveat else [],
            bottom_right=[Span("λ marks a turn of the dial", "muted")]
            if len(playback.turns)
            else [],
        )
