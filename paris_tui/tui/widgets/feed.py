"""The list of recommendations."""

from paris_tui.engine.events import Event, Shown
from paris_tui.tui.guidance import ending
from paris_tui.tui.keypad import buttons, how_to_rate
from paris_tui.tui.lines import MARGINS, Line, Span, clipped, fitted, framed, inked, length, wrapped
from paris_tui.tui.scene import briefly
from paris_tui.tui.widgets.panel import ScenePanel
from paris_tui.tui.words import COLOURS, figure, glyph, verdict

INDENT = 4  # the cursor and the camp
ROOMY, SPACIOUS = 60, 100  # the widths from which a row has its Φ, and a bar for its prediction
BAR, LONGEST_TITLE = 14, 4000


class Listing(ScenePanel):
    """Lays out any list of items in the room that there is."""

    def rows(self, event: Event, cursor: int, width: int, height: int) -> list[Line]:
        """The chosen item is shown whole, and the others share what is left."""
        items = [self._item(event, each, width) for each in event.shown]
        sizes = _shares([len(lines) for lines in items], max(cursor, 0), height)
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
        if width - MARGINS < ROOMY:
            return [Span("predicted", "muted")]
        return [Span("predicted", "muted"), Span(" ── ", "frame"), Span("Φ", "muted")]

    def _item(self, event: Event, item: Shown, width: int) -> list[tuple[Line, Line]]:
        """Each line's left and right part."""
        scale, right = self.scene.scale, []
        if item.camp * event.camp < 0:
            tag = "  opposite view" if width >= ROOMY else " opp."
            right.append(Span(tag, f"{COLOURS[item.camp]} strong"))
        if width >= SPACIOUS:
            filled = round(BAR * (item.predicted - scale.low) / (scale.high - scale.low))
            right += [Span("  " + "━" * filled, COLOURS[item.camp])]
            right += [Span("─" * (BAR - filled), "frame")]
        right.append(Span(f" {figure(item.predicted, scale):>{5 if width >= ROOMY else 4}}"))
        if width >= ROOMY:
            right.append(Span(f"{item.phi:.2f}".removeprefix("0").rjust(6), "muted"))
        room = max(width - INDENT, 2)
        first, *rest = wrapped(item.title[:LONGEST_TITLE], room, room - length(right))
        return [
            ([glyph(item.camp), Span(first)], right),
            *(([Span("  "), Span(text)], []) for text in rest),
        ]


def _shares(needs: list[int], cursor: int, room: int) -> list[int]:
    """How many lines each item gets. Those that get none have scrolled out of sight."""
    sizes = [0] * len(needs)
    sizes[cursor] = min(needs[cursor], max(room, 0))
    room -= sizes[cursor]
    nearest = sorted(range(len(needs)), key=lambda place: abs(place - cursor))
    for order in (nearest, *[range(len(needs))] * min(max(needs), room)):
        for place in order:
            if room > 0 and sizes[place] < needs[place]:
                sizes[place] += 1
                room -= 1
    return sizes


class Feed(Listing):
    """The list to rate from, with the ways to rate it."""

    def draw(self, width: int, height: int) -> list[Line]:
        scene, inner = self.scene, width - MARGINS
        if not scene.now.shown:
            texts = [text for sentence in ending(scene) for text in wrapped(sentence, inner)]
            words = [[Span(text.center(inner), "strong")] for text in texts]
            blank: list[Line] = [[]] * ((height - 2 - len(words)) // 2)
            return framed(blank + words, width, height, "The end")
        state, keys = self._prompt()
        prompt = f"{state} {keys}".strip() if inner >= ROOMY else state
        ink = "prompt" if scene.typed is None else "accent"
        said = [[Span(text, ink)] for text in wrapped(prompt, inner)[:2]] if prompt else []
        rows = self.rows(scene.now, scene.cursor, inner, height - 2 - len(said))
        title = "For you" if scene.live else "The list"
        if isinstance(scene.lens, Event):
            title += f", at λ {scene.now.discovery:.2f}"
        if len(scene.now.shown) > height - 2 - len(said):
            title += f" · {scene.cursor + 1} of {len(scene.now.shown)}" * (scene.cursor >= 0)
        lenses = [
            span
            for name in ("compare", "explain", "map")
            for span in inked(
                [Span(f" {name[0]}", "key"), Span(f" {name} ", "muted")], "", f"look('{name}')"
            )
        ]
        return framed(
            rows + said,
            width,
            height,
            title,
            top_right=self.headings(width),
            bottom=self._buttons(inner) if scene.live else (),
            bottom_right=lenses if scene.live else (),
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
        offered = buttons(self.scene.scale)
        pad = " " * (sum(len(label) + 3 for label in offered) <= width)
        line = []
        for label, rating in offered.items():
            line += [Span(f"{pad}{label}{pad}", "button", f"rate({rating!r})"), Span(" ")]
        return line[:-1]

    def _prompt(self) -> tuple[str, str]:
        """How things stand with the chosen item, and the keys, for where there is room."""
        scene, now, scale = self.scene, self.scene.now, self.scene.scale
        who = briefly(scene.who[:1].upper() + scene.who[1:])
        if not scene.live:
            return self._deed("The player" if now.actor == "person" else who), ""
        if scene.typed is not None:
            typing = f"Your rating, {scale.low:g} to {scale.high:g}: {scene.typed}▏"
            return typing, "Enter gives it; Esc cancels."
        truth, own = now.shown[scene.cursor].truth, how_to_rate(scale)
        if truth is None:
            return "", "" if scale.votes else f"What do you think? {own.capitalize()}."
        if scale.votes:
            return (
                f"{who} would {verdict(truth, scale)}.",
                "Enter does so; y or n is your own vote.",
            )
        return f"{who} would rate this {verdict(truth, scale)}.", f"Enter agrees; {own}."

    def _deed(self, who: str) -> str:
        now, scale = self.scene.now, self.scene.scale
        if now.rating is not None:
            given = verdict(now.rating, scale)
            return f"{who} {given}d with this." if scale.votes else f"{who} rated this {given}."
        return {
            "start": "This is the opening list.",
            "skip": f"{who} skipped this list.",
            "dial": f"{who} turned the dial to {now.discovery:.2f}.",
            "switch": f"{who} switched to another recommender.",
        }[now.event]


class Compare(Listing):
    """The list that the same ratings would give at λ = 0."""

    def draw(self, width: int, height: int) -> list[Line]:
        now, plain = self.scene.now, self.scene.lens
        if not isinstance(plain, Event):
            return []
        yours = {each.item for each in now.shown}
        replaced = sum(each.item not in yours for each in plain.shown)
        said = f"The dial replaced {replaced} of {len(plain.shown)}."
        if not now.discovery:
            said = "The same list, until you turn the dial with →"
        words = [[Span(text, "prompt")] for text in wrapped(said, width - MARGINS)]
        rows = self.rows(plain, -1, width - MARGINS, height - 2 - len(words))
        return framed(rows + words, width, height, "At λ 0", top_right=self.headings(width))
