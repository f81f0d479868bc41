"""A person at the controls of one user."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.engine.events import DIAL, PERSON, RATE, SIMULATED, Event, Events
from paris_tui.engine.run.autoplay import choose
from paris_tui.engine.run.event_log import Entry
from paris_tui.engine.run.history import History
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER, Settings

CURVE = np.arange(21) / 20  # the λ at which the response curve is drawn
CHECKPOINT_EVERY, CHECKPOINTS = 25, 10


class Play:
    """`now` is what to show; `events` is the session so far. Use it from one thread at a time."""

    now: Event

    def __init__(self, world: World, settings: Settings, history: History | None = None) -> None:
        if history is None:
            user = settings.user or (world.users[0] if world.generated else NEWCOMER)
            settings = replace(settings, user=user, scenario="b", order="user")
        self.simulation = simulation = Simulation(world, settings)
        self.world, self.settings = simulation.world, settings
        if history is None:
            self.users: Ints = np.array([simulation.user_numbered(user)])
            simulation.start(self.users, settings.discovery, PERSON)
            self.events = simulation.log.drain()
        else:
            self.events = history.in_terms_of(simulation)
            self.users = self.events.user[-1:]
            simulation.redo(self.events)
            simulation.log.continue_from(self.events)
        self._checkpoints = [(self.events.size, simulation.checkpoint())]
        self._show(simulation.preview(self.users))

    @property
    def actions(self) -> int:
        """How many events have been added since this opened, and so can be undone."""
        return self.events.size - self._checkpoints[0][0]

    @property
    def is_newcomer(self) -> bool:
        return self.simulation.newcomer is not None

    def answers(self) -> tuple[Ints, int]:
        """The rows of `events` in which this user rated or skipped, and how many are ratings."""
        rows = np.flatnonzero(self.events.answered() & (self.events.user == self.users))
        return rows, int(np.count_nonzero(self.events.event[rows] == RATE))

    def rate(self, place: int, rating: float | None = None) -> None:
        """Rate an item of the list, on the world's own scale; by default, as this user would."""
        if not 0 <= place < len(self.now.shown):
            raise ParisError("There is no item there to rate.")
        rating = self.now.shown[place].truth if rating is None else rating
        scale = self.world.scale
        if rating is None:
            raise ParisError("Nobody knows what you would say, so give your own rating.")
        if not scale.low <= rating <= scale.high:
            raise ParisError(f"Ratings here run from {scale.low:g} to {scale.high:g}.")
        self._answer(self._lists.items[:, place], scale.inward(np.array([rating], float)), PERSON)

    def skip(self) -> None:
        """Pass over the whole list. Its items are not offered again."""
        if self.now.shown:
            self._answer(np.array([-1]), np.array([np.nan]), PERSON)

    def simulate(self) -> None:
        """Let the simulated user answer one list."""
        if self.is_newcomer:
            raise ParisError("You are playing as yourself, so there is no simulated user.")
        if size := len(self.now.shown):
            lists = self._lists
            real = lists._replace(items=lists.items[:, :size], truth=lists.truth[:, :size])
            rng = generator(self.settings.seed, "play", self.events.size)
            self._answer(*choose(self.simulation, real, rng), SIMULATED)

    def turn(self, discovery: float) -> None:
        discovery = Settings.options()["discovery"].checked(round(discovery, 9))
        if discovery != self.now.discovery:
            self._record(partial(self.simulation.turn, self.users, discovery, PERSON))

    def switch(self, recommender: str | None = None) -> None:
        """Fit another recommender, by default the next, to the ratings as they stand."""
        names = self.simulation.components.recommenders
        recommender = recommender or names[(names.index(self.now.recommender) + 1) % len(names)]
        self._record(partial(self.simulation.switch, self.users, recommender, PERSON))
        self._checkpoint(self.events.size)

    def undo(self) -> bool:
        """Take back the last action, if there is one."""
        if not self.actions:
            return False
        self.events = self.events.take(slice(-1))
        self._rewind()
        return True

    def preview(self, discovery: float) -> Event:
        """What `now` would be at another λ."""
        return self._describe(self.simulation.preview(self.users, np.array([discovery], float)))

    def curve(self) -> list[int]:
        """How many opposite items the list would hold at each λ of CURVE."""
        if self.world.camps is None:
            return [0] * len(CURVE)
        shown = self.simulation.preview(self.users.repeat(len(CURVE)), CURVE).shown()
        opposite = (self.world.camps.items[shown] * self.now.camp < 0) & (shown >= 0)
        counts: list[int] = opposite.sum(1).tolist()
        return counts

    def item_at(self, place: int) -> int:
        return int(self._lists.items[0, place])

    def _answer(self, items: Ints, ratings: Floats, actor: int) -> None:
        # As the file will hold it, so that undo and resume repeat the step to the last bit.
        ratings = self.world.scale.inward(self.world.scale.outward(ratings))
        self._record(partial(self.simulation.answer, self._lists, items, ratings, actor))
        if self.events.size - self._checkpoints[-1][0] >= CHECKPOINT_EVERY:
            self._checkpoint(self.events.size)

    def _record(self, step: Callable[[], Lists]) -> None:
        try:
            lists = step()
        except ParisError:  # such as a diverging solver: the model must not run ahead of the file
            self._rewind()
            raise
        self.events = Events.join([self.events, self.simulation.log.drain()])
        self._show(lists)

    def _rewind(self) -> None:
        """Bring the simulation back to the end of `events`."""
        self._checkpoints = [each for each in self._checkpoints if each[0] <= self.events.size]
        done, state = self._checkpoints[-1]
        self.simulation.restore(state)
        # Leave a checkpoint a little way back, so that the undos after a long redo are short.
        near = max(done, self.events.size - CHECKPOINT_EVERY)
        if near > done:
            self.simulation.redo(self.events.take(slice(done, near)))
            self._checkpoint(near)
        self.simulation.redo(self.events.take(slice(near, None)))
        self.simulation.log.continue_from(self.events)
        self._show(self.simulation.preview(self.users))

    def _checkpoint(self, done: int) -> None:
        """They thin out with age, so that no undo redoes much more than has been undone."""
        self._checkpoints.append((done, self.simulation.checkpoint()))
        if len(self._checkpoints) > CHECKPOINTS:
            at = np.array([each[0] for each in self._checkpoints])
            del self._checkpoints[1 + int(np.argmin((at[2:] - at[:-2]) / (done - at[:-2])))]

    def _show(self, lists: Lists) -> None:
        self._lists, self.now = lists, self._describe(lists)

    def _describe(self, lists: Lists) -> Event:
        entry = Entry.of(DIAL, PERSON, 0, self.simulation.state.recommender_name, lists)
        return self.simulation.log.peek(entry).at(0, self.world)
