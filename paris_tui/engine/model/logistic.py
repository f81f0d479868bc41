"""The model behind --fill.

    logit E[rating on 0..1] = mean + user's term + item's term + user's factors · item's factors

It is no recommender's model: it sees every rating, and has a link that none of theirs has.
"""

from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.held_out import item_means
from paris_tui.engine.scale import LOW, MAX_GAP

RANK = 3
# On terms and on factors: the best for held-out error on seven conversations, where it is flat.
PENALTIES = 1.0, 3.0
ROUNDS, FURTHER_ROUNDS = 8, 2  # three times as many lower that error by under 4%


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


def fit(
    users: Ints, items: Ints, ratings: Floats, shape: tuple[int, int], start: Logistic | None = None
) -> Logistic:
    """Penalized cross-entropy, by Newton steps on users and on items in turn. Users are sorted."""
    from scipy.sparse import csr_array

    shares = (ratings - LOW) / MAX_GAP
    mean = (shares.sum() + 1) / (len(shares) + 2)
    # Graded ratings vary less than votes do, and the factors' penalty must not drown them.
    variance = (np.sum((shares - mean) ** 2) + 0.25) / (len(shares) + 1)
    variation = np.sqrt(variance / (mean * (1 - mean)))
    penalty = np.repeat([PENALTIES[0], PENALTIES[1] * variation], [1, RANK])
    starts = np.append(0, np.bincount(users, minlength=shape[0]).cumsum()).astype(np.int32)
    residuals = ratings - item_means(items, ratings, shape[1])[items]
    by_user = csr_array((residuals, items.astype(np.int32), starts), shape)
    if start is None:
        ayes, noes = (sums(items, part, shape[1]) for part in (shares, 1 - shares))
        terms = np.log((ayes + mean) / (noes + 1 - mean))
        logit = np.log(mean / (1 - mean))
        of_items = np.column_stack([terms - logit, _main_axes(by_user)])
        model = Logistic(logit, np.zeros((shape[0], 1 + RANK)), of_items)
    else:
        model = Logistic(start.mean, start.users.copy(), start.items.copy())
    for _ in range(FURTHER_ROUNDS if start else ROUNDS):
        for table, own, other in (
            (by_user, model.users, model.items),
            (by_user.T, model.items, model.users),
        ):
            expected = sigmoid(model.logits(users, items))
            own += _newton_step(table, own, other, shares - expected, expected, penalty)
    return model


def _main_axes(residuals: Any) -> Floats:
    """Roughly, by subspace iteration. From a random start the penalty can shrink factors to 0."""
    axes = generator(0, "fill start").normal(size=(residuals.shape[1], RANK))
    for _ in range(4):
        axes[:, : len(axes)] = np.linalg.qr(residuals.T @ (residuals @ axes))[0]
    # Bounded, or the most rated items would dwarf the rest.
    return np.asarray(np.tanh(axes * len(axes) ** 0.5) / 2)


def _newton_step(
    table: Any, own: Floats, other: Floats, errors: Floats, expected: Floats, penalty: Floats
) -> Floats:
    """For each row of `table`, whose entries are replaced, with the other side held still."""
    inputs = other.copy()
    inputs[:, 0] = 1
    table.data = errors
    gradient = table @ inputs - penalty * own
    table.data = expected * (1 - expected)
    first, second = np.triu_indices(1 + RANK)
    hessian = np.empty((len(own), 1 + RANK, 1 + RANK))
    products = inputs[:, first] * inputs[:, second]
    hessian[:, first, second] = hessian[:, second, first] = table @ products
    step: Floats = np.linalg.solve(hessian + np.diag(penalty), gradient[..., None])[..., 0]
    # Far from the optimum, a full step can overshoot for good.
    step /= np.maximum(1, abs(step).max(axis=1, keepdims=True))
    return step
