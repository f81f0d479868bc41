"""Runs the app in the terminal, and keeps its sessions whichever way it ends."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from paris_tui.errors import ParisError
from paris_tui.signals import on_stop_signals

if TYPE_CHECKING:
    from paris_tui.tui.app import Job, ParisApp, Subject
    from paris_tui.tui.game import Game


class Ending(NamedTuple):
    games: "list[Game]"  # closed
    refusal: ParisError | None
    status: int  # for the process


@contextmanager
def starting_up() -> Iterator[None]:
    """Imports make only objects that last, so collecting among them is time lost, now and later."""
    # A play's matrices are too small to share out, and idle BLAS threads spin while we import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def need_terminal(otherwise: str) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise ParisError(f"The app needs a terminal; {otherwise}.")


def launch(start: "Subject | Job") -> Ending:
    # At Textual's own 60 frames a second, a key can wait two of them for its repaint.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Hand the interpreter back to the screen sooner when a file is being written beside it.
    sys.setswitchinterval(0.001)
    # Arrow is imported late, by the saver, and the first full collection would hold up a key.
    gc.set_threshold(20_000)
    with starting_up():
        from paris_tui.tui.app import ParisApp

        app = ParisApp(start)
    with on_stop_signals(partial(_leave, app)) as caught:
        try:
            app.run()
        finally:
            for game in app.games:
                game.close()
    failed = any(game.failure for game in app.games)
    status = 128 + caught[0] if caught else app.return_code or int(failed)
    return Ending(app.games, app.refusal, status)


def mute_lost_terminal() -> None:
    if not os.isatty(2):  # the terminal has gone, and writing to it would fail
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for descriptor in (1, 2):
            os.dup2(nowhere, descriptor)


def _leave(app: "ParisApp") -> None:
    """Left alone, a signal would end the process with the terminal still in the app's mode."""
    import asyncio

    mute_lost_terminal()
    try:
        asyncio.get_running_loop().call_soon_threadsafe(app.call_later, app.action_interrupt)
    except RuntimeError:  # no loop: the app has not begun, or is over and being saved
        if not app.games:
            raise KeyboardInterrupt from None
