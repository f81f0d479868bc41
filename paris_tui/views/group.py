"""Many people at once, as a class's board and its report both show them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paris_tui.camps import is_opposite
from paris_tui.engine.arrays import Bools, Floats, Ints, ratio
from paris_tui.engine.events import SIMULATED, Events
from paris_tui.engine.scale import HIGH, MIDDLE, Scale


class GroupEvents(NamedTuple):
    """What is needed of events, in terms that different sessions can share. Missing is as there."""

    person: Ints
    time: Ints
    camp: Ints
    discovery: Floats
    answered: Bools
    simulated: Bools
    shown: Ints
    shown_camp: Ints
    item: Ints
    liking: Floats  # the rating's distance from the least that counts as a like: about −1 to 1
    ovhr_u: Floats
    ovhr_tk: Floats
    opposite_share: Floats

    @classmethod
    def of(
        cls, events: Events, scale: Scale, people: Ints, items: Ints | None = None
    ) -> "GroupEvents":
        """`people` has a number for each event, and `items` one for each of the session's items."""
        shown, item = events.shown, events.item
        if items is not None:
            renumbered = np.append(items, -1)
            shown, item = renumbered[shown], renumbered[item]
        return cls(
            person=people,
            time=events.time,
            camp=events.camp,
            discovery=events.discovery,
            answered=events.answered(),
            simulated=events.actor == SIMULATED,
            shown=shown.astype(np.int32),
            shown_camp=events.shown_camp.astype(np.int8),
            item=item,
            liking=(scale.inward(events.rating) - scale.like) / (HIGH - MIDDLE),
            ovhr_u=events.ovhr_u,
            ovhr_tk=events.ovhr_tk,
            opposite_share=events.opposite_share,
        )

    @classmethod
    def join(cls, parts: Sequence["GroupEvents"]) -> "GroupEvents":
        k = max(part.shown.shape[1] for part in parts)
        return cls(*map(np.concatenate, zip(*(part._widened(k) for part in parts), strict=True)))

    def take(self, rows: Any) -> "GroupEvents":
        return GroupEvents(*(column[rows] for column in self))

    def _widened(self, k: int) -> "GroupEvents":
        if (short := k - self.shown.shape[1]) == 0:
            return self
        padding = (0, 0), (0, short)
        return self._replace(
            shown=np.pad(self.shown, padding, constant_values=-1),
            shown_camp=np.pad(self.shown_camp, padding),
        )


class Group:
    """People are numbered from 0, and `bots` says which are not people at all.

    Figures have a value for each person, which is NaN where it is undefined.
    """

    def __init__(self, events: GroupEvents, bots: Bools, item_camps: Ints) -> None:
        self.events, self.bots, self.item_camps = events, bots, item_camps
        self.size = len(bots)

    @cached_property
    def lists(self) -> GroupEvents:
        """The lists that were answered, and so count as shown."""
        return self.events.take(self.events.answered)

    @cached_property
    def ratings(self) -> tuple[Ints, Ints, Floats]:
        """Who, what, and how well they liked it."""
        events, rated = self.events, ~np.isnan(self.events.liking)
        return events.person[rated], events.item[rated], events.liking[rated]

    @cached_property
    def camps(self) -> Ints:
        return np.nan_to_num(self.latest(self.events.camp)).astype(np.int8)

    @cached_property
    def n_lists(self) -> Ints:
        return np.bincount(self.lists.person, minlength=self.size)

    @cached_property
    def n_ratings(self) -> Ints:
        return np.bincount(self.ratings[0], minlength=self.size)

    def latest(self, column: Floats | Ints) -> Floats:
        """Each person's last value in a column of `events`."""
        values = np.full(self.size, np.nan)
        values[self.events.person] = column
        return values

    def exposure(self, dial: bool) -> Floats:
        """OVHR_tk over the lists drawn with λ above 0, or over those drawn with λ at 0."""
        lists = self.lists
        wanted = (lists.discovery > 0) == dial
        opposite, shown = (np.bincount(lists.person, n * wanted, self.size) for n in self._counts)
        return ratio(opposite, shown)

    def course(self, slots: Ints, among: Bools | None = None) -> Floats:
        """The share of opposite items in each slot, given a slot for each of `lists`."""
        wanted = True if among is None else among[self.lists.person]
        opposite, shown = (np.bincount(slots, n * wanted) for n in self._counts)
        return ratio(opposite, shown)

    @cached_property
    def turns(self) -> Ints:
        """For each of `lists`, how many its person had answered before it."""
        turns = np.empty(len(self._by_person), np.intp)
        turns[self._by_person] = np.arange(len(turns)) - self._starts.repeat(self.n_lists)
        return turns

    def feed(self, person: int, most: int) -> tuple[list[list[int]], list[float]]:
        """The camps in a person's lists, and their λ: up to `most`, evenly from first to last."""
        count = int(self.n_lists[person])
        turns = np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
        rows = self._by_person[self._starts[person] + turns]
        lists = self.lists.shown[rows].tolist()
        camps = [[self._item_camps[item] for item in items if item >= 0] for items in lists]
        return camps, self.lists.discovery[rows].tolist()

    @cached_property
    def _counts(self) -> tuple[Ints, Ints]:
        """Each list's opposite items, and all its items. Only a camp's lists count."""
        lists = self.lists
        opposite = is_opposite(lists.shown_camp, lists.camp[:, None])
        return opposite.sum(1), (lists.shown >= 0).sum(1) * (lists.camp != 0)

    @cached_property
    def _by_person(self) -> Ints:
        return np.argsort(self.lists.person, kind="stable")

    @cached_property
    def _starts(self) -> Ints:
        starts: Ints = self.n_lists.cumsum() - self.n_lists
        return starts

    @cached_property
    def _item_camps(self) -> list[int]:
        camps: list[int] = self.item_camps.tolist()
        return camps
