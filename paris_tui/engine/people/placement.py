"""Finds out which camp a newcomer is in."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats, Ints, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.world import Camps

SURE = 0.9
LEAST_RATINGS, MOST_PROBES = 3, 10
TEMPER = 0.5  # answers on one issue are not independent evidence

PROBING = "These items best tell the camps apart. The dial starts once you are placed."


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
        self._telling: Floats = (red - blue) * (self._like - self._dislike)

    def place(self, items: Ints, ratings: Floats, camp: int) -> tuple[float, int]:
        """P(red) − P(blue), and the camp, which holds until the other one is as sure."""
        evidence = np.where(ratings >= self._threshold, self._like[items], self._dislike[items])
        opinion = float(np.tanh(TEMPER * evidence.sum() / 2))
        if len(items) >= LEAST_RATINGS and abs(opinion) >= 2 * SURE - 1:
            camp = RED if opinion > 0 else BLUE
        return opinion, camp

    def probing(self, camps: Ints, rated: Ints) -> Bools:
        """Which newcomers, with these camps and so many ratings, still get probes."""
        probing: Bools = (camps == 0) & (rated < MOST_PROBES)
        return probing

    def probes(self, on_offer: Bools, k: int) -> Ints:
        """For each row over the whole catalogue, the k items that best tell the camps apart."""
        return top(np.where(on_offer, self._telling, -np.inf), k)
