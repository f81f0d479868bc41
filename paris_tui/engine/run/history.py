"""Recorded events that a new play goes on from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from paris_tui.engine.arrays import Ints
from paris_tui.engine.events import START, Events, Names
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER


@dataclass(frozen=True)
class History:
    """The last event's user is the one to play."""

    events: Events
    names: Names

    @classmethod
    def up_to(cls, events: Events, names: Names, step: int | None = None) -> Self:
        """The run that holds this step, to the end of the step's round."""
        step = events.size - 1 if step is None else step
        if not 0 <= step < events.size:
            raise ParisError(f"--at must be from 0 to {events.size - 1}, this session's last step.")
        rows = np.flatnonzero(
            (events.run == events.run[step]) & (events.batch <= events.batch[step])
        )
        kept = events.take(np.append(rows[rows != step], step))
        return cls(kept._replace(step=np.arange(kept.size), run=np.zeros_like(kept.run)), names)

    def redo_in(self, simulation: Simulation) -> Events:
        """Apply the events, if they can have happened there. Returns them in its numbering."""
        world, events, ids = simulation.world, self.events, self.names.users
        everyone = list(world.users)
        if simulation.settings.user == NEWCOMER:
            crowd = set(everyone)
            started = (ids[user] for user in events.user[events.event == START].tolist())
            everyone += dict.fromkeys(each for each in started if each not in crowd)
        users, items = _numbers(ids, everyone), _numbers(self.names.items, world.items)
        events = events._replace(
            user=users[events.user], item=items[events.item], shown=items[events.shown]
        )
        if not _possible(events, simulation):
            raise _misfit()
        simulation.redo(events, users=everyone)
        return events


def _numbers(ids: Sequence[str], among: Sequence[str]) -> Ints:
    """Each id's place, and then −1, so that a missing item stays missing."""
    places = {name: place for place, name in enumerate(among)}
    if not all(name in places for name in ids):
        raise _misfit()
    return np.array([*(places[name] for name in ids), -1])


def _possible(events: Events, simulation: Simulation) -> bool:
    """Whether each user started first, and used only items of their pool, each of them once."""
    world, known = simulation.world, simulation.state.known
    present, first = np.unique(events.user, return_index=True)
    if (events.event[first] != START).any():
        return False
    row, place = np.nonzero(events.used())
    users, items = events.user[row], events.shown[row, place]
    present = present[present < simulation.n_crowd]
    owner, rated, _ = known.by_user.flat(present)
    pairs = np.append(users, present[owner]) * known.n_items + np.append(items, rated)
    if len(np.unique(pairs)) < len(pairs):
        return False
    if simulation.offered is not None and not simulation.offered[items].all():
        return False
    users, items = users[users < simulation.n_crowd], items[users < simulation.n_crowd]
    ends = np.cumsum(world.truth.counts)
    positions = (ends - world.truth.counts)[users] + world.truth.columns(users, items)
    whose, which, _ = world.truth.entries(np.minimum(positions, world.truth.counts.sum() - 1))
    return bool((whose == users).all() and (which == items).all())


def _misfit() -> ParisError:
    return ParisError("This session's ratings do not fit its world, so it can only be replayed.")
