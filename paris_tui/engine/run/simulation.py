"""The one simulation, driven by a person (`play`) or by simulated users (`autoplay`)."""

import copy
import time
from itertools import pairwise

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, sample
from paris_tui.engine.events import DIAL, RATE, SKIP, START, SWITCH, Events
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.people.newcomer import Placement, with_newcomer
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.event_log import Entry, EventLog
from paris_tui.engine.run.lists import Lister, Lists
from paris_tui.engine.run.preflight import preflight
from paris_tui.engine.run.state import State
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER, Settings


class Simulation:
    """Each step takes an array of users: one in play and in Algorithm 1, all of them in a round."""

    def __init__(
        self, world: World, settings: Settings, components: Components | None = None
    ) -> None:
        self.settings = settings
        self.components = components = components or Components.named_in(settings)
        preflight(world, components)
        total, share = int(world.truth.counts.sum()), settings.known_share(world.generated)
        positions = sample(total, share, generator(settings.seed, "known"))
        starting = world.truth.entries(positions)
        self.newcomer = len(world.users) if settings.user == NEWCOMER else None
        self.world = world = world if self.newcomer is None else with_newcomer(world)

        began = time.perf_counter()
        known = Known(
            *starting,
            (len(world.users), len(world.items)),
            like=world.scale.like,
            discovery=settings.discovery if settings.scenario == "a" else 0.0,
            phi=settings.phi,
            seed=int(generator(settings.seed, "recommender").integers(1 << 32)),
        )
        del positions, starting
        recommender = components.recommender(settings.recommender)
        recommender.fit(known)
        self.fit_seconds = time.perf_counter() - began

        camps = world.camps.users.copy() if world.camps else np.zeros(known.n_users, np.int8)
        self.state = State(
            known,
            recommender,
            settings.recommender,
            dial=known.discovery.copy(),
            skipped=None,
            left=world.truth.counts - known.by_user.counts,
            camps=camps,
            opinions=camps * (1.0 if world.camps else np.nan),
        )
        self.run = 0
        self.log = EventLog(world, self.newcomer)
        placed = self.newcomer is not None and world.camps
        self._placement = Placement(known, placed) if placed else None
        telling = self._placement.telling if self._placement else None
        self._lister = Lister(world, settings.top_k, components.drift is not None, telling)

    def preview(self, users: Ints, discovery: Floats | None = None) -> Lists:
        """The lists at these λ, by default each user's own. This changes nothing."""
        discovery = self.state.dial[users] if discovery is None else discovery
        return self._lister.lists(self.state, users, discovery)

    def start(self, users: Ints, discovery: float, actor: int) -> Lists:
        self.state.dial[users] = discovery
        self._measure_pool(users)
        return self._announce(START, actor, users)

    def turn(self, users: Ints, discovery: float, actor: int) -> Lists:
        self.state.dial[users] = discovery
        return self._announce(DIAL, actor, users)

    def switch(self, users: Ints, recommender: str, actor: int) -> Lists:
        self._refit(recommender)
        return self._announce(SWITCH, actor, users)

    def answer(self, lists: Lists, items: Ints, ratings: Floats, actor: int) -> Lists:
        """Each user rates one item of their list, or skips the list (item −1). Returns the next."""
        kinds = self._apply(lists.users, lists.shown(), items, ratings, lists.discovery)
        after = self._lister.lists(self.state, lists.users, lists.discovery)
        name = self.state.recommender_name
        entry = Entry(kinds, actor, self.run, name, time.time(), lists, after, items, ratings)
        self.log.entries.append(entry)
        return after

    def checkpoint(self) -> State:
        """A state to go back to. Going back voids every checkpoint taken after it."""
        return copy.deepcopy(self.state)

    def restore(self, checkpoint: State) -> None:
        self.state = copy.deepcopy(checkpoint)

    def redo(self, events: Events) -> None:
        """Apply recorded events to the model again, and emit none."""
        ratings = self.world.scale.inward(events.rating)
        edges = np.flatnonzero(np.diff(events.batch, prepend=-1, append=-1)).tolist()
        for start, stop in pairwise(edges):
            rows, kind = slice(start, stop), events.event[start]
            users, discovery = events.user[rows], events.discovery[rows]
            self.state.dial[users] = discovery
            if kind == SWITCH:
                self._refit(events.recommender[start])
            elif kind in (RATE, SKIP):
                self._apply(users, events.shown[rows], events.item[rows], ratings[rows], discovery)

    def user_numbered(self, user: str) -> int:
        if user == NEWCOMER and self.newcomer is not None:
            return self.newcomer
        return self.world.users.index(user)

    def _announce(self, kind: int, actor: int, users: Ints) -> Lists:
        lists = self.preview(users)
        name = self.state.recommender_name
        self.log.entries.append(Entry.of(kind, actor, self.run, name, lists))
        return lists

    def _measure_pool(self, users: Ints) -> None:
        pool = self._lister.opposite_pool(self.state, users)
        self.log.share[users], self.log.baseline[users] = pool

    def _refit(self, name: str) -> None:
        recommender = self.components.recommender(name)
        recommender.fit(self.state.known)
        self.state.recommender, self.state.recommender_name = recommender, name

    def _apply(
        self, users: Ints, shown: Ints, items: Ints, ratings: Floats, discovery: Floats
    ) -> Ints:
        """Algorithm 1, lines 9 and 3: take in the ratings and update the model."""
        state = self.state
        state.recommender.seen(users, shown, discovery)
        skipping = items < 0
        if np.count_nonzero(skipping):
            self._set_aside(users[skipping], shown[skipping])
            users, items = users[~skipping], items[~skipping]
            ratings, discovery = ratings[~skipping], discovery[~skipping]
        if len(users):
            state.left[users] -= 1
            state.known.set_discovery(users, discovery)
            state.known.add(users, items, ratings)
            state.recommender.learn(users, items, ratings)
            self._reconsider(users, items)
        return skipping + RATE  # SKIP follows RATE

    def _set_aside(self, users: Ints, shown: Ints) -> None:
        """The same list would come straight back, so a skip takes its items out of the pool."""
        state, (row, place) = self.state, np.nonzero(shown >= 0)
        if state.skipped is None:
            state.skipped = SparseRows(row[:0], row[:0], np.empty(0), state.known.n_users)
        state.skipped.add(users[row], shown[row, place], np.zeros(len(row)))
        state.left[users] -= np.bincount(row)

    def _reconsider(self, users: Ints, items: Ints) -> None:
        state, camps = self.state, self.world.camps
        if self._placement:
            user, camp = users.item(), state.camps.item(users.item())
            placed = self._placement.place(*state.known.by_user.row(user), camp)
            state.opinions[user], state.camps[user] = placed
            if state.camps[user] != camp:
                self._measure_pool(users)
        elif self.components.drift and camps:
            moved = self.components.drift.move(state.opinions[users], camps.items[items] * 1.0)
            if np.shape(moved) != users.shape or not np.isfinite(moved).all():
                raise ParisError("--drift-model must return a finite opinion for each user.")
            state.opinions[users] = moved
