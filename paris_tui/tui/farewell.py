"""What stays in the terminal after a play."""

from collections.abc import Iterator

from paris_tui.shell import command_line
from paris_tui.text import counted, plain
from paris_tui.tui.game import Game
from paris_tui.views.words import percent


def farewell(game: Game) -> Iterator[str]:
    play, saver, scene = game.play, game.saver, game.opening
    if not play.actions:
        return
    now, (_, rated) = play.now, play.answers()
    who = "yourself" if scene.yourself else scene.who
    yield plain(
        f"{scene.world.title}, as {who}: {counted(rated, 'rating')}, "
        f"ending with {now.recommender} at λ {now.discovery:g}."
    )
    if now.ovhr_tk is not None:
        since = "Once your side was clear, the" if scene.yourself else "The"
        yield (
            f"{since} other side was {percent(now.ovhr_tk)} of what you were shown"
            + ("." if now.ovhr_u is None else f", and {percent(now.ovhr_u)} of what you picked.")
        )
    if saver.exists and saver.saved:
        yield plain("Replay it: " + command_line("paris", "replay", str(saver.destination.path)))
