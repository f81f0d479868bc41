"""An autoplay from start to summary, saved as it goes."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from paris_tui.engine.events import Events
from paris_tui.engine.measures.summary import Summariser
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.recording.destination import Destination
from paris_tui.recording.own_measures import Measures, check_measures, with_measures


def run(
    autoplay: Autoplay,
    destination: Destination | None = None,
    watch: Callable[[Events], None] = lambda events: None,
    measures: Measures | None = None,
) -> dict[str, Any]:
    """The summary, which `Session.summary` repeats from the file, and any own `measures`."""
    check_measures(measures or {})
    world, settings = autoplay.simulation.world, autoplay.simulation.settings
    summariser = Summariser(len(world.users), len(world.items), world.scale)
    kept = []
    with ExitStack() as stack:
        recording = None
        if destination:
            from paris_tui.recording.writer import Writer

            recording = stack.enter_context(
                Writer(world, settings, "autoplay").recording(destination)
            )
        for events in autoplay:
            summariser.add(events)
            watch(events)
            if measures:
                kept.append(events)
            if recording:
                recording.add(events)
        complete = autoplay.done == autoplay.total
        if recording:
            recording.complete = complete
    session = str(destination.path) if destination else None
    summary = summariser.summary(settings, world.name, world.fill, headless=True)
    summary |= {"complete": complete, "session": session}
    if not (measures and kept):
        return summary
    from paris_tui.recording.table import Codec

    return with_measures(summary, measures, Codec(world).table(Events.join(kept)))
