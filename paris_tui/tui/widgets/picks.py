"""What has been picked so far: as a strip of colours, and on a wide screen as a list."""

from paris_tui.camps import BLUE, RED
from paris_tui.engine.events import RATE
from paris_tui.text import plain
from paris_tui.tui.lines import MARGINS, Line, Span, fitted, framed, length
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.tui.words import COLOURS, figure, glyph, verdict

GAUGE = 11


class Picks(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        scene, past = self.scene, self.scene.past
        label = Span(" Your picks  " if scene.live else " Picks  ", "muted")
        stance = self._stance()
        room = max(width - length([label, *stance]) - 2, 1)
        strip = [glyph(camp, "") for camp in past.shown_camp[past.picked()][-room:].tolist()]
        return [fitted([label, *(strip or [Span("none yet", "muted")])], width - 1, stance)]

    def _stance(self) -> Line:
        """Where a newcomer seems to stand, or where a simulated user's opinion has drifted."""
        scene, now = self.scene, self.scene.now
        if now.opinion is None or (not scene.yourself and now.opinion == now.camp):
            return []
        opinion = min(max(now.opinion, -1), 1)
        side, sure = RED if opinion > 0 else BLUE, min((1 + abs(opinion)) / 2, 0.99)
        if not scene.yourself:
            said = f"opinion {now.opinion:+.2f}"
        elif not opinion:
            said = "side not known yet"
        else:
            said = f"{'seems' if now.camp == side else 'leans'} {COLOURS[side]}, {sure:.0%} sure"
        at = round((opinion + 1) / 2 * (GAUGE - 1))
        return [
            Span(f" {said}  ", "strong"),
            glyph(BLUE),
            Span("─" * at, "frame"),
            Span("◆", "accent"),
            Span("─" * (GAUGE - 1 - at) + " ", "frame"),
            glyph(RED, ""),
        ]


class Journal(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        past = scene.past.take(slice(-max(height - 2, 1), None))
        camps = (past.shown_camp * past.picked()).sum(1).tolist()
        body = []
        for back, row in enumerate(reversed(range(past.size))):
            line = [Span(f"{scene.lists - back:>3}  λ {past.discovery[row]:.2f}  ", "muted")]
            if past.event[row] == RATE:
                title = plain(scene.labels.titles[past.item[row]][:width])
                written = verdict if scene.scale.votes else figure
                rating = Span(f" {written(past.rating[row], scene.scale):>4}", "strong")
                line = fitted([*line, glyph(camps[row]), Span(title)], width - MARGINS, [rating])
            else:
                line.append(Span("skipped", "muted"))
            body.append(line)
        empty = [[Span("Ratings will be listed here, the latest first.", "muted")]]
        return framed(body or empty, width, height, "So far", top_right=[Span("rating", "muted")])
