"""Supplies the ratings that were never given, from a model of those that were."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.engine.model.held_out import folds, item_means
from paris_tui.engine.model.logistic import LogisticFit, sigmoid
from paris_tui.engine.scale import LOW, MAX_GAP
from paris_tui.engine.truth import RecordedTruth, TrueRows

MOST_LEVELS = 101  # that a drawn rating can take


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
            fit = LogisticFit(users[kept], items[kept], ratings[kept], shape)
            means = item_means(items[kept], ratings[kept], n_items)[items[held]]
            trials.append([ratings[held], fit.model.logits(users[held], items[held]), means])
        real, logits, means = np.hstack(trials)
        # Mean squared errors on held-out ratings, on 1..10.
        self.error = float(np.mean((LOW + MAX_GAP * sigmoid(logits) - real) ** 2))
        self.baseline_error = float(np.mean((means - real) ** 2))

        fit.improve(users, items, ratings)
        self._model = fit.model
        self._levels, shares = _levels(ratings)
        spread, self._cuts = _calibrate(logits, real, self._levels, shares)
        # Each user reads a different stretch of one long tape, so noise costs no users × items.
        self._tape = rng.logistic(0, spread, n_users + (1 << 16) + n_items)
        self._stretch = rng.choice(n_users + (1 << 16), n_users, replace=False)
        self._catalogue = np.arange(n_items)[None, :]

    def rows(self, users: Ints) -> TrueRows:
        mean, of_users, of_items = self._model
        noisy = sliding_window_view(self._tape, len(of_items))[self._stretch[users]]
        noisy += of_users[users, 1:] @ of_items[:, 1:].T
        noisy += of_items[:, 0]
        noisy += mean + of_users[users, :1]
        ratings = _cut(noisy, self._cuts, self._levels)
        owner, items, given = self.recorded.flat(users)
        ratings[owner, items] = given
        return TrueRows(self._catalogue, ratings, None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return items

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        users, items = np.divmod(positions, self._catalogue.size)
        noisy = self._model.logits(users, items) + self._tape[self._stretch[users] + items]
        ratings = _cut(noisy, self._cuts, self._levels)
        places, found = self.recorded.find(users, items)
        ratings[found] = self.recorded.ratings[places[found]]
        return users, items, ratings


def _levels(ratings: Floats) -> tuple[Floats, Floats]:
    """The values that ratings take, and the share that lies at or below each but the last."""
    levels, counts = np.unique(ratings, return_counts=True)
    if len(levels) > MOST_LEVELS:
        middles = (np.arange(MOST_LEVELS) + 0.5) / MOST_LEVELS
        typical = np.quantile(ratings, middles, method="nearest")
        levels, counts = np.unique(typical, return_counts=True)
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
    # One comparison is quicker than a search, and votes need no more.
    steps = (noisy > cuts[0]).view(np.int8) if len(cuts) == 1 else cuts.searchsorted(noisy)
    return levels.take(steps)
