"""What has been picked so far: as a strip of colours, and on a wide screen as a list."""

import numpy as np

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.tui.lines import MARGINS, Line, Span, fitted, framed, length
from paris_tui.tui.marks import glyph
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.guidance import stance
from paris_tui.views.scene import Answered
from paris_tui.views.words import colour, figure, verdict

GAUGE = 11


class Picks(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        label = Span(" Your picks  " if scene.live else " Picks  ", "muted")
        gauge = self._gauge()
        rated = [each for each in scene.past if each.rating is not None][-width:]
        liked = scene.world.scale.liked(np.array([each.rating for each in rated]))
        strip = [_mark(*each) for each in zip(rated, liked, strict=True)]
        disliked = {mark.text for mark, yes in zip(strip, liked, strict=True) if not yes}
        key = [Span(f"  ({' '.join(sorted(disliked))} disliked)", "muted")] * bool(disliked)
        room = max(width - length([label, *gauge]) - 2, 1)
        strip = strip + key if length(strip + key) <= room else strip[-room:]
        return [fitted([label, *(strip or [Span("none yet", "muted")])], width - 1, gauge)]

    def _gauge(self) -> Line:
        said, opinion = stance(self.scene), min(max(self.scene.opinion or 0, -1), 1)
        if not said:
            return []
        at = round((opinion + 1) / 2 * (GAUGE - 1))
        return [
            Span(f" {said}  ", "strong"),
            glyph(BLUE),
            Span("─" * at, "frame"),
            Span("◆", "accent"),
            Span("─" * (GAUGE - 1 - at) + " ", "frame"),
            glyph(RED, ""),
        ]


def _mark(answer: Answered, liked: bool) -> Span:
    if liked:
        return glyph(answer.item_camp, "")
    return Span(CAMPS[answer.item_camp].outline, colour(answer.item_camp))


class Journal(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        scene, scale = self.scene, self.scene.world.scale
        body = []
        for back, answer in enumerate(scene.past[::-1][:height]):
            line = [Span(f"{scene.lists - back:>3}  λ {answer.discovery:.2f}  ", "muted")]
            if answer.item is not None and answer.rating is not None:
                title = scene.world.title_of(answer.item)[:width]
                written = verdict if scale.votes else figure
                rating = Span(f" {written(answer.rating, scale):>4}", "strong")
                line += [] if scene.blind else [glyph(answer.item_camp)]
                line = fitted([*line, Span(title)], width - MARGINS, [rating])
            else:
                line.append(Span("skipped" if answer.item is None else "passed", "muted"))
            body.append(line)
        empty = [[Span("Ratings will be listed here, the latest first.", "muted")]]
        return framed(body or empty, width, height, "So far", top_right=[Span("rating", "muted")])
