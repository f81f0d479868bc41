"""Finds out which camp a newcomer is in."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.split import TEMPER, Tally
from paris_tui.engine.people.probes import MOST_PROBES, Probes
from paris_tui.engine.scale import HIGH, LOW, MIDDLE
from paris_tui.engine.world import Camps

SURE = 0.9
FAIRLY_SURE = 0.75  # which will do once the probes are over: many people are near the middle
LEAST_RATINGS = 3
# That a newcomer is red, is blue, likes both camps' items, or likes neither's.
PRIOR = np.array([0.48, 0.48, 0.02, 0.02])

PROBING = "These items best tell the camps apart. The dial starts once you are placed."


class Placement:
    """Places a newcomer by naive Bayes, from how often each camp likes each item."""

    def __init__(self, known: Known, camps: Camps) -> None:
        users, items, ratings = known.ratings()
        votes = np.where(ratings >= known.like, HIGH, LOW)
        tally = Tally.of(camps.users[users], items, votes, known.n_items)
        red, blue = tally.expected()
        likes = np.array([red, blue, np.maximum(red, blue), np.minimum(red, blue)])
        self._like, self._dislike = np.log(likes), np.log1p(-likes)
        self._threshold = known.like
        self.probes = Probes(known, camps, likes[:2])

    def place(self, items: Ints, ratings: Floats, camp: int) -> tuple[float, int]:
        """P(red) − P(blue), and the camp, which holds until the other one is as sure.

        Either end of the scale is a whole like or dislike, and its middle says nothing.
        """
        liked = ratings >= self._threshold
        answers = np.where(liked, self._like[:, items], self._dislike[:, items])
        fit = TEMPER * answers @ (abs(ratings - MIDDLE) / (HIGH - MIDDLE))
        chances = PRIOR * np.exp(fit - fit.max())
        opinion = float((chances[0] - chances[1]) / chances.sum())
        sure = FAIRLY_SURE if len(items) >= MOST_PROBES and not camp else SURE
        if len(items) >= LEAST_RATINGS and abs(opinion) >= 2 * sure - 1:
            camp = RED if opinion > 0 else BLUE
        return opinion, camp
