"""Recorded events that a new play goes on from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from paris_tui.engine.arrays import Ints
from paris_tui.engine.events import RATE, SKIP, Events, Names
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError


@dataclass(frozen=True)
class History:
    """The last event's user is the one to play."""

    events: Events
    labels: Names

    @classmethod
    def up_to(cls, events: Events, labels: Names, step: int | None = None) -> Self:
        """The run that holds this step, to the end of the step's round."""
        step = events.size - 1 if step is None else step
        if not 0 <= step < events.size:
            raise ParisError(f"--at must be from 0 to {events.size - 1}, this session's last step.")
        rows = np.flatnonzero(
            (events.run == events.run[step]) & (events.batch <= events.batch[step])
        )
        kept = events.take(np.append(rows[rows != step], step))
        return cls(kept._replace(step=np.arange(kept.size), run=np.zeros_like(kept.run)), labels)

    def in_terms_of(self, simulation: Simulation) -> Events:
        """The events in this world's own numbering, if they can have happened in it."""
        world, events = simulation.world, self.events
        users, items = (
            _numbers(self.labels.users, world.users),
            _numbers(self.labels.items, world.items),
        )
        events = events._replace(
            user=users[events.user], item=items[events.item], shown=items[events.shown]
        )
        if not _possible(events, simulation):
            raise _misfit()
        return events


def _numbers(ids: Sequence[str], among: Sequence[str]) -> Ints:
    """Each id's place, and then −1, so that a missing item stays missing."""
    places = {name: place for place, name in enumerate(among)}
    if not all(name in places for name in ids):
        raise _misfit()
    return np.array([*(places[name] for name in ids), -1])


def _possible(events: Events, simulation: Simulation) -> bool:
    """Whether every item that was rated or skipped was in its user's pool, and only once."""
    world, known = simulation.world, simulation.state.known
    skipped = (events.event == SKIP)[:, None] & (events.shown >= 0)
    row, place = np.nonzero(skipped | (events.event == RATE)[:, None] & events.picked())
    users, items = events.user[row], events.shown[row, place]
    present = np.unique(events.user)
    owner, rated, _ = known.by_user.flat(present)
    pairs = np.append(users, present[owner]) * known.n_items + np.append(items, rated)
    if len(np.unique(pairs)) < len(pairs):
        return False
    if simulation.newcomer is not None:
        return bool((present == simulation.newcomer).all())
    ends = np.cumsum(world.truth.counts)
    positions = (ends - world.truth.counts)[users] + world.truth.columns(users, items)
    whose, which, _ = world.truth.entries(np.minimum(positions, ends[-1] - 1))
    return bool((whose == users).all() and (which == items).all())


def _misfit() -> ParisError:
    return ParisError("This session's ratings do not fit its world, so it can only be replayed.")
