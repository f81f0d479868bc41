"""Splits users in two, from ratings alone: all of a world's, or only the known ones."""

from typing import Any, NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator, sums
from paris_tui.engine.model.axis import Axis, first_axis, signs
from paris_tui.engine.scale import LOW, MAX_GAP, as_shares

ENOUGH = 7  # ratings, for a user's place to be trusted: Polis asks for as many
MIN_RATERS = 3  # from each camp, before an item can be sided
LEAST_ODDS = 2.0  # on the side of a user with too few ratings, or they are on neither
PRIOR = 2.0  # ratings' worth of pull towards an item's overall mean, as in Laplace's rule
TEMPER = 0.5  # a user's ratings of related items are not independent evidence
MARGIN = 1.05  # by which the first singular value must beat that of every scrambled table


class Split(NamedTuple):
    """The larger side is RED. A user with no ratings is on neither."""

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
        cells, shares = items * 3 + (RED - sides), as_shares(ratings)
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
        return signs(contrast * (abs(contrast) > largest))


def find_split(users: Ints, items: Ints, ratings: Floats, shape: tuple[int, int]) -> Split:
    """Cut the users in two along the first axis of their ratings, on 1..10, in any order.

    There is always a split: `beats_chance` says whether it means anything.
    """
    counts = np.bincount(users, minlength=shape[0])
    trust = np.minimum(counts / ENOUGH, 1) ** 2
    raters = np.bincount(items, minlength=shape[1])
    centred = ratings - (sums(items, ratings, shape[1]) / np.maximum(raters, 1))[items]
    axis = Axis.of(users, items, centred, shape, trust)
    tally = Tally.of(axis.halves[users], items, ratings, shape[1])
    levelled = False
    if _is_generosity(axis.items, raters):
        # Some just rate everything higher, or a camp is against nearly everything.
        centred -= (sums(users, centred, shape[0]) / (counts + PRIOR))[users]
        behind = Axis.of(users, items, centred, shape, trust)
        opposed = {RED, BLUE} <= set(np.unique(tally.clear()))
        if levelled := not opposed or behind.parted > axis.parted:
            axis, tally = behind, Tally.of(behind.halves[users], items, ratings, shape[1])

    evidence = _Evidence.of(users, items, ratings, axis.halves, tally)
    side = axis.halves
    smaller = min(np.sum(axis.tail[counts > 0] == camp) for camp in (RED, BLUE))
    if smaller >= MIN_RATERS and (axis.tail != axis.halves).any():
        tally = Tally.of(axis.tail[users], items, ratings, shape[1])
        for_tail = _Evidence.of(users, items, ratings, axis.tail, tally)
        if for_tail.likelihood(evidence.worth) > evidence.likelihood(evidence.worth):
            # A small camp bends the axis too little for it to place them all.
            evidence, side = for_tail, signs(for_tail.odds())

    odds = evidence.odds()
    thin = counts < min(ENOUGH, shape[1] / 2)
    side[thin] = signs(odds[thin]) * (abs(odds[thin]) >= np.log(LEAST_ODDS))
    side[counts == 0] = 0
    # A singular vector has no sign of its own.
    sign = int(np.sign(side.sum()) or side[side != 0][:1].sum() or RED)
    return Split(sign * side, sign * odds, sign * axis.items, axis.centred, levelled)


def beats_chance(split: Split) -> bool:
    """Whether the axis is stronger than any left once each rating's sign is drawn anew.

    That keeps who rated what, and how far from the mean. Small tables vary the most, so get
    the most draws.
    """
    strength = np.linalg.norm(split.centred @ split.axis)
    scrambled, rng = split.centred.copy(), generator(0, "signs")
    for _ in range(np.clip(round(3000 / max(scrambled.nnz, 1) ** 0.5), 1, 30)):
        scrambled.data *= 2 * rng.integers(2, size=scrambled.nnz, dtype=np.int8) - 1
        if strength <= MARGIN * np.linalg.norm(scrambled @ first_axis(scrambled, 0.02)):
            return False
    return True


def odds_of_red(users: Ints, items: Ints, ratings: Floats, side: Ints, tally: Tally) -> Floats:
    """Log odds, by naive Bayes."""
    return _Evidence.of(users, items, ratings, side, tally).odds()


class _Evidence(NamedTuple):
    """What each user's ratings say for red, and for blue. A rating is part of a vote each way."""

    fits: Floats  # log likelihoods, a row for each side
    sizes: Floats  # the log of each side's share of the users
    worth: float  # of a rating, in votes

    @classmethod
    def of(cls, users: Ints, items: Ints, ratings: Floats, side: Ints, tally: Tally) -> "_Evidence":
        expected, overall = tally.expected(), tally.overall()
        spread = tally.counts * expected * (1 - expected)
        # A graded rating varies less than a vote with the same mean, so it tells more.
        graded = tally.counts.sum(0) @ (overall * (1 - overall) - tally.variance)
        worth = (spread.sum() + 1) / max(spread.sum() + 1 - graded, spread.sum() / 8 + 1)
        fits = np.zeros((2, len(side)))
        for first in range(0, len(users), 1 << 20):
            part = slice(first, first + (1 << 20))
            rated, shares, own = items[part], as_shares(ratings[part]), side[users[part]]
            for row, camp in enumerate((RED, BLUE)):
                # Nobody's own rating vouches for them.
                mean = expected[row][rated]
                mean += (own == camp) * (mean - shares) / (tally.counts[row][rated] + PRIOR - 1)
                mean.clip(1e-3, 1 - 1e-3, out=mean)
                fit = shares * np.log(mean) + (1 - shares) * np.log1p(-mean)
                fits[row] += sums(users[part], fit, len(side))
        heard = np.minimum(np.bincount(users, minlength=len(side)), ENOUGH)
        sizes = np.array([[heard[side == camp].sum() + ENOUGH] for camp in (RED, BLUE)])
        return cls(fits, np.log(sizes / sizes.sum()), worth)

    def odds(self) -> Floats:
        odds: Floats = np.subtract(*(TEMPER * self.worth * self.fits + self.sizes))
        return odds

    def likelihood(self, worth: float) -> float:
        """Of all the ratings, under a mixture of the two sides."""
        return float(np.logaddexp(*(worth * self.fits + self.sizes)).sum())


def _is_generosity(axis: Floats, raters: Ints) -> bool:
    """Whether most of the axis is one shift, common to all the items."""
    return bool((raters @ axis) ** 2 > (raters @ axis**2) * raters.sum() / 2)
