"""The discovery dial, and under it what each of its positions would do."""

from paris_tui.engine.recommenders import WITHOUT_DIAL
from paris_tui.text import plain
from paris_tui.tui.controls import NOTCH
from paris_tui.tui.lines import MARGINS, Line, Span, bars, fitted, framed, wrapped
from paris_tui.tui.widgets.panel import Slider
from paris_tui.tui.words import COLOURS

LEFT, RIGHT = 11, 21  # the columns beside the track


class Dial(Slider):
    def track(self, width: int) -> range:
        return range(2 + LEFT, max(width - 2 - RIGHT, LEFT + 4))

    async def slide(self, share: float) -> None:
        if self.scene.live:
            await self.clicked(f"turn({round(share / NOTCH) * NOTCH})", twice=False)

    def draw(self, width: int, height: int) -> list[Line]:
        scene, now = self.scene, self.scene.now
        size = len(self.track(width))
        knob = round(now.discovery * (size - 1))
        track = [
            Span(f"λ {now.discovery:.2f}   ", "strong"),
            Span("0 ", "muted"),
            Span("━" * knob + "◆", "accent"),
            Span("─" * (size - knob - 1), "frame"),
            Span(" 1", "muted"),
        ]
        ink = f"strong {COLOURS[-now.camp]}" if scene.opposite else "muted"
        count = [Span(f"{scene.opposite} of {len(now.shown)} opposite", ink)]
        count = count if now.camp and now.shown else []
        body = [fitted(track, width - MARGINS, count)]
        if scene.unreachable:
            said = wrapped(scene.unreachable, width - MARGINS)
            body += [[Span(text, "warning")] for text in said]
        elif scene.curve and now.camp and now.shown:
            body += self._curve(size, knob, max(height - 3, 1))
        elif scene.live and scene.no_camps:
            body.append([Span("With no other side to reach, it only reorders the list.", "muted")])
        elif scene.live and scene.yourself and not now.camp:
            body.append(
                [Span("What each λ would show you appears once your side is clear.", "muted")]
            )
        remark = f"{plain(now.recommender)} has no dial" if now.recommender in WITHOUT_DIAL else ""
        top_right = [Span(remark, "warning")] if remark else []
        return framed(body, width, height, "Discovery dial", top_right=top_right)

    def _curve(self, size: int, knob: int, height: int) -> list[Line]:
        curve, now = self.scene.curve, self.scene.now
        counts = [curve[round(x / (size - 1) * (len(curve) - 1))] for x in range(size)]
        colour, rows = COLOURS[-now.camp], []
        for y, row in enumerate(bars(counts, len(now.shown), height)):
            label = "opposite" if y == height - 1 else ""
            scale = f"{len(now.shown)}" if y == 0 else "0" if y == height - 1 else ""
            rows.append(
                [
                    Span(label.ljust(LEFT), "muted"),
                    Span(row[:knob], colour),
                    Span(row[knob], "accent"),
                    Span(row[knob + 1 :], colour),
                    Span(f" {scale}" if height > 1 else f" 0–{scale} at each λ", "muted"),
                ]
            )
        return rows
