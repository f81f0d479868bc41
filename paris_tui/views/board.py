"""What a room's projected board shows. Nothing in it says who anybody is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.events import Events
from paris_tui.engine.measures.summary import mean
from paris_tui.views.group import Group, GroupEvents
from paris_tui.views.group_map import places
from paris_tui.views.statements import Statements, statements
from paris_tui.views.world import WorldView

LEAST_PEOPLE = 3  # behind any change in the picture, so that it cannot be traced to one of them
STATEMENTS = 8
RECENT_LISTS = 2  # for each person


@dataclass(frozen=True, kw_only=True)
class RoomState:
    """A room at one moment."""

    title: str
    world: WorldView
    item_camps: Ints
    url: str  # the join link
    address: str  # where to type the code
    code: str
    act: str
    acts: Sequence[str]
    voting: bool = False  # on statements alone, with no crowd
    ready: int = 0  # how many have answered enough for the reveal
    paused: bool = False
    unsaved: str | None = None
    failure: str = ""  # of the last request that failed, such as in somebody's own recommender
    doubt: str = ""  # about the world or the study, since the board covers what was printed
    conditions: Mapping[str, int] = field(default_factory=dict)  # how many people are in each
    events: Sequence[Events] = ()  # of each model that has any


class Picture(NamedTuple):
    """The people who have rated, in order of where they lie and never of when they came."""

    points: Floats
    camps: Ints
    bots: Bools
    people: Ints  # their numbers in `group`
    group: Group
    statements: Statements | None  # none in the blind act

    def feeds(self, rows: int, lists: int) -> list[list[list[int]]]:
        """The camps in each list of some people's feeds, spread evenly across the map.

        Whoever is far behind the rest is left out: everybody knows who came late.
        """
        counts = self.group.n_lists[self.people]
        people = self.people[
            counts >= min(lists, np.sort(counts)[-LEAST_PEOPLE], np.median(counts))
        ]
        chosen = np.linspace(0, len(people) - 1, min(rows, len(people))).round().astype(np.intp)
        return [self.group.feed(person, lists)[0] for person in people[chosen].tolist()]


class RoomExposure(NamedTuple):
    overall: float | None  # the mean of everyone's OVHR_tk
    lately: float | None  # the share in the latest lists
    at_random: float | None


class Board:
    """Give it each new state of the room."""

    picture: Picture | None = None  # none until enough people have rated

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.update(state)

    def update(self, state: RoomState) -> None:
        before, self.state = self.state, state
        self.blind = state.act == "blind"
        self._group = group = _group(state)
        self.joined = group.size if group else 0
        self.bots = int(group.bots.sum()) if group else 0
        self.ratings = int(group.n_ratings.sum()) if group else 0
        if not group or np.count_nonzero(group.n_ratings) < LEAST_PEOPLE:
            self.picture = None
        elif (
            not self.picture
            or state.act != before.act
            or bool(state.world.camps) != bool(before.world.camps)
            or _people_behind(group, self.picture.group) >= LEAST_PEOPLE
        ):
            self.picture = _picture(group, self.blind)

    @property
    def has_feeds(self) -> bool:
        return bool(self.state.world.camps) and not (self.blind or self.state.voting)

    @property
    def next_act(self) -> str | None:
        acts = self.state.acts
        return next(iter(acts[acts.index(self.state.act) + 1 :]), None)

    def exposure(self) -> RoomExposure:
        if not ((group := self._group) and self.has_feeds):
            return RoomExposure(None, None, None)
        order = _time_order(group)
        recent = (order >= len(order) - RECENT_LISTS * group.size).astype(np.intp)
        return RoomExposure(
            overall=mean(group.latest(group.events.ovhr_tk)),
            lately=mean(group.course(recent)[1:]),
            at_random=mean(group.latest(group.events.opposite_share)),
        )

    def course(self, most: int) -> list[float]:
        """The other side's share of the lists, from the room's first to its latest."""
        if not ((group := self._group) and self.has_feeds):
            return []
        order = _time_order(group)
        # A bar is about half a list for each person, until they no longer fit.
        step = max(-(-len(order) // most), group.size // 2, 1)
        shares = group.course(order // step)
        return [float(share) for share in shares[~np.isnan(shares)]]

    def verdict(self) -> str:
        """On whether there are two sides, where that is news."""
        state, world = self.state, self.state.world
        if self.blind or (world.camps and not state.voting):
            return ""
        if not world.camps:
            opening = "The class does not divide." if state.voting else "This world has no camps."
            return f"{opening} {world.no_camps}"
        sizes = [int((self.picture.camps == c).sum()) if self.picture else 0 for c in (BLUE, RED)]
        blue, red = (f"{n:,} {world.label_of(c)}" for n, c in zip(sizes, (BLUE, RED), strict=True))
        return f"The class divides in two: {blue} and {red}."

    def advice(self) -> str:
        state = self.state
        if state.paused:
            return "Paused: the phones take no answers."
        if state.conditions:
            return " · ".join(f"{name}: {size:,}" for name, size in state.conditions.items())
        if not self.blind:
            return self.verdict() or _ADVICE[state.act]
        if not self.joined:
            return "Scan the QR code, or type the address and the code."
        return f"{state.ready:,} of {self.joined:,} have answered enough for the reveal."


_ADVICE = {
    "reveal": "The colours are on. Each phone shows what happened to its own feed.",
    "dial": "Turn the dial on your phone, answer on, and watch the other side come back.",
}


def _group(state: RoomState) -> Group | None:
    parts, size = [], 0
    for events in state.events:
        present = np.bincount(events.user) > 0
        parts.append(
            GroupEvents.of(events, state.world.scale, size - 1 + present.cumsum()[events.user])
        )
        size += int(present.sum())
    if not size:
        return None
    joined = GroupEvents.join(parts)
    return Group(joined, np.bincount(joined.person, joined.simulated) > 0, state.item_camps)


def _time_order(group: Group) -> Ints:
    """Each list's place in time. A study's conditions come one after another in `lists`."""
    order = np.empty(len(group.lists.time), np.intp)
    order[np.argsort(group.lists.time, kind="stable")] = np.arange(len(order))
    return order


def _people_behind(now: Group, then: Group) -> int:
    """How many have answered since. Somebody who leaves must leave the picture at once."""
    last = then.events.time.max()
    if (now.events.time <= last).sum() < len(then.events.time):
        return LEAST_PEOPLE
    return len(np.unique(now.lists.person[now.lists.time > last]))


def _picture(group: Group, blind: bool) -> Picture:
    points = places(group).round(6)
    people = np.flatnonzero(group.n_ratings)
    people = people[np.lexsort(points[people].T[::-1])]
    bots = group.bots[people]
    return Picture(
        points=points[people],
        camps=group.camps[people] * (not blind),
        bots=bots | ((~bots).sum() < LEAST_PEOPLE),  # or the one person among bots would stand out
        people=people,
        group=group,
        statements=None if blind else statements(group, STATEMENTS),
    )
