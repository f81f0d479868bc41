"""An autoplay from start to summary, saved as it goes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from paris_tui.engine.autoplay import Autoplay
from paris_tui.engine.events import Events
from paris_tui.engine.summary import Tally
from paris_tui.recording.destination import Destination


def run(
    autoplay: Autoplay,
    destination: Destination | None = None,
    watch: Callable[[Events], None] = lambda events: None,
) -> dict[str, Any]:
    """The summary, which `Session.summary` repeats from the file."""
    world, settings = autoplay.simulation.world, autoplay.simulation.settings
    tally = Tally(len(world.users), len(world.items))
    with ExitStack() as stack:
        recording = None
        if destination:
            from paris_tui.recording.writer import Writer

            recording = stack.enter_context(
                Writer(world, settings, "autoplay").recording(destination)
            )
        for events in autoplay:
            tally.add(events)
            watch(events)
            if recording:
                recording.add(events)
        complete = autoplay.done == autoplay.total
        if recording:
            recording.complete = complete
    session = str(destination.path) if destination else None
    return {**tally.summary(settings, world.name, True), "complete": complete, "session": session}


@contextmanager
def stopping_on_signals(autoplay: Autoplay) -> Iterator[list[int]]:
    """Ctrl-C, a kill or a closed terminal ends the run between steps, so that it can be kept."""
    caught: list[int] = []

    def stop(number: int, _frame: object) -> None:
        caught.append(number)
        autoplay.stop()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                number = getattr(signal, name, None)  # Windows has no SIGHUP
                if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    stack.callback(signal.signal, number, signal.signal(number, stop))
        yield caught
