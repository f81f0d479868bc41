"""A newcomer's first lists, chosen to find out which camp they are in."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats, Ints, top
from paris_tui.engine.model.known import Known
from paris_tui.engine.world import Camps

MOST_PROBES = 10  # ratings, after which the recommender takes over, placed or not
HELD_BACK = 10  # of each camp's items, and at most half: two lists for the dial to draw on
VARIED, SAMPLE = 25, 5000  # each camp's best probes, and the users on whom they are compared


class Probes:
    """`likes` holds the chance that a red, and then a blue, user likes each item."""

    def __init__(self, known: Known, camps: Camps, likes: Floats) -> None:
        red, blue = likes
        # The symmetric Kullback-Leibler divergence between the camps' answers, times how many
        # gave one: what few have rated, most would pass on.
        divergence = (red - blue) * np.log(red * (1 - blue) / (blue * (1 - red)))
        self._telling: Floats = divergence * known.by_item.counts
        order = np.argsort(-self._telling, kind="stable")
        best = np.concatenate([order[camps.items[order] == camp][:VARIED] for camp in (RED, BLUE)])
        best = best[_varied(self._telling[best], _surprises(known, camps, likes, best))]
        order = np.concatenate([best, order[~np.isin(order, best)]])
        by_camp = (order[camps.items[order] == camp] for camp in (RED, BLUE))
        self._by_camp = [own[: len(own) - min(len(own) // 2, HELD_BACK)] for own in by_camp]

    def are_due(self, camps: Ints, rated: Ints, on_offer: Bools) -> Bools:
        """Which newcomers still get probes, given their camps, counts of ratings and pools."""
        some_left = on_offer[:, np.concatenate(self._by_camp)].any(1)
        due: Bools = (camps == 0) & (rated < MOST_PROBES) & some_left
        return due

    def list_for(self, on_offer: Bools, k: int, rng: np.random.Generator) -> Ints:
        """k items, given which of the whole catalogue are on offer to one newcomer.

        The camps share the list. The top place goes to the one that has been answered less, for
        those who always answer the top. The rest is left to chance, or order would show the camps.
        """
        scores = np.where(on_offer, -2 * k - 1 / (1 + self._telling), -np.inf)
        red, blue = (np.count_nonzero(~on_offer[own]) for own in self._by_camp)
        red_leads = red < blue if red != blue else rng.random() < 0.5
        for own, leads in zip(self._by_camp, (red_leads, not red_leads), strict=True):
            turns = np.maximum(leads - 2 * on_offer[own].cumsum(), -2 * k)
            scores[own] = np.where(on_offer[own], turns, -np.inf)
        listed: Ints = top(scores[None], k)[0]
        rng.shuffle(listed[1 : np.count_nonzero(on_offer)])
        return listed


def _surprises(known: Known, camps: Camps, likes: Floats, items: Ints) -> Floats:
    """A row for each item: how far each user's answer was from their camp's, or 0 if none."""
    rows, users, ratings = known.by_item.flat(items)
    kept = (users < SAMPLE) & (camps.users[users] != 0)
    rows, users, liked = rows[kept], users[kept], ratings[kept] >= known.like
    table = np.zeros((len(items), min(len(camps.users), SAMPLE)))
    table[rows, users] = liked - np.where(camps.users[users] == RED, *likes[:, items[rows]])
    return table


def _varied(telling: Floats, surprises: Floats) -> list[int]:
    """An order in which the first probes are not all about one thing.

    Within a camp, answers to two wordings of one question go together. So each probe is marked
    down by its strongest such correlation with an earlier one.
    """
    squares = surprises**2 @ (surprises != 0).T + 1
    alike = abs(surprises @ surprises.T) / np.sqrt(squares * squares.T)
    order: list[int] = []
    for _ in telling:
        worth = telling * (1 - alike[order].max(axis=0, initial=0)) ** 2
        worth[order] = -np.inf
        order.append(int(worth.argmax()))
    return order
