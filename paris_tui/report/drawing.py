"""Where the page's marks go."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, ratio
from paris_tui.views.group import Group
from paris_tui.views.group_map import places

MOST_LISTS = 40  # side by side
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Dot(NamedTuple):
    x: float  # in percent of the map
    y: float
    camp: int
    bot: bool


class Bar(NamedTuple):
    place: int
    share: float
    dial: bool  # whether it was on for most of these lists


class Course(NamedTuple):
    bars: list[Bar]
    places: int
    lists: int


class FeedPaths(NamedTuple):
    """SVG paths, a list to a column: red hangs from the top, and blue stands on the bottom."""

    red: str
    blue: str
    dial: str
    lists: int
    words: str


def dots(group: Group) -> Iterator[Dot]:
    """People at one place spiral out from it, so that each can be seen."""
    taken: Counter[tuple[int, int]] = Counter()
    step = min(1.5, 14 / math.sqrt(group.size))
    points = places(group)
    for person in np.flatnonzero(group.n_ratings).tolist():
        x, y = 50 + points[person] * (40, -38)
        cell = round(x / 2), round(y / 2)
        radius, angle = min(step * math.sqrt(taken[cell]), 8), GOLDEN_ANGLE * taken[cell]
        taken[cell] += 1
        x, y = x + radius * math.cos(angle), y + 1.3 * radius * math.sin(angle)
        yield Dot(round(x, 1), round(y, 1), group.camps.item(person), group.bots.item(person))


def course(group: Group, members: Bools) -> Course:
    """The other side's share of everyone's first list, second list, and so on."""
    lists = int(group.n_lists[members].max())
    slots = group.turns // math.ceil(max(lists, 1) / MOST_LISTS)
    theirs = members[group.lists.person]
    turned = theirs & (group.lists.discovery > 0)
    dial = ratio(np.bincount(slots, turned), np.bincount(slots, theirs)) > 0.5
    shares = enumerate(group.course(slots, members).tolist())
    bars = [Bar(place, share, dial.item(place)) for place, share in shares if share >= 0]
    return Course(bars, int(slots[theirs].max(initial=0)) + 1, lists)


def feed(group: Group, person: int) -> FeedPaths:
    lists, discoveries = group.feed(person, MOST_LISTS)
    red = blue = ""
    for x, camps in enumerate(lists):
        reds, blues = (
            round(10 * camps.count(camp) / max(len(camps), 1), 1) for camp in (RED, BLUE)
        )
        red += f"M{x} 0h1v{reds:g}h-1" if reds else ""
        blue += f"M{x} 10h1v-{blues:g}h-1" if blues else ""
    dial = "".join(f"M{x} 11h1v1h-1" for x, discovery in enumerate(discoveries) if discovery)
    words = "; ".join(
        f"{which} list {camps.count(RED)} red, {camps.count(BLUE)} blue"
        for which, camps in zip(("first", "last"), lists[:1] + lists[-1:], strict=False)
    )
    return FeedPaths(red, blue, dial, len(lists), words)
