"""Finds out which camp a newcomer is in."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats, Ints, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.split import TEMPER, Tally
from paris_tui.engine.scale import HIGH, LOW, MIDDLE
from paris_tui.engine.world import Camps

SURE = 0.9
LEAST_RATINGS, MOST_PROBES = 3, 10
HELD_BACK = 10  # of each camp's items, and at most half, are no probes: two lists' worth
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
        # The symmetric Kullback-Leibler divergence between the camps' answers, for the share of
        # users who gave one: what few have rated, most would pass on.
        log_odds = self._like - self._dislike
        answering = tally.counts.sum(0) / known.n_users
        self._telling: Floats = (red - blue) * (log_odds[0] - log_odds[1]) * answering
        order = np.argsort(-self._telling, kind="stable")
        by_camp = (order[camps.items[order] == camp] for camp in (RED, BLUE))
        # The rest are held back, or a small camp would have no items left for the dial.
        self._probes = [items[: len(items) - min(len(items) // 2, HELD_BACK)] for items in by_camp]
        self._probe = np.isin(np.arange(known.n_items), np.concatenate(self._probes))

    def place(self, items: Ints, ratings: Floats, camp: int) -> tuple[float, int]:
        """P(red) − P(blue), and the camp, which holds until the other one is as sure.

        Either end of the scale is a whole like or dislike, and its middle says nothing.
        """
        answers = np.where(
            ratings >= self._threshold, self._like[:, items], self._dislike[:, items]
        )
        fit = TEMPER * answers @ (abs(ratings - MIDDLE) / (HIGH - MIDDLE))
        chances = PRIOR * np.exp(fit - fit.max())
        opinion = float((chances[0] - chances[1]) / chances.sum())
        if len(items) >= LEAST_RATINGS and abs(opinion) >= 2 * SURE - 1:
            camp = RED if opinion > 0 else BLUE
        return opinion, camp

    def probing(self, camps: Ints, rated: Ints, on_offer: Bools) -> Bools:
        """Which newcomers still get probes, given their camps, counts of ratings and pools."""
        probing: Bools = (camps == 0) & (rated < MOST_PROBES) & (on_offer & self._probe).any(1)
        return probing

    def probes(self, on_offer: Bools, k: int) -> Ints:
        """For each row over the whole catalogue, k items that tell the camps apart.

        The camps take turns, starting with the one that has been answered less.
        """
        scores = np.where(on_offer, -2 * k - 1 / (1 + self._telling), -np.inf)
        red, blue = (on_offer[:, items] for items in self._probes)
        red_first = ((~red).sum(1) <= (~blue).sum(1))[:, None]
        for items, left, first in zip(
            self._probes, (red, blue), (red_first, ~red_first), strict=True
        ):
            turns = np.maximum(first - 2 * left.cumsum(1), -2 * k)
            scores[:, items] = np.where(left, turns, -np.inf)
        return top(scores, k)
