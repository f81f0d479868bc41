"""Splits users in two, from ratings alone: all of a world's, or only the known ones."""

from typing import Any, NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.scale import LOW, MAX_GAP

ENOUGH = 7  # ratings, for a user's place to be trusted: Polis asks for as many
LEAST_ODDS = 2.0  # on the side of a user with fewer, or they are on neither
PRIOR = 2.0  # ratings' worth of pull towards an item's overall mean, as in Laplace's rule
TEMPER = 0.5  # a user's ratings of related items are not independent evidence
MARGIN = 1.05  # by which the first singular value must beat that of every scrambled table


class Split(NamedTuple):
    """The larger side is RED. A user with no ratings is on neither."""

    place: Floats  # of each user along the axis, from the cut: above 0 is red
    side: Ints  # of each user: RED, BLUE, or 0 where the evidence is thin
    odds: Floats  # the log odds that each user is red, from their ratings and the sides' sizes
    axis: Floats  # of each item: how much more red likes it than blue, as a unit vector
    centred: Any  # the sparse users × items table whose first axis that is
    levelled: bool  # whether each user's generosity had to be taken out of it


class Tally(NamedTuple):
    """Each side's ratings of each item, on 0..1: a row for red, then one for blue."""

    counts: Floats
    totals: Floats
    variance: Floats  # of each item's ratings, on both sides together

    @classmethod
    def of(cls, sides: Ints, items: Ints, ratings: Floats, n_items: int) -> "Tally":
        """`sides` holds the side of whoever gave each rating."""
        cells, shares = items * 3 + (RED - sides), (ratings - LOW) / MAX_GAP
        counts, totals, squares = (
            np.bincount(cells, weights, 3 * n_items).reshape(-1, 3).T[::2].astype(float)
            for weights in (None, shares, shares * shares)
        )
        raters = np.maximum(counts.sum(0), 1)
        return cls(counts, totals, (squares.sum(0) / raters - (totals.sum(0) / raters) ** 2))

    def means(self) -> Floats:
        """On 1..10. Rounding keeps a mean at the threshold from landing a hair below it."""
        means: Floats = LOW + MAX_GAP * self.totals / np.maximum(self.counts, 1)
        return means.round(9)

    def expected(self) -> Floats:
        """The means on 0..1, drawn towards the item's own where a side gave few ratings."""
        expected: Floats = (self.totals + PRIOR * self.overall()) / (self.counts + PRIOR)
        return expected

    def overall(self) -> Floats:
        overall: Floats = (self.totals.sum(0) + PRIOR / 2) / (self.counts.sum(0) + PRIOR)
        return overall

    def contrast(self) -> Floats:
        """How surely red likes each item more than blue does, in standard errors."""
        red, blue = self.means() / MAX_GAP
        pairs = self.counts.prod(0) / np.maximum(self.counts.sum(0), 1)
        contrast: Floats = (red - blue) * np.sqrt(pairs / np.maximum(self.variance, 1e-12))
        return contrast

    def clear(self) -> Ints:
        """The side that likes each item more, where chance would do that to no item at all."""
        contrast = self.contrast()
        largest = np.sqrt(2 * np.log(max(len(contrast), 2)))  # of so many normal draws
        return _signs(contrast * (abs(contrast) > largest))


def find_split(
    users: Ints, items: Ints, ratings: Floats, shape: tuple[int, int], start: Floats | None = None
) -> Split:
    """Cut the users in two along the first axis of their ratings, on 1..10, in any order.

    There is always a split: `beats_chance` says whether it means anything. An earlier split's
    `axis`, as `start`, makes this quicker.
    """
    counts = np.bincount(users, minlength=shape[0])
    raters = np.bincount(items, minlength=shape[1])
    centred = ratings - (sums(items, ratings, shape[1]) / np.maximum(raters, 1))[items]
    matrix = _table(users, items, centred, shape)
    place, axis = _along_first_axis(matrix, counts, start)
    tally = Tally.of(_signs(place)[users], items, ratings, shape[1])
    levelled = _is_generosity(axis, raters) and not {RED, BLUE} <= set(np.unique(tally.clear()))
    if levelled:
        # Some just rate everything higher. Any camps lie behind that.
        centred -= (sums(users, centred, shape[0]) / (counts + PRIOR))[users]
        matrix = _table(users, items, centred, shape)
        place, axis = _along_first_axis(matrix, counts, start)
        tally = Tally.of(_signs(place)[users], items, ratings, shape[1])

    side = _signs(place)
    odds = odds_of_red(users, items, ratings, side, tally)
    thin = counts < min(ENOUGH, shape[1] / 2)
    side[thin] = _signs(odds[thin]) * (abs(odds[thin]) >= np.log(LEAST_ODDS))
    side[counts == 0] = 0
    # A singular vector has no sign of its own.
    sign = int(np.sign(side.sum()) or side[side != 0][:1].sum() or RED)
    return Split(sign * place, sign * side, sign * odds, sign * axis, matrix, levelled)


