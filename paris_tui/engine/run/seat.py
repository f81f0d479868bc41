"""One person in a simulation, which others may share."""

from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np

from paris_tui.camps import BLUE, RED, is_opposite
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.events import PERSON, Events, Status
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Settings

CURVE = np.arange(21) / 20  # the λ at which the response curve is drawn


class Seat:
    """`now` holds the list last shown, which answers refer to even if the model has moved since.

    Each action returns its events, after any others that the simulation had not yet handed over.
    """

    now: Status

    def __init__(
        self, simulation: Simulation, user: int, actor: int = PERSON, lists: Lists | None = None
    ) -> None:
        """For a user who has started, and who may hold `lists` already."""
        self.simulation, self.settings, self.actor = simulation, simulation.settings, actor
        self.users: Ints = np.array([user])
        self._show(lists or simulation.preview(self.users))

    @classmethod
    def join(
        cls, simulation: Simulation, name: str, discovery: float = 0.0, actor: int = PERSON
    ) -> tuple[Self, Events]:
        """Seat a newcomer."""
        user = simulation.join(name)
        lists = simulation.start(np.array([user]), discovery, actor)
        events = simulation.drain()
        return cls(simulation, user, actor, lists), events

    @property
    def world(self) -> World:
        return self.simulation.world

    @property
    def is_newcomer(self) -> bool:
        return bool(self.users[0] >= self.simulation.n_crowd)

    def rate(self, place: int, rating: float | None = None) -> Events:
        """Rate an item of the list, on the world's own scale; by default, as this user would."""
        item, scale = self._item(place), self.world.scale
        rating = self.now.shown[place].truth if rating is None else rating
        if rating is None:
            raise ParisError("Nobody knows what you would say, so give your own rating.")
        if not scale.low <= rating <= scale.high:
            raise ParisError(f"Ratings here run from {scale.low:g} to {scale.high:g}.")
        return self._answer(item, scale.inward(np.array([rating], float)), self.actor)

    def pass_on(self, place: int) -> Events:
        """Give no rating to one item. It is not offered again."""
        return self._answer(self._item(place), np.array([np.nan]), self.actor)

    def skip(self) -> Events | None:
        """Pass on the whole list, if there is one."""
        if not self.now.shown:
            return None
        return self._answer(np.array([-1]), np.array([np.nan]), self.actor)

    def turn(self, discovery: float) -> Events | None:
        """Set λ, unless it is there already."""
        discovery = Settings.options()["discovery"].checked(round(discovery, 9))
        if discovery == self.now.discovery:
            return None
        return self._take(partial(self.simulation.turn, self.users, discovery, self.actor))

    def refresh(self) -> None:
        """Draw the list anew, from the model as it stands."""
        self._show(self.simulation.preview(self.users))

    def preview(self, discovery: float) -> Status:
        """What `now` would be at another λ."""
        simulation = self.simulation
        return simulation.status(simulation.preview(self.users, np.array([discovery], float)))

    def curve(self) -> list[int]:
        """How many opposite items the list would hold at each λ of CURVE."""
        now, camps, recommender = self.now, self.world.camps, self.simulation.state.recommender
        if camps is None or not (now.camp and now.shown and recommender.uses_discovery):
            return [sum(is_opposite(each.camp, now.camp) for each in now.shown)] * len(CURVE)
        pool = self.simulation.on_offer(self.users.item())
        lists = recommender.lists_along(self.users, pool, CURVE, self.settings.top_k)
        counts: list[int] = is_opposite(camps.items[lists], now.camp).sum(1).tolist()
        return counts

    def left_by_camp(self) -> dict[int, int]:
        """How many items of each camp, and of neither, are still on offer."""
        world, simulation = self.world, self.simulation
        if world.camps is None:
            return {RED: 0, BLUE: 0, 0: self.now.pool}
        camps = world.camps.items[simulation.on_offer(self.users.item())]
        return {camp: int(np.count_nonzero(camps == camp)) for camp in (RED, BLUE, 0)}

    def item_at(self, place: int) -> int:
        return int(self._item(place)[0])

    def _item(self, place: int) -> Ints:
        if not 0 <= place < len(self.now.shown):
            raise ParisError("There is no item there to rate.")
        return self.lists.items[:, place]

    def _answer(self, items: Ints, ratings: Floats, actor: int) -> Events:
        # As the file will hold it, so that undo and resume repeat the step to the last bit.
        ratings = self.world.scale.inward(self.world.scale.outward(ratings))
        return self._take(partial(self.simulation.answer, self.lists, items, ratings, actor))

    def _take(self, step: Callable[[], Lists]) -> Events:
        lists = step()
        events = self.simulation.drain()
        self._show(lists)
        return events

    def _show(self, lists: Lists) -> None:
        self.lists, self.now = lists, self.simulation.status(lists)
