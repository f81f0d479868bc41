"""The discovery dial, and under it what each of its positions would do."""

from paris_tui.tui.lines import MARGINS, Line, Span, bars, fitted, framed, length, wrapped
from paris_tui.tui.widgets.panel import Slider
from paris_tui.views.controls import NOTCH
from paris_tui.views.tour import DIAL_ENDS
from paris_tui.views.words import other_colour

LEFT, RIGHT = 11, 21  # the columns beside the track


class DialPanel(Slider):
    def track(self, width: int) -> range:
        return range(2 + LEFT, max(width - 2 - RIGHT, LEFT + 4))

    async def slide(self, share: float) -> None:
        if self.scene.live:
            await self.clicked(f"turn({round(share / NOTCH) * NOTCH})", twice=False)

    def draw(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        size = len(self.track(width))
        knob = round(scene.discovery * (size - 1))
        track = [
            Span(f"λ {scene.discovery:.2f}   ", "strong"),
            Span("0 ", "muted"),
            Span("━" * knob + "◆", "accent"),
            Span("─" * (size - knob - 1), "frame"),
            Span(" 1", "muted"),
        ]
        ink = f"strong {other_colour(scene.camp)}" if scene.opposite else "muted"
        count = [Span(f"{scene.opposite} of {len(scene.items)} opposite", ink)]
        count = count if scene.camp and scene.items else []
        body = [fitted(track, width - MARGINS, count)]
        if scene.act:
            low, high = ([Span(each, "muted")] for each in DIAL_ENDS)
            span = max(size + 4, length(low + high) + 3)
            indent = Span(" " * min(LEFT - 2, width - MARGINS - span))
            body.append([indent, *fitted(low, span, high)])
        elif scene.blind:
            pass
        elif scene.unreachable:
            said = wrapped(scene.unreachable, width - MARGINS)
            body += [[Span(text, "warning")] for text in said]
        elif scene.curve and scene.camp and scene.items:
            body += self._curve(size, knob, max(height - 3, 1))
        elif scene.live and scene.world.no_camps:
            body.append([Span("It may change the list, but has no other side to reach.", "muted")])
        elif scene.live and scene.yourself and not scene.camp:
            body.append(
                [Span("What each λ would show you appears once your side is clear.", "muted")]
            )
        remark = "" if scene.has_dial else f"{scene.recommender} has no dial"
        top_right = [Span(remark, "warning")] if remark else []
        return framed(
            body, width, height, "The dial" if scene.act else "Discovery dial", top_right=top_right
        )

    def _curve(self, size: int, knob: int, height: int) -> list[Line]:
        scene, curve = self.scene, self.scene.curve
        counts = [curve[round(x / (size - 1) * (len(curve) - 1))] for x in range(size)]
        ink, rows = other_colour(scene.camp), []
        for y, row in enumerate(bars(counts, len(scene.items), height)):
            label = "opposite" if y == height - 1 else ""
            scale = f"{len(scene.items)}" if y == 0 else "0" if y == height - 1 else ""
            rows.append(
                [
                    Span(label.ljust(LEFT), "muted"),
                    Span(row[:knob], ink),
                    Span(row[knob], "accent"),
                    Span(row[knob + 1 :], ink),
                    Span(f" {scale}" if height > 1 else f" 0–{scale} at each λ", "muted"),
                ]
            )
        return rows
