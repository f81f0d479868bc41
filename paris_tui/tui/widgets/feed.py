"""The list of recommendations."""

from collections.abc import Sequence

from paris_tui.tui.lines import (
    MARGINS,
    Line,
    Span,
    clipped,
    fitted,
    framed,
    inked,
    length,
    shared_rows,
    wrapped,
)
from paris_tui.tui.marks import glyph
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.views.guidance import ending, prompt
from paris_tui.views.ratings import buttons, two_answers
from paris_tui.views.scene import Item
from paris_tui.views.tour import ANSWERS, list_title
from paris_tui.views.words import colour, figure

INDENT = 4  # the cursor and the camp
ROOMY, SPACIOUS = 60, 100  # the widths from which a row has its Φ, and a bar for its prediction
BAR, LONGEST_TITLE = 14, 4000


class ItemList(ScenePanel):
    """Lays out any list of items in the room that there is."""

    def rows(self, shown: Sequence[Item], cursor: int, width: int, height: int) -> list[Line]:
        """The chosen item is shown whole, and the others share what is left."""
        items = [self._item(each, width) for each in shown]
        sizes = shared_rows([len(lines) for lines in items], height, max(cursor, 0))
        spare = height - sum(sizes)
        gap = min(spare // len(items), 3)
        rows: list[Line] = [[]] * (spare - gap * (len(items) - 1) > 1)
        for place, (lines, size) in enumerate(zip(items, sizes, strict=True)):
            for n, (left, right) in enumerate(lines[:size]):
                if n == size - 1 < len(lines) - 1:
                    room = width - INDENT - length(right)
                    left = [left[0], Span(clipped(left[1].text + "…", room))]
                pointer = Span("▶ " if place == cursor and not n else "  ", "accent")
                row = fitted([pointer, *left], width, right)
                rows.append(inked(row, "chosen" * (place == cursor), self.row_action(place)))
            rows += [[]] * gap
        return [*rows, *[[]] * height][:height]

    def row_action(self, place: int) -> str:
        return ""

    def headings(self, width: int) -> Line:
        scene = self.scene
        if scene.act == "blind":
            to_go = max(ANSWERS - scene.lists, 1)
            return [Span("■" * scene.lists, "accent"), Span("□" * to_go, "muted")]
        if scene.act or scene.blind:
            return []
        predicted = [Span("predicted", "muted")] * (scene.items[0].predicted is not None)
        if width - MARGINS < ROOMY:
            return predicted
        return [*predicted, Span(" ── " * len(predicted), "frame"), Span("Φ", "muted")]

    def _item(self, item: Item, width: int) -> list[tuple[Line, Line]]:
        """Each line's left and right part."""
        scale, right = self.scene.world.scale, []
        if self.scene.act:  # the tour has no numbers
            item = item._replace(predicted=None, phi=None)
        if item.opposite:
            tag = "  opposite view" if width >= ROOMY else " opp."
            right.append(Span(tag, f"{colour(item.camp)} strong"))
        if width >= SPACIOUS and item.predicted is not None:
            filled = round(BAR * (item.predicted - scale.low) / (scale.high - scale.low))
            right += [Span("  " + "━" * filled, colour(item.camp))]
            right += [Span("─" * (BAR - filled), "frame")]
        if item.predicted is not None:
            right.append(Span(f" {figure(item.predicted, scale):>{5 if width >= ROOMY else 4}}"))
        if width >= ROOMY and item.phi is not None:
            right.append(Span(f"{item.phi:.2f}".removeprefix("0").rjust(6), "muted"))
        room = max(width - INDENT, 2)
        first, *rest = wrapped(item.title[:LONGEST_TITLE], room, room - length(right))
        mark = Span("– ", "muted") if self.scene.blind else glyph(item.camp)
        return [
            ([mark, Span(first)], right),
            *(([Span("  "), Span(text)], []) for text in rest),
        ]


class Feed(ItemList):
    """The list to rate from, with the ways to rate it."""

    def draw(self, width: int, height: int) -> list[Line]:
        scene, inner = self.scene, width - MARGINS
        if not scene.items:
            texts = [text for sentence in ending(scene) for text in wrapped(sentence, inner)]
            words = [[Span(text.center(inner), "strong")] for text in texts]
            blank: list[Line] = [[]] * ((height - 2 - len(words)) // 2)
            return framed(blank + words, width, height, "The end")
        advice = prompt(scene)
        asked = str(advice) if inner >= ROOMY else advice.state
        ink = "prompt" if scene.typed is None else "accent"
        said = [[Span(text, ink)] for text in wrapped(asked, inner)[:2]] if asked else []
        rows = self.rows(scene.items, scene.cursor, inner, height - 2 - len(said))
        title = list_title(scene)
        if scene.contested and inner >= ROOMY and not scene.act:
            title += ", from the contested items"
        if isinstance(scene.lens, tuple):
            title += f", at λ {scene.discovery:.2f}"
        if len(scene.items) > height - 2 - len(said):
            title += f" · {scene.cursor + 1} of {len(scene.items)}" * (scene.cursor >= 0)
        lenses = [
            span
            for name in ("compare", "explain", "map")[: 1 if scene.blind else 3]
            for span in inked(
                [Span(f" {name[0]}", "key"), Span(f" {name} ", "muted")], "", f"look('{name}')"
            )
        ]
        contested = [Span("contested statements only", "muted")] * scene.contested
        return framed(
            rows + said,
            width,
            height,
            title,
            top_right=self.headings(width),
            bottom=self._buttons(inner) if scene.live else (),
            bottom_right=contested if scene.act else lenses if scene.live else (),
        )

    def row_action(self, place: int) -> str:
        return f"choose({place})" if self.scene.live else ""

    async def clicked(self, action: str, twice: bool) -> None:
        await super().clicked("enter" if twice and action.startswith("choose") else action, twice)

    async def on_mouse_scroll_down(self) -> None:
        if self.scene.live:
            await self.clicked("move(1)", twice=False)

    async def on_mouse_scroll_up(self) -> None:
        if self.scene.live:
            await self.clicked("move(-1)", twice=False)

    def _buttons(self, width: int) -> Line:
        scale = self.scene.world.scale
        offered = {label: f"rate({rating!r})" for label, rating in buttons(scale).items()}
        if self.scene.act or scale.votes:
            labels = "y {},n {},p pass".format(*two_answers(scale)).split(",")
            offered = dict(zip(labels, ("like(True)", "like(False)", "pass"), strict=True))
        pad = " " * (sum(len(label) + 3 for label in offered) <= width)
        line = []
        for label, action in offered.items():
            line += [Span(f"{pad}{label}{pad}", "button", action), Span(" ")]
        return line[:-1]


class Compare(ItemList):
    """The list that the same ratings would give at λ = 0."""

    def draw(self, width: int, height: int) -> list[Line]:
        scene, plain = self.scene, self.scene.lens
        if not isinstance(plain, tuple):
            return []
        yours = {each.id for each in scene.items}
        replaced = sum(each.id not in yours for each in plain)
        said = f"The dial replaced {replaced} of {len(plain)}."
        if not scene.discovery:
            said = "The same list, until you turn the dial with →"
        words = [[Span(text, "prompt")] for text in wrapped(said, width - MARGINS)]
        rows = self.rows(plain, -1, width - MARGINS, height - 2 - len(words))
        return framed(rows + words, width, height, "At λ 0", top_right=self.headings(width))
