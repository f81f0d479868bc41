"""Rating scales. Equation 1 depends on the scale, so the engine works on 1..10 alone."""

import math
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from paris_tui.engine.arrays import Bools, Floats
from paris_tui.errors import ParisError

LOW, HIGH = 1.0, 10.0
MIDDLE = (LOW + HIGH) / 2
MAX_GAP = HIGH - LOW
MIN_DIFFERENCE = 2.0  # between the camps' mean ratings of an item that takes a side

Value = TypeVar("Value", float, Floats)


def as_shares(ratings: Floats) -> Floats:
    """From 1..10 onto 0..1: how much of a vote in favour each rating is."""
    return (ratings - LOW) / MAX_GAP


def takes_side(own: Floats, other: Floats, like: float) -> Bools:
    """Whether an item is a camp's, from its mean rating there and in the other camp, on 1..10."""
    return (own >= like) & (other < like) & (np.round(own - other, 9) >= MIN_DIFFERENCE)


@dataclass(frozen=True)
class Scale:
    """A world's own scale. With `votes`, its two ends are its only values: against and for."""

    low: float = LOW
    high: float = HIGH
    votes: bool = False
    threshold: float | None = None

    def __post_init__(self) -> None:
        if not -1e100 < self.low < self.high < 1e100:
            raise ParisError(f"A scale must run from low to high, not {self.low} to {self.high}.")
        if self.threshold is not None and not self.low < self.threshold <= self.high:
            raise ParisError(
                f"--threshold must be above {self.low:g} and at most {self.high:g}, "
                f"the ends of this world's scale, not {self.threshold:g}."
            )

    @property
    def unit(self) -> float:
        """One point of 1..10, on this scale."""
        return (self.high - self.low) / MAX_GAP

    @property
    def like(self) -> float:
        """δ, on 1..10."""
        return MIDDLE if self.threshold is None else float(self.inward(self.threshold))

    def liked(self, ratings: Any) -> Any:
        """Whether ratings on this scale reach δ. It takes a number, or an array."""
        return self.inward(ratings) >= self.like

    def inward(self, ratings: Value) -> Value:
        """Onto 1..10. Rounding keeps a rating at the midpoint from landing a hair below δ."""
        mapped: Value = np.add(LOW, (ratings - self.low) / self.unit).round(12)
        return mapped

    def outward(self, ratings: Value) -> Value:
        """Back onto this scale. Rounding returns a 4 as 4, not 3.9999999999999996."""
        digits = 10 - int(math.log10(self.high - self.low))
        mapped: Value = np.add(self.low, (ratings - LOW) * self.unit).round(digits)
        return mapped
