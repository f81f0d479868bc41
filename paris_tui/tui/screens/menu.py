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
from paris_tui.worlds import named_worlds


class Entry(NamedTuple):
    title: str
    about: str
    action: str


ENTRIES = (
    Entry("Find your own bubble", "Rate a town's headlines, as yourself. Three minutes.", "tour"),
    Entry("Be the paper's user", "The full panel, with every colour and measure.", "paper"),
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
        lines: list[Line] = [[Span("  "), BRAND], []]
        lines += [[Span(f"  {text}")] for text in wrapped(PITCH, inner - 4)]
        lines += [[]] * (1 + (height > 18))
        for place, entry in enumerate(ENTRIES):
            chosen = place == self.cursor
            row = [
                Span("▶ " if chosen else "  ", "accent"),
                Span(entry.title.ljust(TITLES), "strong"),
                Span(entry.about, "" if chosen else "muted"),
            ]
            lines.append(inked(fitted(row, inner), "chosen" * chosen, f"pick({place})"))
            lines += [[]] * (height > 14)
        margin = [Span(" " * ((width - inner) // 2))]
        above: list[Line] = [[]] * max((height - len(lines) - 2) // 2, 0)
        lines += [[Span(f"  {text}", "warning")] for text in wrapped(self.message, inner - 4)]
        return above + [margin + line for line in lines]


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
        worlds = {
            each.name: each.description + " (a download)" * (not each.cached)
            for each in named_worlds()
            if each.name != GENERATED
        }
        free = "Choose one, or type the path of your own ratings or topic"
        await self.ask("Join a real debate", self.action_tour, worlds, free)
