from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paris_tui.cli.options import Force, SessionOut, check_suffix, with_options
from paris_tui.cli.output import say
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.shell import expanded

if TYPE_CHECKING:
    from paris_tui.recording.header import Mode
    from paris_tui.tui.game import GameSetup
    from paris_tui.tui.launch import Ending

EXAMPLE = "Example: paris play --tour --world bowling-green"


@with_options(Settings, without=("steps", "scenario", "order"))
def play(
    given: dict[str, Any],
    out: SessionOut = None,
    force: Force = False,
    resume: Annotated[
        Path | None, typer.Option("--resume", metavar="FILE", help="Carry on with a session.")
    ] = None,
    at: Annotated[
        int | None,
        typer.Option("--at", metavar="STEP", help="Resume from this step, into a new file."),
    ] = None,
    tour: Annotated[
        bool, typer.Option("--tour", help="Answer blind, see your bubble, then open it.")
    ] = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Hide colours and predictions until you quit.")
    ] = False,
) -> None:
    """Rate items, watch a bubble form, and break it with the dial.

    On real ratings you play as yourself (--user new), unless you name a user.
    The default recommender is paris for a simulated user of the generated world, and
    bridge everywhere else.
    """
    check_suffix(out, ".parquet")
    if at is not None and resume is None:
        raise ParisError("--at is a step of a saved session; name that with --resume.")
    if tour and blind:
        raise ParisError("--tour turns the colours on, and --blind keeps them off; give only one.")
    mode: Mode = "tour" if tour else "blind" if blind else "open"

    from paris_tui.tui.launch import launch, need_terminal, starting_up

    with ExitStack() as stack:
        with starting_up():
            from paris_tui.engine.run.components import check_names
            from paris_tui.recording.destination import CannotSave, Destination
            from paris_tui.tui.game import GameSetup

            destination = Destination(out, force) if out else None
            setup = _resuming(resume, given, at, out) if resume else GameSetup.new(given, mode)
            if setup.session and mode == "open":
                mode = setup.session.header.mode
            setup = replace(setup, destination=setup.destination or destination, mode=mode)
            check_names(setup.settings)
            if setup.destination:
                stack.callback(setup.destination.release)
                with suppress(CannotSave):  # the screen will say so, and play goes on
                    setup.destination.claim()
            start = setup.open() if setup.instant else setup.open
        need_terminal("without one, use `paris autoplay`")
        ending = launch(start)
    take_leave(ending)


def menu() -> None:
    """`paris`, with no arguments."""
    from paris_tui.tui.launch import launch, need_terminal

    need_terminal("without one, use `paris autoplay`, or see `paris --help`")
    take_leave(launch("menu"))


def _resuming(path: Path, given: dict[str, Any], at: int | None, out: Path | None) -> "GameSetup":
    from paris_tui.recording.destination import Destination
    from paris_tui.recording.reader import Session
    from paris_tui.tui.game import GameSetup

    session = Session(path)
    if out and expanded(out).exists() and session.path.samefile(expanded(out)):
        raise ParisError("--out is the session being resumed; name another file, or leave it out.")
    setup = GameSetup.resuming(session, given, at)
    if at is not None or out or session.header.kind != "play":
        return setup
    return replace(setup, destination=Destination(path, force=True), carrying_on=True)


def take_leave(ending: "Ending") -> None:
    """Print what was played, and exit."""
    from paris_tui.tui.farewell import print_farewell

    for game in ending.games:
        print_farewell(game)
        if game.world.credit:
            say(game.world.credit)
        if game.failure:
            kept = game.saver.saved and game.saver.exists
            rescue = f" It is in {game.saver.destination.path} instead; move it from there."
            say(f"Error: {game.failure}{rescue * kept}")
    raise ending.refusal or SystemExit(ending.status)
