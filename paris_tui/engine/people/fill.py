"""A model of all a world's ratings, which supplies those that were never given.

    logit E[rating on 0..1] = mean + user's term + item's term + user's factors · item's factors

It is no recommender's model: it sees every rating, and has a link that none of theirs has.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.held_out import folds, item_means
from paris_tui.engine.scale import LOW, MAX_GAP
from paris_tui.engine.truth import Record, RecordedTruth

RANK = 3
# On terms and on factors: the best for held-out error on seven conversations, where it is flat.
PENALTIES = 1.0, 3.0
ROUNDS, FURTHER_ROUNDS = 8, 2  # three times as many lower that error by under 4%
MOST_LEVELS = 101  # that a drawn rating can take


class Logistic(NamedTuple):
    mean: float
    users: Floats  # the term, and then the factors
    items: Floats

    def logits(self, users: Ints, items: Ints) -> Floats:
        logits: Floats = self.mean + self.users[:, 0][users] + self.items[:, 0][items]
        for of_users, of_items in zip(self.users.T[1:], self.items.T[1:], strict=True):
            logits += of_users[users] * of_items[items]
        return logits


class FilledTruth:
    """Every pair has a rating: the recorded one, or a draw that is the same whenever asked for.

    A draw is the model's logit plus noise, cut into the scale's levels. The noise and the cuts
    are set on held-out ratings, so that draws are as hard to predict as real ratings are, and
    use each level as often.
    """

    def __init__(self, recorded: RecordedTruth, n_items: int) -> None:
        n_users, rng = len(recorded.counts), generator(0, "fill")
        self.recorded = recorded
        self.counts: Ints = np.full(n_users, n_items)
        users, items, ratings = recorded.users, recorded.items, recorded.ratings
        shape, trials = (n_users, n_items), []
        for held, kept in folds(len(ratings)):
            model = fit(users[kept], items[kept], ratings[kept], shape)
            means = item_means(items[kept], ratings[kept], n_items)[items[held]]
            trials.append([ratings[held], model.logits(users[held], items[held]), means])
        real, logits, means = np.hstack(trials)
        # Mean squared errors on held-out ratings, on 1..10.
        self.error = float(np.mean((LOW + MAX_GAP * _sigmoid(logits) - real) ** 2))
        self.baseline_error = float(np.mean((means - real) ** 2))

        self._model = fit(users, items, ratings, shape, model)
        self._levels, shares = _levels(ratings)
        spread, self._cuts = _calibrate(logits, real, self._levels, shares)
        # Each user reads a different stretch of one long tape, so noise costs no users × items.
        self._tape = rng.logistic(0, spread, n_users + (1 << 16) + n_items)
        self._stretch = rng.choice(n_users + (1 << 16), n_users, replace=False)
        self._catalogue = np.arange(n_items)[None, :]

    def rows(self, users: Ints) -> Record:
        mean, of_users, of_items = self._model
        noisy = sliding_window_view(self._tape, len(of_items))[self._stretch[users]]
        noisy += of_users[users, 1:] @ of_items[:, 1:].T
        noisy += of_items[:, 0]
        noisy += mean + of_users[users, :1]
        ratings = _cut(noisy, self._cuts, self._levels)
        owner, items, given = self.recorded.flat(users)
        ratings[owner, items] = given
        return Record(self._catalogue, ratings, None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return items

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        users, items = np.divmod(positions, self._catalogue.size)
        noisy = self._model.logits(users, items) + self._tape[self._stretch[users] + items]
        ratings = _cut(noisy, self._cuts, self._levels)
        places, found = self.recorded.find(users, items)
        ratings[found] = self.recorded.ratings[places[found]]
        return users, items, ratings


def fit(
    users: Ints, items: Ints, ratings: Floats, shape: tuple[int, int], start: Logistic | None = None
) -> Logistic:
    """Penalized cross-entropy, by Newton steps on users and on items in turn. Users are sorted."""
    from scipy.sparse import csr_array

    shares = (ratings - LOW) / MAX_GAP
    mean = (shares.sum() + 1) / (len(shares) + 2)
    # Graded ratings vary less than votes do, and the factors' penalty must not drown them.
    variation = np.sqrt(
        (np.sum((shares - mean) ** 2) + 0.25) / (len(shares) + 1) / mean / (1 - mean)
    )
    penalty = np.repeat([PENALTIES[0], PENALTIES[1] * variation], [1, RANK])
    starts = np.append(0, np.bincount(users, minlength=shape[0]).cumsum()).astype(np.int32)
    residuals = ratings - item_means(items, ratings, shape[1])[items]
    by_user = csr_array((residuals, items.astype(np.int32), starts), shape)
    if start is None:
        terms = np.log(
            (sums(items, shares, shape[1]) + mean) / (sums(items, 1 - shares, shape[1]) + 1 - mean)
        )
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
            expected = _sigmoid(model.logits(users, items))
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
    hessian[:, first, second] = hessian[:, second, first] = table @ (
        inputs[:, first] * inputs[:, second]
    )
    step: Floats = np.linalg.solve(hessian + np.diag(penalty), gradient[..., None])[..., 0]
    # Far from the optimum, a full step can overshoot for good.
    step /= np.maximum(1, abs(step).max(axis=1, keepdims=True))
    return step


def _levels(ratings: Floats) -> tuple[Floats, Floats]:
    """The values that ratings take, and the share that lies at or below each but the last."""
    levels, counts = np.unique(ratings, return_counts=True)
    if len(levels) > MOST_LEVELS:
        middles = (np.arange(MOST_LEVELS) + 0.5) / MOST_LEVELS
        levels, counts = np.unique(
            np.quantile(ratings, middles, method="nearest"), return_counts=True
        )
    return levels, counts.cumsum()[:-1] / counts.sum()


def _calibrate(
    logits: Floats, real: Floats, levels: Floats, shares: Floats
) -> tuple[float, Floats]:
    """The noise at which draws follow the logits as closely as real ratings do, and its cuts."""
    logits, real = (np.resize(each, 20_000) for each in (logits, real))
    noise, centred = generator(0, "fill noise").logistic(size=len(real)), logits - logits.mean()
    low, high = 1e-3, 1e3
    for _ in range(12):
        spread = (low * high) ** 0.5
        cuts = np.quantile(logits + spread * noise, shares)
        too_close = centred @ _cut(logits + spread * noise, cuts, levels) > centred @ real
        low, high = (spread, high) if too_close else (low, spread)
    return spread, cuts


def _cut(noisy: Floats, cuts: Floats, levels: Floats) -> Floats:
    # One comparison is ten times as quick as a search, and votes need no more.
    return levels.take(
        (noisy > cuts[0]).view(np.int8) if len(cuts) == 1 else cuts.searchsorted(noisy)
    )


def _sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)
