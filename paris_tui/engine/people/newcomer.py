"""Somebody who is not in the ratings: a person playing as themselves."""

from dataclasses import replace

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.truth import Record, Truth
from paris_tui.engine.world import Camps, World
from paris_tui.settings import NEWCOMER

SURE = 0.9
LEAST_RATINGS, MOST_PROBES = 3, 10
TEMPER = 0.5  # answers on one issue are not independent evidence

PROBING = "These items best tell the camps apart. The dial starts once you are placed."


class _WithNewcomer:
    """One more user, last, who may rate anything and has no truth."""

    def __init__(self, truth: Truth, n_items: int) -> None:
        self.counts: Ints = np.append(truth.counts, n_items)
        self._truth = truth
        self._blank = Record(np.arange(n_items)[None], np.full((1, n_items), np.nan), None)

    def rows(self, users: Ints) -> Record:
        return self._blank if self._is_new(users) else self._truth.rows(users)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return items if self._is_new(users) else self._truth.columns(users, items)

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        return self._truth.entries(positions)

    def _is_new(self, users: Ints) -> bool:
        return bool((users == len(self.counts) - 1).all())


def with_newcomer(world: World) -> World:
    name = NEWCOMER
    while name in world.users:
        name += "*"
    camps = world.camps
    return replace(
        world,
        users=[*world.users, name],
        user_names=world.user_names and [*world.user_names, name],
        truth=_WithNewcomer(world.truth, len(world.items)),
        camps=camps and replace(camps, users=np.append(camps.users, np.int8(0))),
    )


class Placement:
    """Places a newcomer by naive Bayes, from how often each camp likes each item."""

    def __init__(self, known: Known, camps: Camps) -> None:
        users, items, ratings = known.ratings()
        red, blue = (
            (np.bincount(items, member & (ratings >= known.like), known.n_items) + 1)
            / (np.bincount(items, member, known.n_items) + 2)
            for member in (camps.users[users] == camp for camp in (RED, BLUE))
        )
        self._like, self._dislike = np.log(red / blue), np.log((1 - red) / (1 - blue))
        self._threshold = known.like
        # The symmetric Kullback-Leibler divergence between the camps' answers.
        self.telling: Floats = (red - blue) * (self._like - self._dislike)

    def place(self, items: Ints, ratings: Floats, camp: int) -> tuple[float, int]:
        """P(red) − P(blue), and the camp, which holds until the other one is as sure."""
        evidence = np.where(ratings >= self._threshold, self._like[items], self._dislike[items])
        opinion = float(np.tanh(TEMPER * evidence.sum() / 2))
        if len(items) >= LEAST_RATINGS and abs(opinion) >= 2 * SURE - 1:
            camp = RED if opinion > 0 else BLUE
        return opinion, camp
