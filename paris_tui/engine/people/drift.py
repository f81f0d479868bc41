"""How simulated users' opinions move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from paris_tui.engine.arrays import Floats

FURTHEST = 2.0
TOO_FAR = 1.5


class Drift(ABC):
    @abstractmethod
    def move(self, opinions: Floats, sides: Floats) -> Floats:
        """Opinions after each user consumes one item. Red is +1 and blue −1, for both."""


@dataclass(frozen=True)
class Assimilation(Drift):
    """x ← x + rate (y − x), for an opinion x and an item's side y.

    With backfire, x ← x − backfire (y − x) where |y − x| > TOO_FAR.
    With reinforce, x ← x + reinforce (FURTHEST y − x) where x is already on y's side.
    """

    rate: float
    backfire: float = 0.0
    reinforce: float = 0.0

    def move(self, opinions: Floats, sides: Floats) -> Floats:
        distance = sides - opinions
        repelled = (abs(distance) > TOO_FAR) & (self.backfire > 0)
        moved = opinions + np.where(repelled, -self.backfire, self.rate) * distance
        if self.reinforce:
            hardened = opinions + self.reinforce * (FURTHEST * sides - opinions)
            moved = np.where(opinions * sides > 0, hardened, moved)
        # An item that takes no side says nothing about which side is right.
        return np.where(sides == 0, opinions, moved.clip(-FURTHEST, FURTHEST))
