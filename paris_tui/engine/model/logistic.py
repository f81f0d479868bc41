"""The model behind --fill.

    logit E[rating on 0..1] = mean + user's term + item's term + user's factors · item's factors

It is no recommender's model: it sees every rating, and has a link that none of theirs has. Each
user and item has a normal posterior, under priors learnt from them all (variational Bayes, as in
Lim and Teh, 2007). So no penalty is tuned, and a factor that the ratings do not support fades.
"""

from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.held_out import item_means
from paris_tui.engine.scale import as_shares

RANK, ROUNDS = 4, 8  # with 8 and 16, held-out MSE on seven conversations falls by 2% at most
FURTHER_ROUNDS = 2
MOST_VOTES = 8  # that one graded rating can be worth

_PAIRS = np.triu_indices(1 + RANK)


class Logistic(NamedTuple):
    mean: float
    users: Floats  # the term, and then the factors
    items: Floats

    def logits(self, users: Ints, items: Ints) -> Floats:
        logits: Floats = self.mean + self.users[:, 0][users] + self.items[:, 0][items]
        for of_users, of_items in zip(self.users.T[1:], self.items.T[1:], strict=True):
            logits += of_users[users] * of_items[items]
        return logits


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


class LogisticFit:
    """Newton steps on users and on items in turn. Ratings come sorted by user."""

    def __init__(self, users: Ints, items: Ints, ratings: Floats, shape: tuple[int, int]) -> None:
        shares = as_shares(ratings)
        mean = (shares.sum() + 1) / (len(shares) + 2)
        ayes, noes = (sums(items, part, shape[1]) for part in (shares, 1 - shares))
        logit = np.log(mean / (1 - mean))
        terms = np.log((ayes + mean) / (noes + 1 - mean)) - logit
        residuals = ratings - item_means(items, ratings, shape[1])[items]
        axes = _main_axes(_table(users, items, residuals, shape))
        self._users = _Posteriors(np.zeros((shape[0], 1 + RANK)))
        self._items = _Posteriors(np.column_stack([terms, axes]))
        self.model = Logistic(logit, self._users.means, self._items.means)
        self.improve(users, items, ratings, ROUNDS)

    def improve(
        self, users: Ints, items: Ints, ratings: Floats, rounds: int = FURTHER_ROUNDS
    ) -> None:
        shares = as_shares(ratings)
        graded = shares @ (1 - shares)
        by_user = _table(users, items, shares, (len(self.model.users), len(self.model.items)))
        turns = (by_user, self._users, self._items), (by_user.T, self._items, self._users)
        for table, own, other in turns * rounds:
            logits = self.model.logits(users, items)
            expected = sigmoid(logits)
            weights = expected * (1 - expected)
            # A graded rating varies less than a vote with the same mean, so it tells more.
            worth = 1 / max(1 - graded / (weights.sum() + 1), 1 / MOST_VOTES)
            pulls = weights * (logits - self.model.mean) + shares - expected
            own.update(table, worth * weights, worth * pulls, other)


class _Posteriors:
    """Of the term and the factors of each user, or of each item."""

    def __init__(self, means: Floats) -> None:
        self.means = means
        self.covariances: Floats = np.zeros((len(means), len(_PAIRS[0])))  # upper triangles
        self.prior = np.ones(1 + RANK)  # variances

    def update(self, table: Any, weights: Floats, pulls: Floats, other: "_Posteriors") -> None:
        """Weighted least squares for each row of `table`, whose entries are replaced.

        The inputs are 1 and the other side's factors. Its term is an offset.
        """
        first, second = _PAIRS
        inputs = other.means.copy()
        inputs[:, 0] = 1
        products = inputs[:, first] * inputs[:, second] + other.covariances * (first > 0)
        offsets = inputs * other.means[:, :1]
        offsets[:, 1:] += other.covariances[:, 1 : 1 + RANK]
        table.data = pulls
        targets = table @ inputs
        table.data = weights
        targets -= table @ offsets
        precisions = np.empty((len(targets), 1 + RANK, 1 + RANK))
        precisions[:, first, second] = precisions[:, second, first] = table @ products
        precisions += np.diag(1 / self.prior)
        covariances = np.linalg.inv(precisions)
        step = np.einsum("nab,nb->na", covariances, targets) - self.means
        # Far from the optimum, a full step can overshoot for good.
        self.means += step / np.maximum(1, abs(step).max(axis=1, keepdims=True))
        self.covariances = covariances[:, first, second]
        self.prior = (self.means**2 + self.covariances[:, first == second]).mean(axis=0)


def _table(users: Ints, items: Ints, values: Floats, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array

    starts = np.append(0, np.bincount(users, minlength=shape[0]).cumsum()).astype(np.int32)
    return csr_array((values, items.astype(np.int32), starts), shape)


def _main_axes(residuals: Any) -> Floats:
    """Roughly, by subspace iteration. From a random start the prior can shrink factors to 0."""
    axes = generator(0, "fill start").normal(size=(residuals.shape[1], RANK))
    for _ in range(4):
        axes[:, : len(axes)] = np.linalg.qr(residuals.T @ (residuals @ axes))[0]
    # Bounded, or the most rated items would dwarf the rest.
    return np.asarray(np.tanh(axes * len(axes) ** 0.5))
