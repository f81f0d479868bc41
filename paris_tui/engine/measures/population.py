"""Measures of a whole population."""

import math
from collections.abc import Mapping

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.events import Events


def gini(exposure: Ints) -> float | None:
    """0 when every item is shown equally often, towards 1 when one item takes every place."""
    n, total = len(exposure), int(exposure.sum())
    return int(np.arange(1 - n, n, 2) @ np.sort(exposure)) / (n * total) if total else None


def overlap(
    consumed: Mapping[int, Ints], members: Mapping[int, int]
) -> tuple[float | None, float | None]:
    """Homogenization within and across camps: the items that two users share, over a user's picks.

    `consumed` counts each camp's picks of each item, which gives every pair's sum at once.
    """
    red, blue, n_red, n_blue = consumed[RED], consumed[BLUE], members[RED], members[BLUE]

    def per_pick(shared: int, pairs: int) -> float | None:
        picks = int(red.sum() + blue.sum())
        return shared * (n_red + n_blue) / (pairs * picks) if pairs and picks else None

    within = int(red @ (red - 1) + blue @ (blue - 1)), n_red * (n_red - 1) + n_blue * (n_blue - 1)
    return per_pick(*within), per_pick(int(red @ blue), n_red * n_blue)


def camp_distance(opinions: Floats, camps: Floats | Ints) -> float | None:
    """Red's mean opinion less blue's: 2 at the start, 0 when they agree."""
    red, blue = opinions[camps == RED], opinions[camps == BLUE]
    if not (len(red) and len(blue)):
        return None
    return math.fsum(red) / len(red) - math.fsum(blue) / len(blue)


class DistanceTrack:
    """The camps' distance after each round of a run whose users all act together."""

    def __init__(self, camps: Ints) -> None:
        self.distances: list[float | None] = []
        self._camps, self._opinions = camps, camps * 1.0

    def add(self, events: Events) -> None:
        for rows in np.split(np.arange(events.size), np.flatnonzero(np.diff(events.batch)) + 1):
            self._opinions[events.user[rows]] = events.opinion[rows]
            self.distances.append(camp_distance(self._opinions, self._camps))
