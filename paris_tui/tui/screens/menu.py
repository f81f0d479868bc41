"""What `paris` opens on."""

from typing import NamedTuple

from textual.app import ComposeResult

from paris_tui.settings import GENERATED
from paris_tui.text import plain
from paris_tui.tui import keys
from paris_tui.tui.game import GameSetup
from paris_tui.tui.lines import Line, Span, fitted, inked, wrapped
from paris_tui.tui.screens.base import AppScreen, load
from paris_tui.tui.widgets.bars import KeyBar
from paris_tui.tui.widgets.heading import BRAND
from paris_tui.tui.widgets.panel import Panel


class Entry(NamedTuple):
    title: str
    about: str
    action: str


ENTRIES = (
    Entry("Find your own bubble", "Rate a town's headlines, as yourself. Three minutes.", "tour"),
    Entry("Be the paper's user", "The research paper's set-up, with every measure.", "paper"),
    Entry("Join a real debate", "Bowling Green, Brexit, the US Senate…", "debate"),
    Entry("Replay a session", "Watch one again, or take over from any point.", "app.browse"),
)
PITCH = (
    "A recommender learns what you like, and soon shows you nothing else. "
    "Feel that filter bubble form, see it, and then open it with a dial."
)
WIDTH, TITLES = 78, 23


class Choices(Panel):
    cursor, message = 0, ""

    def draw(self, width: int, height: int) -> list[Line]:
        inner = max(min(width - 2, WIDTH), 10)
        said, ink = (self.message, "warning") if self.message else (PITCH, "")
        lines: list[Line] = [[Span("  "), BRAND], []]
        lines += [*([Span(f"  {text}", ink)] for text in wrapped(said, inner - 4)), []]
        entries = [self._entry(place, inner) for place in range(len(ENTRIES))]
        roomy = len(lines) + sum(len(each) + 1 for each in entries) <= height
        for rows in entries:
            lines += [*[[]] * roomy, *rows]
        margin = [Span(" " * ((width - inner) // 2))]
        above: list[Line] = [[]] * ((height - len(lines) - 2) // 2)
        return above + [margin + line for line in lines]

    def _entry(self, place: int, width: int) -> list[Line]:
        """On a narrow screen, what it is about goes underneath."""
        entry, chosen = ENTRIES[place], place == self.cursor
        pointer, ink = Span("▶ " if chosen else "  ", "accent"), "" if chosen else "muted"
        rows = [[pointer, Span(entry.title.ljust(TITLES), "strong")]]
        if width < WIDTH:
            rows += [[Span(f"  {text}", ink)] for text in wrapped(entry.about, width - 2)]
        else:
            rows[0].append(Span(entry.about, ink))
        return [inked(fitted(row, width), "chosen" * chosen, f"pick({place})") for row in rows]


class MenuScreen(AppScreen):
    KEYS = keys.MENU
    BINDINGS = keys.bindings(KEYS)

    def __init__(self) -> None:
        super().__init__()
        self._choices = Choices()

    def compose(self) -> ComposeResult:
        yield from (self._choices, KeyBar(self.KEYS))

    def say(self, message: str) -> None:
        self._choices.message = plain(message)
        self._choices.redraw()

    def action_move(self, by: int) -> None:
        self._choices.cursor = (self._choices.cursor + by) % len(ENTRIES)
        self.say("")

    async def action_pick(self, place: int | None = None) -> None:
        self.action_move(0 if place is None else place - self._choices.cursor)
        await self.app.run_action(ENTRIES[self._choices.cursor].action, self)

    def action_tour(self, world: str = GENERATED) -> None:
        load(self, lambda progress: GameSetup.new({"world": world}, "tour").open(progress))

    def action_paper(self) -> None:
        load(self, GameSetup.new({}).open)

    async def action_debate(self) -> None:
        await self.ask_world("Join a real debate", self.action_tour, without=GENERATED)
