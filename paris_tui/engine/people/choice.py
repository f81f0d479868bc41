"""How simulated users choose from a list."""

from abc import ABC, abstractmethod

import numpy as np

from paris_tui.engine.arrays import Floats, Ints

NOTHING = -1


class Choice(ABC):
    @abstractmethod
    def pick(self, appeal: Floats, rng: np.random.Generator) -> Ints:
        """A place in each user's list, or NOTHING. `appeal` is the true rating less δ, on 1..10."""


class AtRandom(Choice):
    """The paper's user: every place is equally likely."""

    def pick(self, appeal: Floats, rng: np.random.Generator) -> Ints:
        places: Ints = (rng.random(len(appeal)) * appeal.shape[1]).astype(np.intp)
        return places


class FromTheTop(Choice):
    """P(place j) ∝ 1/j."""

    def pick(self, appeal: Floats, rng: np.random.Generator) -> Ints:
        weights = np.broadcast_to(1 / np.arange(1, appeal.shape[1] + 1), appeal.shape)
        return _draw(weights, rng)


class ByTaste(Choice):
    """P(item) ∝ exp(r − δ), and P(nothing) ∝ 1: walking away is as good as a rating of δ."""

    def pick(self, appeal: Floats, rng: np.random.Generator) -> Ints:
        return _draw(np.column_stack([np.ones(len(appeal)), np.exp(appeal)]), rng) + NOTHING


def _draw(weights: Floats, rng: np.random.Generator) -> Ints:
    edges = weights.cumsum(1)
    drawn: Ints = (edges <= rng.random((len(edges), 1)) * edges[:, -1:]).sum(1)
    return drawn


CHOICES: dict[str, type[Choice]] = {"random": AtRandom, "top": FromTheTop, "taste": ByTaste}
