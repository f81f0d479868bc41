"""The tour's sparklines, each with its sentence."""

from paris_tui.tui.lines import MARGINS, Line, Span, bars, fitted, framed
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.tour import trends
from paris_tui.views.words import other_colour

NAME, SENTENCE = 12, 47  # columns
GAP = 3 / 8  # of a row, left clear above each chart
STEPS = 18  # a wide chart gives each list several columns


class Trends(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        found = trends(self.scene)
        room = min(max(width - MARGINS - NAME - SENTENCE, 4), 6 * STEPS)
        body: list[Line] = []
        for trend, ink in zip(
            found, (other_colour(self.scene.camp), "guide", "error"), strict=False
        ):
            values = [value for value in trend.values for _ in range(max(room // STEPS, 1))]
            rows = max((height - 2) // len(found), 1)
            *upper, last = bars(values[-room:], trend.top * rows / (rows - GAP), rows)
            body += [[Span(" " * (NAME + SENTENCE)), Span(row, ink)] for row in upper]
            said = [Span(trend.name.ljust(NAME), "strong"), Span(trend.sentence)]
            body.append([*fitted(said, NAME + SENTENCE), Span(last, ink)])
        return framed(body, width, height, "List by list")
