"""The one simulation, driven by people (`seat`) or by simulated users (`autoplay`)."""

import copy
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.events import ANSWERS, DIAL, START, SWITCH, Events, Status
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.people.newcomer import with_newcomers
from paris_tui.engine.people.placement import Placement
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.event_log import EventLog, Step
from paris_tui.engine.run.lists import Lister, Lists, Pool
from paris_tui.engine.run.opening import offered_items, starting_state
from paris_tui.engine.run.preflight import preflight
from paris_tui.engine.run.state import State
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Settings


class Simulation:
    """Each step takes an array of users: one in play and in Algorithm 1, all of them in a round.

    The world's own users are the crowd. Newcomers are numbered after them, as they join.
    """

    def __init__(
        self, world: World, settings: Settings, components: Components | None = None
    ) -> None:
        self.settings, self.components = settings, components or Components.named_in(settings)
        preflight(world, self.components)
        self.world = self._crowd = world
        self.n_crowd = len(world.users)
        self.offered = offered_items(world, settings)  # None if every item is
        self.state, self.fit_seconds = starting_state(world, self.components)
        self.run = 0
        self._log = EventLog(world)
        self._lister = Lister(
            world, settings.top_k, settings.seed, bool(self.components.drift), self.offered
        )

    def join(self, name: str) -> int:
        """Add a newcomer, and return their number. A name that is taken gets a star."""
        state, user = self.state, len(self.world.users)
        if user == self.n_crowd and self._crowd.camps:
            self._lister.placement = Placement(state.known, self._crowd.camps)
        if user == state.known.n_users:  # doubling, since growing can cost a scorer a fit
            state.add_users(max(user - self.n_crowd, 16))
        while name in self.world.users:
            name += "*"
        self.world = with_newcomers(self._crowd, [*self.world.users[self.n_crowd :], name])
        self._lister.world = self.world
        self._log.add_users(self.world)
        state.known.user_ids = [*self.world.users, *[""] * (state.known.n_users - user - 1)]
        state.left[user] = len(self.world.items)
        state.opinions[user] = 0.0 if self.world.camps else np.nan
        return user

    def preview(self, users: Ints, discovery: Floats | None = None) -> Lists:
        """The lists at these λ, by default each user's own. This changes nothing."""
        discovery = self.state.dial[users] if discovery is None else discovery
        return self._lister.lists(self.state, users, discovery)

    def status(self, lists: Lists) -> Status:
        """One user's list, with their figures so far."""
        return self._log.status(lists, self.state.recommender_name)

    def pool_sizes(self, users: Ints) -> Ints:
        """How many items are on offer to each."""
        if self.offered is None:
            return self.state.left[users]
        return self._lister.pool(self.state, users).size

    def on_offer(self, user: int) -> Ints:
        """The items in one user's pool."""
        true_rows, offered = self._lister.on_offer(self.state, np.array([user]))
        return true_rows.items[offered]

    def start(self, users: Ints, discovery: float, actor: int) -> Lists:
        self.state.dial[users] = discovery
        self._log.sided[users] = self._measure_pool(users).sided
        return self._announce(START, actor, users)

    def turn(self, users: Ints, discovery: float, actor: int) -> Lists:
        self.state.dial[users] = discovery
        return self._announce(DIAL, actor, users)

    def switch(self, users: Ints, recommender: str, actor: int) -> Lists:
        self._refit(recommender)
        return self._announce(SWITCH, actor, users)

    def answer(self, lists: Lists, items: Ints, ratings: Floats, actor: int) -> Lists:
        """Each user rates an item of their list. Returns their next lists.

        With a rating of NaN they pass on the item, and with item −1 too, on the whole list.
        """
        self._apply(lists.users, lists.shown(), items, ratings, lists.discovery)
        after = self._lister.lists(self.state, lists.users, lists.discovery)
        name = self.state.recommender_name
        self._log.steps.append(
            Step(None, actor, self.run, name, time.time(), lists, after, items, ratings)
        )
        return after

    @property
    def has_events(self) -> bool:
        return bool(self._log.steps)

    def drain(self) -> Events:
        """The events since the last call. There must be some."""
        return self._log.drain()

    def fork(self) -> Self:
        """An independent copy: both can go on."""
        world = self.world
        fixed = world, world.items, world.titles, self._crowd, self.components
        return copy.deepcopy(self, {id(each): each for each in fixed})

    def checkpoint(self) -> State:
        """A state to go back to, cheaper than a fork. Going back voids every later checkpoint."""
        return self.state.sharing_ratings()

    def restore(self, checkpoint: State) -> None:
        self.state = checkpoint.sharing_ratings()

    def redo(self, events: Events, done: int = 0, users: Sequence[str] = ()) -> None:
        """Go on as if exactly these events had happened. The model has had the first `done`.

        `users` are the ids that the events' numbers stand for, if newcomers join in them.
        """
        new = events.take(slice(done, None))
        ratings = self.world.scale.inward(new.rating)
        edges = np.flatnonzero(np.diff(new.batch, prepend=-1, append=-1)).tolist()
        for start, stop in pairwise(edges):
            rows, kind = slice(start, stop), new.event[start]
            acting, discovery = new.user[rows], new.discovery[rows]
            if kind == START:
                for name in users[len(self.world.users) : acting.max() + 1]:
                    self.join(name)
                self._log.sided[acting] = self._measure_pool(acting).sided
            self.state.dial[acting] = discovery
            if kind == SWITCH:
                self._refit(new.recommender[start])
            elif kind in ANSWERS:
                self._apply(acting, new.shown[rows], new.item[rows], ratings[rows], discovery)
        self._log.continue_from(events)

    def _announce(self, kind: int, actor: int, users: Ints) -> Lists:
        lists = self.preview(users)
        name = self.state.recommender_name
        self._log.steps.append(Step.of(kind, actor, self.run, name, lists))
        return lists

    def _measure_pool(self, users: Ints) -> Pool:
        pool = self._lister.pool(self.state, users)
        self.state.left[users] = pool.size
        self._log.share[users], self._log.baseline[users] = pool.opposite_share, pool.baseline
        return pool

    def _refit(self, name: str) -> None:
        recommender = self.components.recommender(name)
        recommender.fit(self.state.known)
        self.state.recommender, self.state.recommender_name = recommender, name

    def _apply(
        self, users: Ints, shown: Ints, items: Ints, ratings: Floats, discovery: Floats
    ) -> None:
        """Algorithm 1, lines 9 and 3: take in the ratings and update the model."""
        state = self.state
        state.recommender.seen(users, shown, discovery)
        passing = np.isnan(ratings)
        if np.count_nonzero(passing):
            self._set_aside(users[passing], shown[passing], items[passing][:, None])
            users, items = users[~passing], items[~passing]
            ratings, discovery = ratings[~passing], discovery[~passing]
        if len(users):
            state.left[users] -= 1
            state.known.set_discovery(users, discovery)
            state.known.add(users, items, ratings)
            state.recommender.learn(users, items, ratings)
            if self._lister.placement:
                self._place(self._lister.placement, users[users >= self.n_crowd])
            if self.components.drift:
                self._drift(users[users < self.n_crowd], items[users < self.n_crowd])

    def _set_aside(self, users: Ints, shown: Ints, items: Ints) -> None:
        """What is passed on would come straight back, so it leaves the pool."""
        state = self.state
        row, place = np.nonzero((shown >= 0) & ((items < 0) | (shown == items)))
        if state.passed is None:
            state.passed = SparseRows(row[:0], row[:0], np.empty(0), state.known.n_users)
        state.passed.add(users[row], shown[row, place], np.zeros(len(row)))
        state.left[users] -= np.bincount(row)

    def _place(self, placement: Placement, newcomers: Ints) -> None:
        state = self.state
        for user in newcomers.tolist():
            camp = state.camps.item(user)
            placed = placement.place(*state.known.by_user.row(user), camp)
            state.opinions[user], state.camps[user] = placed
            if state.camps[user] != camp:
                self._measure_pool(np.array([user]))

    def _drift(self, users: Ints, items: Ints) -> None:
        state, drift, camps = self.state, self.components.drift, self.world.camps
        if drift and camps and len(users):
            moved = drift.move(state.opinions[users], camps.items[items] * 1.0)
            if np.shape(moved) != users.shape or not np.isfinite(moved).all():
                raise ParisError("--drift-model must return a finite opinion for each user.")
            state.opinions[users] = moved
