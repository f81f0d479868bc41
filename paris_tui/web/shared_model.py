"""A recommender and all that happened under it. A class has one, and a study one a condition."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paris_tui.engine.events import PERSON, SIMULATED, Events
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.settings import Settings
from paris_tui.web.database import as_columns
from paris_tui.web.event_table import EventTable
from paris_tui.web.person import Person, seat_name


class SharedModel:
    def __init__(self, world: World, settings: Settings) -> None:
        self.crowd, self.simulation = world, Simulation(world, settings)
        self.events = EventTable()

    def join(self, number: int, simulated: bool) -> tuple[Seat, Events]:
        discovery = self.simulation.settings.discovery
        return Seat.join(self.simulation, seat_name(number), discovery, _actor(simulated))

    def resume(self, stored: Sequence[dict[str, Any]], events: Events) -> list[Person]:
        """Bring back these people, from the room's events, in which a user is a seat's number."""
        simulation, numbers = self.simulation, [each["number"] for each in stored]
        events = events.take(np.isin(events.user, numbers))
        events = events._replace(user=simulation.n_crowd + np.searchsorted(numbers, events.user))
        simulation.redo(events, users=[*simulation.world.users, *map(seat_name, numbers)])
        self.events = EventTable(events)
        people = []
        for user, each in enumerate(stored, simulation.n_crowd):
            lists = Lists(**as_columns([each["seat"] | {"users": user}]))
            each["seat"] = Seat(simulation, user, _actor(each["simulated"]), lists)
            people.append(Person(**each))
        return people


def _actor(simulated: bool) -> int:
    return SIMULATED if simulated else PERSON
