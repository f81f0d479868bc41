"""Solo play: one seat, with undo and switching, which rewind or replace the whole model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from paris_tui.engine.arrays import Ints, generator
from paris_tui.engine.events import PERSON, RATE, SIMULATED, Events
from paris_tui.engine.run.autoplay import choose
from paris_tui.engine.run.history import History
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER, Settings

CHECKPOINT_EVERY, CHECKPOINTS = 25, 10


class Play(Seat):
    """`events` is the session so far. Use it from one thread at a time."""

    def __init__(self, world: World, settings: Settings, history: History | None = None) -> None:
        if history is None:
            name = settings.user or (world.users[0] if world.generated else NEWCOMER)
            simulation = Simulation(world, replace(settings, user=name, scenario="b", order="user"))
            user = simulation.join(name) if name == NEWCOMER else world.users.index(name)
            simulation.start(np.array([user]), settings.discovery, PERSON)
            self.events = simulation.drain()
        else:
            simulation = Simulation(world, settings)
            self.events = history.redo_in(simulation)
        self._checkpoints = [(self.events.size, simulation.checkpoint())]
        super().__init__(simulation, self.events.user.item(-1))

    @property
    def actions(self) -> int:
        """How many events have been added since this opened, and so can be undone."""
        return self.events.size - self._checkpoints[0][0]

    def answers(self) -> tuple[Ints, int]:
        """The rows of `events` in which this user answered a list, and how many are ratings."""
        rows = np.flatnonzero(self.events.answered() & (self.events.user == self.users))
        return rows, int(np.count_nonzero(self.events.event[rows] == RATE))

    def simulate(self) -> None:
        """Let the simulated user answer one list."""
        if self.is_newcomer:
            raise ParisError("You are playing as yourself, so there is no simulated user.")
        if size := len(self.now.shown):
            lists = self.lists
            real = lists._replace(items=lists.items[:, :size], truth=lists.truth[:, :size])
            rng = generator(self.settings.seed, "play", self.events.size)
            self._answer(*choose(self.simulation, real, rng), SIMULATED)

    def switch(self, recommender: str | None = None) -> None:
        """Fit another recommender, by default the next, to the ratings as they stand."""
        names = self.simulation.components.recommenders
        if recommender is None:
            now = self.now.recommender
            recommender = names[(names.index(now) + 1) % len(names) if now in names else 0]
        self._take(partial(self.simulation.switch, self.users, recommender, PERSON))
        self._checkpoint(self.events.size)

    def undo(self) -> bool:
        """Take back the last action, if there is one."""
        if not self.actions:
            return False
        self.events = self.events.take(slice(-1))
        self._rewind()
        return True

    def _take(self, step: Callable[[], Lists]) -> Events:
        try:
            events = super()._take(step)
        except ParisError:  # such as a diverging solver: the model must not run ahead of the file
            self._rewind()
            raise
        self.events = Events.join([self.events, events])
        if (
            events.answered()[-1]
            and self.events.size - self._checkpoints[-1][0] >= CHECKPOINT_EVERY
        ):
            self._checkpoint(self.events.size)
        return events

    def _rewind(self) -> None:
        """Bring the simulation back to the end of `events`."""
        self._checkpoints = [each for each in self._checkpoints if each[0] <= self.events.size]
        done, state = self._checkpoints[-1]
        self.simulation.restore(state)
        # Leave a checkpoint a little way back, so that the undos after a long redo are short.
        near = max(done, self.events.size - CHECKPOINT_EVERY)
        if near > done:
            self.simulation.redo(self.events.take(slice(near)), done)
            self._checkpoint(near)
        self.simulation.redo(self.events, near)
        self.refresh()

    def _checkpoint(self, done: int) -> None:
        """They thin out with age, so that no undo redoes much more than has been undone."""
        self._checkpoints.append((done, self.simulation.checkpoint()))
        if len(self._checkpoints) > CHECKPOINTS:
            at = np.array([each[0] for each in self._checkpoints])
            del self._checkpoints[1 + int(np.argmin((at[2:] - at[:-2]) / (done - at[:-2])))]
