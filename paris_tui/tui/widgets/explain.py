"""Why the chosen item is in the list."""

import numpy as np

from paris_tui.engine.arrays import Floats
from paris_tui.tui.lines import MARGINS, Line, Span, bars, fitted, framed, wrapped
from paris_tui.tui.marks import camp_name, glyph
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.explanation import Explanation, Moved
from paris_tui.views.words import colour, figure

BINS, NAME = 10, 8


class Explain(ScenePanel):
    def draw(self, width: int, height: int) -> list[Line]:
        scene, why, inner = self.scene, self.scene.lens, width - MARGINS
        if not isinstance(why, Explanation):
            return []
        scale, discovery = scene.world.scale, scene.discovery
        space: list[Line] = [[]] * (height > 20)
        groups = {camp: each for camp, each in why.ratings.items() if len(each)}
        ends = "" if scale.votes else f", {scale.low:g} to {scale.high:g}"
        body = [[Span(f"How {'it was' if scene.world.no_camps else 'each camp'} rated", "title")]]
        body[0] += [Span(" it" * (not scene.world.no_camps), "title"), Span(ends, "muted")]
        for camp, ratings in groups.items():
            body += self._spread(camp, ratings, inner, 2 if height > 20 else 1)
        if not groups:
            body.append([Span("Nobody is known to have rated it.", "muted")])
        gap = "" if why.gap is None else f"gap {figure(why.gap, scale)}"
        predicted = [Span("This scorer gives only scores.", "muted")]
        if why.predicted is not None and why.predicted_without_dial is not None:
            predicted = [
                Span(figure(why.predicted, scale), "strong"),
                Span(f" at λ {discovery:.2f}, ", "muted"),
                Span(figure(why.predicted_without_dial, scale), "strong"),
                Span(" without the dial", "muted"),
            ]
        body += [
            *space,
            [
                Span(f"Φ {why.phi:.2f}", "strong"),
                Span(f" {why.division}   ", "muted"),
                Span(gap, "strong"),
            ],
            [],
            [Span("Predicted for you", "title")],
            predicted,
            [],
            *self._moved(why.moved, inner),
        ]
        return framed(body, width, height, "Why this item")

    def _moved(self, moved: list[Moved] | None, width: int) -> list[Line]:
        if moved is None:
            said = "With this recommender and these ratings, the dial changes no rating."
            return [[Span(text, "muted")] for text in wrapped(said, width)]
        title, scale = Span("Your ratings it moved most", "title"), self.scene.world.scale
        lines = [fitted([title], width, [Span("r → r′", "muted")])]
        for each in moved:
            change = f" {figure(each.rating, scale):>4} → {figure(each.depolarized, scale):>4}"
            lines.append(fitted([glyph(each.camp), Span(each.title)], width, [Span(change)]))
        return lines if moved else [*lines, [Span("None at λ 0. Turn the dial with →", "muted")]]

    def _spread(self, camp: int, ratings: Floats, width: int, height: int) -> list[Line]:
        """One camp's ratings: the share that agree, or a histogram."""
        scale, ink = self.scene.world.scale, colour(camp)
        name = fitted([camp_name(camp) if camp else Span("people", "muted")], NAME)
        stretch = max(min((width - NAME - 20) // BINS, 3), 1)
        if scale.votes:
            agreed = int((ratings > (scale.low + scale.high) / 2).sum())
            filled = round(BINS * stretch * agreed / len(ratings))
            bar = [Span("━" * filled, ink), Span("─" * (BINS * stretch - filled), "frame")]
            return [[*name, *bar, Span(f" {agreed:,} of {len(ratings):,} agree")]]
        counts = np.histogram(ratings.clip(scale.low, scale.high), BINS, (scale.low, scale.high))[0]
        *upper, last = bars(counts.repeat(stretch).tolist(), counts.max(), height)
        mean = Span(f" mean {figure(ratings.mean(), scale)}, n = {len(ratings):,}")
        return [
            *([Span(" " * NAME), Span(row, ink)] for row in upper),
            [*name, Span(last, ink), mean],
        ]
