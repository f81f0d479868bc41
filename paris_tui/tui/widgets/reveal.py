"""The reveal: every list side by side, what each camp stands for, and what was never shown."""

from collections.abc import Sequence
from itertools import zip_longest

from paris_tui.tui.lines import Line, Span, clipped, fitted, length, shared_rows, wrapped
from paris_tui.tui.marks import glyph, sentences
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.tui.widgets.wall import wall
from paris_tui.views.reveal import DEFINING, Quotes, Reveal
from paris_tui.views.scene import Scene
from paris_tui.views.words import colour

GUTTER = 17  # the columns beside the statements, for their heading
SIDE_BY_SIDE = 150  # columns from which the groups of statements stand in one band
MOST_SWEPT = 15
SWEEP = 0.07  # seconds from one list's colours coming on to the next's


class RevealPanel(ScenePanel):
    """It fits one screen. Where that cuts a statement short, later pages have them all whole."""

    _page = 0
    _unlit = 0  # lists whose colours have yet to come on

    def show(self, scene: Scene) -> None:
        if scene.reveal and not self.scene.reveal:
            self._page = 0
            if self.app.animation_level != "none":
                self._unlit = min(len(scene.reveal.lists), MOST_SWEPT)
                self.set_timer(3 * SWEEP, self._light_one)
        super().show(scene)

    def turn_page(self, by: int) -> None:
        if self.scene.reveal:
            pages = self._pages(self.scene.reveal, self.size.width - 4, self.size.height)
            self._page = min(max(self._page + by, 0), len(pages) - 1)
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.turn_page(1)

    def on_mouse_scroll_up(self) -> None:
        self.turn_page(-1)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.scene.reveal:
            return []
        pages = self._pages(self.scene.reveal, width - 4, height)
        return [[Span("  "), *line] for line in pages[min(self._page, len(pages) - 1)]]

    def _light_one(self) -> None:
        self._unlit = max(self._unlit - 1, 0)
        if self._unlit:
            self.set_timer(SWEEP, self._light_one)
        self.redraw()

    def _pages(self, reveal: Reveal, width: int, height: int) -> list[list[Line]]:
        width = max(width, GUTTER + 8)
        groups = [each for each in (*reveal.stands_for, reveal.never_shown) if each]
        bands = [groups] if width >= SIDE_BY_SIDE and groups else [[each] for each in groups]
        whole = [_band(each, width, None) for each in bands]
        story = sentences(reveal.story, width, self.scene.world)
        places = min(max((len(each.places) for each in reveal.lists), default=0), height // 4)

        # Rows go first to what must be there, and then to each of these in turn.
        rows = [max(2, *(len(each.titles) for each in band)) for band in bands]
        spare = height - 2 - len(story) - places - sum(rows)

        def take(wanted: int) -> int:
            nonlocal spare
            given = max(min(wanted, spare), 0)
            spare -= given
            return given

        under_wall, over_last, under_story = take(1), take(1), take(1)
        while spare > 0 and (short := [n for n, each in enumerate(whole) if rows[n] < len(each)]):
            rows[short[-1]] += take(1)
        over_headline, between = take(1), take(1)
        tall = 1 + take(min(spare // max(places, 1), 4) * places) // max(places, 1)

        fitting = [_band(each, width, n) for each, n in zip(bands, rows, strict=True)]
        cut = fitting != whole
        more = [Span("↓", "key", "move(1)"), Span(" read them in full", "muted", "move(1)")]
        headline = sentences(reveal.headline, 999, self.scene.world, "accent")[0]
        first: list[Line] = [
            *[[]] * (over_headline + spare // 3),
            fitted(headline, width, more if cut and length(headline + more) < width else []),
            *story,
            *[[]] * under_story,
            *wall(reveal.lists, width, places, tall, self._unlit),
        ]
        for gap, lines in zip((under_wall, between, over_last), fitting, strict=False):
            first += [*[[]] * gap, *lines]
        return [first, *(_paged(whole, height) if cut or len(first) > height else [])]


def _band(groups: Sequence[Quotes], width: int, height: int | None) -> list[Line]:
    share = (width + 2) // len(groups)
    columns = [_statements(each, share - 2, height) for each in groups]
    return [
        [span for cell in row for span in fitted(cell or [], share)]
        for row in zip_longest(*columns)
    ]


def _statements(group: Quotes, width: int, height: int | None) -> list[Line]:
    """Beside their heading. Without a height they are whole."""
    room = width - GUTTER - 2
    titles = [wrapped(title, room) for title in group.titles]
    needs = [len(each) for each in titles]
    # One whole statement says more of a camp than three halves. Those never shown all appear.
    whole_first = 0 if 0 < len(needs) <= DEFINING else None
    sizes = needs if height is None else shared_rows(needs, height, whole_first)
    texts: list[Line] = []
    for title, size in zip(titles, sizes, strict=True):
        for n, text in enumerate(title[:size]):
            text = clipped(" ".join(title[n : n + 2]), room) if n == size - 1 else text
            texts.append([Span("  ") if n else glyph(group.camp), Span(text)])
    heading = wrapped(group.heading, GUTTER - 1)[:2]
    labels = [
        *(Span(text, f"{colour(group.camp)} strong") for text in heading),
        *(Span(text, "muted") for text in wrapped(group.remark, GUTTER - 1)),
    ]
    rows = zip_longest(labels[: height or None], texts)
    return [fitted([label] if label else [], GUTTER) + (text or []) for label, text in rows]


def _paged(bands: list[list[Line]], height: int) -> list[list[Line]]:
    lines, size = [line for band in bands for line in [[], *band]], max(height - 1, 1)
    pages = [[*lines[n : n + size], *[[]] * size][:size] for n in range(0, len(lines), size)]
    for number, page in enumerate(pages, 2):
        page.append([Span("↑↓", "key"), Span(f" page {number} of {len(pages) + 1}", "muted")])
    return pages
