"""The four figures, each with its course over the lists so far."""

import math
from collections.abc import Callable

from paris_tui.tui.lines import MARGINS, Line, Span, bars, framed, wrapped
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.words import other_colour, percent, squared_error

LABEL = 13
FEWEST_STEPS = 30  # a wide chart gives each step several columns


class Meters(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        half = width // 2
        boxes = self._exposure(half, height), self._error(width - half, height)
        return [left + right for left, right in zip(*boxes, strict=True)]

    def _exposure(self, width: int, height: int) -> list[Line]:
        scene, title = self.scene, "Opposite view (OVHR)"
        if not scene.camp and scene.figures.ovhr_tk is None:
            said = (
                "Counted once your side is clear." if scene.yourself else "This user has no camp."
            )
            said = "Not counted without two camps." if scene.world.no_camps else said
            body = [[Span(text, "muted")] for text in wrapped(said, width - MARGINS)]
            return framed(body, width, height, title)
        courses = {"shown": self._course("ovhr_tk", width), "picked": self._course("ovhr_u", width)}
        body = _charts(courses, percent, 1, other_colour(scene.camp), height - 2)
        chance = scene.figures.opposite_share
        return framed(
            body,
            width,
            height,
            title,
            top_right=[Span("0–100%", "muted")],
            bottom_right=[] if chance is None else [Span(f"by chance {percent(chance)}", "muted")],
        )

    def _error(self, width: int, height: int) -> list[Line]:
        if any(each.predicted is None for each in self.scene.items):
            said = wrapped("None: this scorer gives scores, not ratings.", width - MARGINS)
            return framed([[Span(text, "muted")] for text in said], width, height, "Error (MSE)")
        courses = {
            "train": self._course("mse_train", width),
            "test": self._course("mse_test", width),
        }
        worst = max([value for each in courses.values() for value in each if value > 0] or [1])
        power = 10 ** math.floor(math.log10(max(worst, 1e-9)))
        top = next(n * power for n in (1, 2, 5, 10, 20) if n * power >= worst)
        body = _charts(courses, squared_error, top, "error", height - 2)
        return framed(body, width, height, "Error (MSE)", top_right=[Span(f"0–{top:g}", "muted")])

    def _course(self, name: str, width: int) -> list[float]:
        """A value a column. The last is the current one, which a turn of the dial can move."""
        room = max(width - MARGINS - LABEL, 1)
        columns = max(room // FEWEST_STEPS, 1)
        figures = [*(each.figures for each in self.scene.past[-room:-1]), self.scene.figures]
        values = [math.nan if (n := getattr(each, name)) is None else n for each in figures]
        return [value for value in values for _ in range(columns)][-room:]


def _charts(
    courses: dict[str, list[float]],
    written: Callable[[float | None], str],
    top: float,
    ink: str,
    height: int,
) -> list[Line]:
    lines = []
    for name, values in courses.items():
        rows = bars(values, top, max(height // len(courses), 1))
        lines += [[Span(" " * LABEL), Span(row, ink)] for row in rows[:-1]]
        current = written(None if math.isnan(values[-1]) else values[-1])
        label = f"{current:>{LABEL - len(name) - 1}} "
        lines.append([Span(name, "muted"), Span(label, "strong"), Span(rows[-1], ink)])
    return lines
