"""A room's session: the events of each condition's model, as one file in which a user is a seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.events import Events
from paris_tui.engine.world import World
from paris_tui.recording.destination import Destination
from paris_tui.recording.writer import Writer
from paris_tui.settings import Settings


class ModelEvents(NamedTuple):
    """One model's share of a room. All models have the same items, and no two the same seat."""

    condition: str | None
    world: World  # with its seats among its users
    events: Events | None  # rows may have been taken out


def save_room(
    destination: Destination,
    settings: Settings,
    models: Sequence[ModelEvents],
    conditions: Sequence[Mapping[str, Any]] = (),
    voting: bool = False,
) -> bool:
    """Returns whether there is a file: a room in which nothing has happened has none."""
    seats: list[str] = []
    labelled = []
    for run, (condition, world, events) in enumerate(models):
        if events and events.size:
            present, user = np.unique(events.user, return_inverse=True)
            labelled.append(
                events._replace(
                    user=len(seats) + user,
                    run=np.full(events.size, run),
                    condition=np.full(events.size, condition, object),
                )
            )
            seats += [world.users[each] for each in present.tolist()]
    if not labelled:
        destination.remove()
        return False
    world = replace(models[0].world, users=seats, user_names=None)
    with Writer(world, settings, "room").recording(destination) as recording:
        recording.conditions, recording.voting = conditions, voting
        recording.add(_interleaved(labelled))
    return True


def _interleaved(models: list[Events]) -> Events:
    """In order of time, and numbered anew. Each model keeps its order if the clock went back."""
    times = np.concatenate([np.maximum.accumulate(each.time) for each in models])
    events = Events.join(models).take(times.argsort(kind="stable"))
    fresh = (np.diff(events.batch) != 0) | (np.diff(events.run) != 0)
    return events._replace(step=np.arange(events.size), batch=np.append(0, fresh.cumsum()))