def beats_chance(split: Split) -> bool:
    """Whether the axis is stronger than any left once each rating's sign is drawn anew.

    That keeps who rated what, and how far from the mean. Small tables vary the most, so get
    the most draws.
    """
    strength = np.linalg.norm(split.centred @ split.axis)
    scrambled, rng = split.centred.copy(), generator(0, "signs")
    for _ in range(np.clip(round(3000 / max(scrambled.nnz, 1) ** 0.5), 1, 30)):
        scrambled.data *= 2 * rng.integers(2, size=scrambled.nnz, dtype=np.int8) - 1
        if strength <= MARGIN * np.linalg.norm(scrambled @ _first_axis(scrambled, 0.02)):
            return False
    return True


def odds_of_red(users: Ints, items: Ints, ratings: Floats, side: Ints, tally: Tally) -> Floats:
    """Log odds, by naive Bayes. A rating is part of a vote for and part of one against."""
    expected, overall = tally.expected(), tally.overall()
    spread = tally.counts * expected * (1 - expected)
    # A graded rating varies less than a vote with the same mean, so it tells more.
    graded = tally.counts.sum(0) @ (overall * (1 - overall) - tally.variance)
    worth = (spread.sum() + 1) / max(spread.sum() + 1 - graded, spread.sum() / 8 + 1)
    evidence = np.zeros(len(side))
    for first in range(0, len(users), 1 << 20):
        part = slice(first, first + (1 << 20))
        rated, shares, own = items[part], (ratings[part] - LOW) / MAX_GAP, side[users[part]]
        for row, camp in enumerate((RED, BLUE)):
            # Nobody's own rating vouches for them.
            mean = expected[row][rated]
            mean += (own == camp) * (mean - shares) / (tally.counts[row][rated] + PRIOR - 1)
            mean.clip(1e-3, 1 - 1e-3, out=mean)
            fit = shares * np.log(mean) + (1 - shares) * np.log1p(-mean)
            evidence += camp * sums(users[part], fit, len(side))
    heard = np.minimum(np.bincount(users, minlength=len(side)), ENOUGH)
    reds, blues = (heard[side == camp].sum() + ENOUGH for camp in (RED, BLUE))
    odds: Floats = TEMPER * worth * evidence + np.log(reds / blues)
    return odds


def _table(users: Ints, items: Ints, values: Floats, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array

    # Products are bound by memory, so narrow indices make them faster.
    return csr_array((values, (users.astype(np.int32), items.astype(np.int32))), shape)


def _first_axis(matrix: Any, tolerance: float, start: Floats | None = None) -> Floats:
    """The first right singular vector, or zeros if there is none to speak of."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_items, transposed = matrix.shape[1], matrix.T
    if min(matrix.shape) < 2 or matrix.data @ matrix.data < 1e-12:
        return np.zeros(n_items)
    guess = generator(0, "camps").normal(size=n_items)
    if start is not None:
        guess = start + 1e-3 * guess / n_items**0.5  # so that no direction is out of reach
    gram = LinearOperator((n_items, n_items), lambda x: transposed @ (matrix @ x), dtype=float)
    axis: Floats = eigsh(gram, 1, v0=guess, ncv=min(n_items, 8), tol=tolerance)[1][:, 0]
    return axis


def _along_first_axis(matrix: Any, counts: Ints, start: Floats | None) -> tuple[Floats, Floats]:
    axis = _first_axis(matrix, 1e-3, start)
    # Unscaled, those who rated little would sink to the middle.
    place = (matrix @ axis) / np.sqrt(np.maximum(counts, 1))
    return place - _cut(place, np.minimum(counts / ENOUGH, 1) ** 2), axis


def _cut(places: Floats, weights: Floats) -> float:
    """Weighted 2-means, exactly: on a line, every cut can be tried."""
    order = np.flatnonzero(weights)
    if len(order) < 2:
        return 0.0
    order = order[np.argsort(places[order])]
    sizes, totals = weights[order].cumsum(), (weights * places)[order].cumsum()
    below, above = sizes[:-1], sizes[-1] - sizes[:-1]
    low, high = totals[:-1] / below, (totals[-1] - totals[:-1]) / above
    best = np.argmax(below * above * (high - low) ** 2)
    return float(low[best] + high[best]) / 2


def _is_generosity(axis: Floats, raters: Ints) -> bool:
    """Whether most of the axis is one shift, common to all the items."""
    return bool((raters @ axis) ** 2 > (raters @ axis**2) * raters.sum() / 2)


def _signs(values: Floats) -> Ints:
    return np.sign(values).astype(np.int8)
