"""Which side users and items are on, as far as the known ratings can tell."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.known import Known
from paris_tui.engine.scale import LOW, MAX_GAP, takes_side

REFIT_SHARE = 0.1
HEARD = 0.5  # of the full correction for a finite camp, which proved overconfident
TEMPER = 0.5  # a user's ratings are not independent evidence

_LEVELS = (np.arange(14) + 0.5) / 14
_MEANS = np.stack(np.meshgrid(_LEVELS, _LEVELS)).reshape(2, -1)  # of each camp, on 0..1
_LOG_CHANCES = np.vstack([np.log(_MEANS), np.log1p(-_MEANS)])


class CampChances:
    """A mixture of two camps, A and B, each with its own mean rating of every item.

    An item's pair of means has a posterior on a grid, under a prior learnt from all the items.
    """

    def __init__(self, known: Known) -> None:
        self.known = known
        rated = LOW + MAX_GAP * _MEANS
        sided = takes_side(rated, rated[::-1], known.like)
        self._questions = np.column_stack([*sided, *_MEANS])
        self._prior = np.full(_MEANS.shape[1], 1 / _MEANS.shape[1])
        self.odds = _first_axis(known)  # log odds that each user is in A
        # For each item: the chance that it is A's, that it is B's, and A's and B's mean on 0..1.
        self.items = np.zeros((known.n_items, 4))
        self._fit(rounds=4)

    def chance(self, users: Ints | slice) -> Floats:
        """That these users are in A."""
        chance: Floats = (1 + np.tanh(self.odds[users] / 2)) / 2
        return chance

    def opposite(self, users: Ints, items: Ints) -> Floats:
        """The chance that each item is from the other side, a row for each user."""
        in_a = self.chance(users)[:, None]
        of_a, of_b = self.items[items, 0], self.items[items, 1]
        chance: Floats = of_a + in_a * (of_b - of_a)
        return chance

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        if self.known.count >= self._refit_at:
            self._fit(rounds=1)
            return
        shares = (ratings - LOW) / MAX_GAP
        self.odds[users] += self._evidence(items, shares)
        np.add.at(self._counts, items, self._votes(self.chance(users), shares).T)
        self.items[items] = self._posterior(self._counts[items]) @ self._questions

    def _fit(self, rounds: int) -> None:
        known = self.known
        users, items, ratings = known.ratings()
        shares = (ratings - LOW) / MAX_GAP
        for turn in range(rounds):
            if turn:
                self.odds = sums(users, self._evidence(items, shares), known.n_users)
            chance = self.chance(slice(None))
            self._sizes = np.array([chance.sum(), (1 - chance).sum()]) + 1
            votes = self._votes(chance[users], shares)
            self._counts = np.column_stack([sums(items, v, known.n_items) for v in votes])
            self._weight = _weight(self._counts, shares)
            some = self._counts[:: known.n_items // 2000 + 1]
            for _ in range(5):
                self._prior = self._posterior(some).mean(0) + 1e-3 / len(self._prior)
            for start in range(0, known.n_items, 4096):
                block = slice(start, start + 4096)
                self.items[block] = self._posterior(self._counts[block]) @ self._questions
        self._refit_at = known.count * (1 + REFIT_SHARE) + 10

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
        a, b = self.items[items, 2], self.items[items, 3]
        ratio: Floats = shares * np.log(a / b) + (1 - shares) * np.log((1 - a) / (1 - b))
        return TEMPER * self._weight * ratio


def _weight(counts: Floats, shares: Floats) -> float:
    """How many votes a rating is worth: 1 for yes or no, more on a finer scale."""
    likes, total = counts[:, :2], counts[:, :2] + counts[:, 2:] + 1e-9
    explained = float((likes**2 / total).sum())
    return float(np.clip((shares.sum() - explained + 1) / (shares @ shares - explained + 1), 1, 8))


def _first_axis(known: Known) -> Floats:
    """Users along the first singular vector of the item-centred ratings, as log odds."""
    users, items, ratings = known.ratings()
    means = sums(items, ratings, known.n_items) / np.maximum(known.by_item.counts, 1)
    centred = ratings - means[items]
    axis: Floats = generator(known.seed, "sides").normal(size=known.n_users)
    for _ in range(20):
        along = sums(items, centred * axis[users], known.n_items)
        axis = sums(users, centred * along[items], known.n_users)
        axis /= np.abs(axis).mean() + 1e-12
    return 3 * axis
