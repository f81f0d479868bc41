"""Algorithm 1, with simulated users."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, offsets
from paris_tui.engine.events import SIMULATED, Events
from paris_tui.engine.people.choice import NOTHING, AtRandom
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.run.restarts import copies_of
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError
from paris_tui.settings.run import NEEDS_A_PERSON, NEWCOMER

BATCH = 1024  # events are handed over about this many at a time


def least_left(pool: Ints, k: int) -> Ints:
    """How many items a user with this starting pool must still have, to take a step.

    One who runs through their pool sees the opposite view whatever the recommender, so they
    stop when half of it is used, or fewer than 2k items remain.
    """
    return np.maximum(pool // 2 + 1, 2 * k)


def choose(simulation: Simulation, lists: Lists, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Algorithm 1, line 8: the item that each user picks (−1 for none), and their true rating."""
    choice, (rows, k) = simulation.components.choice, lists.items.shape
    slots = choice.pick(lists.truth - simulation.state.known.like, rng)
    starts = offsets(rows, k)[:, 0]
    if type(choice) is AtRandom:  # it always picks, so the usual step needs none of what follows
        return lists.items.take(starts + slots), lists.truth.take(starts + slots)
    if np.shape(slots) != (rows,) or not np.isin(slots, np.arange(NOTHING, k)).all():
        raise ParisError("--choice must pick a place in each user's list, or −1 for nothing.")
    items, ratings = lists.items.take(starts + slots), lists.truth.take(starts + slots)
    return np.where(slots == NOTHING, -1, items), np.where(slots == NOTHING, np.nan, ratings)


class Autoplay:
    """Iterate over it for the events. `done` of `total` lists are behind it."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, settings = simulation, simulation.settings
        if settings.user == NEWCOMER:
            raise ParisError(NEEDS_A_PERSON)
        self.users: Ints = np.arange(simulation.n_crowd)
        if settings.user is not None:
            self.users = np.array([simulation.world.users.index(settings.user)])
        pool = simulation.pool_sizes(self.users)
        self._able = pool >= least_left(pool, settings.top_k)
        if not self._able.any():
            raise ParisError(
                f"No user can take a step: that needs {2 * settings.top_k} hidden ratings (twice "
                f"--top-k), and the most here is {pool.max()}. Lower --top-k or --known, or use "
                "more ratings."
            )
        self.done, self.total = 0, len(self.users) * settings.steps
        self.stopped = False

    def stop(self) -> None:
        """End after the step in hand. Safe to call from a signal handler."""
        self.stopped = True

    def __iter__(self) -> Iterator[Events]:
        simulation, handed = self.simulation, 0
        for _ in self._steps():
            if self.stopped:
                break
            if self.done - handed >= BATCH:
                handed = self.done
                yield simulation.drain()
        if simulation.has_events:
            yield simulation.drain()

    def _steps(self) -> Iterator[None]:
        simulation, settings = self.simulation, self.simulation.settings
        starts = copies_of(simulation.checkpoint()) if settings.scenario == "b" else None
        for run, users in enumerate(self._groups()):
            if starts and run:
                simulation.state, simulation.run = next(starts), run
            done = self.done + len(users) * settings.steps
            yield from self._loop(users)
            self.done = done

    def _groups(self) -> Iterable[Ints]:
        """Those who act together."""
        settings, users = self.simulation.settings, self.users
        if settings.order == "round":
            return [users]
        # Sparse ratings hold a great many who can take no step. They start last, all at once.
        idle = [] if self._able.all() else [users[~self._able]]
        return chain(users[self._able, None], idle)

    def _loop(self, users: Ints) -> Iterator[None]:
        """Algorithm 1, lines 2 to 9, for one user or for all at once."""
        simulation, settings = self.simulation, self.simulation.settings
        rng = generator(settings.seed, "choice", int(users[0]))
        lists = simulation.start(users, settings.discovery, SIMULATED)
        least = least_left(lists.left, settings.top_k)
        yield
        for _ in range(settings.steps):
            going = lists.left >= least
            if np.count_nonzero(going) < len(going):
                if not going.any():
                    return
                lists, least = lists.take(going), least[going]
            lists = simulation.answer(lists, *choose(simulation, lists, rng), SIMULATED)
            self.done += len(users)
            yield
