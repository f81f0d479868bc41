"""Which side users and items are on, as far as the known ratings can tell."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, grown, sums
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.split import TEMPER, find_split
from paris_tui.engine.recommenders.refitting import Refitting
from paris_tui.engine.scale import LOW, MAX_GAP, takes_side

HEARD = 0.5  # of the full correction for a finite camp, which proved overconfident

_LEVELS = (np.arange(14) + 0.5) / 14
_MEANS = np.stack(np.meshgrid(_LEVELS, _LEVELS)).reshape(2, -1)  # of each camp, on 0..1
_LOG_CHANCES = np.vstack([np.log(_MEANS), np.log1p(-_MEANS)])


class CampChances(Refitting):
    """A dial that knows two camps, each with its own mean rating of every item.

    An item's pair of means has a posterior on a grid, under a prior learnt from all the items.
    """

    def fit(self, known: Known) -> None:
        rated = LOW + MAX_GAP * _MEANS
        self._questions = np.vstack([takes_side(rated, rated[::-1], known.like), _MEANS])
        super().fit(known)

    def add_users(self, known: Known) -> None:
        self.odds: Floats = grown(self.odds, known.n_users)

    @property
    def sided(self) -> Floats:
        return self.items[:2]

    def chance(self, users: Ints | slice) -> Floats:
        """That these users are red."""
        chance: Floats = (1 + np.tanh(self.odds[users] / 2)) / 2
        return chance

    def opposite(self, users: Ints, items: Ints) -> Floats:
        """The chance that each item is from the other side, a row for each user."""
        red, blue = self.items[0][items], self.items[1][items]
        chance: Floats = red + self.chance(users)[:, None] * (blue - red)
        return chance

    def update(self, users: Ints, items: Ints, ratings: Floats) -> None:
        shares = (ratings - LOW) / MAX_GAP
        self.odds[users] += self._evidence(items, shares)
        np.add.at(self._counts, items, self._votes(self.chance(users), shares).T)
        self.items[:, items] = self._questions @ self._posterior(self._counts[items]).T

    def refit(self) -> None:
        known = self.known
        users, items, ratings = known.ratings()
        shares = (ratings - LOW) / MAX_GAP
        self.odds = find_split(users, items, ratings, (known.n_users, known.n_items)).odds
        chance = self.chance(slice(None))
        self._sizes = np.array([chance.sum(), (1 - chance).sum()]) + 1
        votes = self._votes(chance[users], shares)
        self._counts = np.column_stack([sums(items, v, known.n_items) for v in votes])
        self._weight = _weight(self._counts, shares)
        some = self._counts[:: known.n_items // 2000 + 1]
        self._prior = np.ones(_MEANS.shape[1])
        for _ in range(10):
            self._prior = self._posterior(some).mean(0) + 1e-3 / len(self._prior)
        self.items = np.zeros((4, known.n_items))
        for start in range(0, known.n_items, 4096):
            block = slice(start, start + 4096)
            self.items[:, block] = self._questions @ self._posterior(self._counts[block]).T

    @staticmethod
    def _votes(chance: Floats, shares: Floats) -> Floats:
        """A rating as part of a vote for and part of one against, shared between the camps."""
        camps = np.array([chance, 1 - chance])
        return np.concatenate([camps * shares, camps * (1 - shares)])

    def _posterior(self, counts: Floats) -> Floats:
        # A camp is finite: the more of it that has rated an item, the less is left to guess.
        unheard = 1 - HEARD * (counts[:, :2] + counts[:, 2:]) / self._sizes
        weights = self._weight / np.tile(unheard.clip(1 - HEARD), 2)
        logs = (weights * counts) @ _LOG_CHANCES
        chances = self._prior * np.exp(logs - logs.max(1, keepdims=True))
        return np.asarray(chances / chances.sum(1, keepdims=True))

    def _evidence(self, items: Ints, shares: Floats) -> Floats:
        a, b = self.items[2:, items]
        ratio: Floats = shares * np.log(a / b) + (1 - shares) * np.log((1 - a) / (1 - b))
        return TEMPER * self._weight * ratio


def _weight(counts: Floats, shares: Floats) -> float:
    """How many votes a rating is worth: 1 for yes or no, more on a finer scale."""
    likes, total = counts[:, :2], counts[:, :2] + counts[:, 2:] + 1e-9
    explained = float((likes**2 / total).sum())
    return float(np.clip((shares.sum() - explained + 1) / (shares @ shares - explained + 1), 1, 8))
