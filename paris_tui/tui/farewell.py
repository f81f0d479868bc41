"""What stays in the terminal after a play."""

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from paris_tui.camps import CAMPS
from paris_tui.shell import command_line
from paris_tui.text import plain
from paris_tui.tui.game import Game
from paris_tui.views.card import Card, card_of
from paris_tui.views.reveal import reveal_of
from paris_tui.views.scene import scene_of
from paris_tui.views.world import WorldView

WIDEST = 100


def print_farewell(game: Game) -> None:
    play, controls, saver = game.play, game.controls, game.saver
    if not play.actions:
        return
    world, events, yourself = controls.world, controls.events(), play.is_newcomer
    card = card_of(
        scene_of(world, play.now, events, who=controls.who, yourself=yourself),
        reveal_of(world, play.now, events, yourself=yourself, seen=controls.act != "reveal"),
    )
    console = Console(highlight=False)
    console.print(_drawn(card, world), width=min(console.width, WIDEST))
    if saver.exists and saver.saved:
        print(plain("Replay it: " + command_line("paris", "replay", str(saver.destination.path))))


def _drawn(card: Card, world: WorldView) -> Panel:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for row in card.rows:
        text = Text(row.text)
        for camp in world.camps:
            text.highlight_words([world.label_of(camp)], CAMPS[camp].colour)
        table.add_row(Text(row.label), text)
        if row.lists:
            lists = (Text.assemble(*map(_mark, camps)) for camps in row.lists)
            table.add_row("", Text(" ").join(lists))
        for title in row.statements:
            statement = Table.grid(padding=(0, 1))
            statement.add_column()
            statement.add_column(overflow="fold")  # Chinese has no spaces to break at
            statement.add_row(Text.assemble(_mark(card.other)), Text(title))
            table.add_row("", statement)
    return Panel(table, title=Text(card.title, "bold"), title_align="left", expand=False)


def _mark(camp: int) -> tuple[str, str]:
    return CAMPS[camp].glyph, CAMPS[camp].colour
