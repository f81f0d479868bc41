"""Which side users and items are on, as far as the known ratings can tell."""

from collections.abc import Callable
from functools import cache

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, grown, sums
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.logistic import sigmoid
from paris_tui.engine.model.split import TEMPER, beats_chance, find_split
from paris_tui.engine.recommenders.refitting import Refitting
from paris_tui.engine.scale import LOW, MAX_GAP, as_shares, takes_side

OUTGROWN = 10  # a split is found again once there are this many times the ratings behind it
HEARD = 0.5  # of the full correction for a finite camp, since its size is itself a guess
SAMPLE, PRIOR_ROUNDS = 2000, 10  # items, and rounds of EM: more would fit the prior to noise

_LEVELS = (np.arange(14) + 0.5) / 14  # that a camp's mean rating of an item can take, on 0..1
_MEANS = np.array(np.meshgrid(_LEVELS, _LEVELS, indexing="ij"))
_LOG_CHANCES = np.log([_LEVELS, 1 - _LEVELS])


class CampChances(Refitting):
    """A dial that knows two camps, red and blue, each with its own mean rating of every item.

    An item's pair of means has a posterior on a grid, under a prior learnt from all the items.
    A rating moves its user at once, and its item at the next fit.
    """

    odds: Floats  # the log odds that each user is red
    sided: Floats  # the chance that each item is red's, and in a second row, blue's

    def fit(self, known: Known) -> None:
        self._founding: Ints = np.zeros(0, np.intp)  # each user's ratings when the split was found
        self._split_is_real: Callable[[], bool] = lambda: False
        super().fit(known)

    def add_users(self, known: Known) -> None:
        self.odds = grown(self.odds, known.n_users)
        self._founding = grown(self._founding, known.n_users)

    def chance(self, users: Ints) -> Floats:
        """That these users are red."""
        return sigmoid(self.odds[users])

    def opposite(self, users: Ints, items: Ints) -> Floats:
        """The chance that each item is from the other side, a row for each user."""
        red, blue = self.sided.take(items, 1)
        chance: Floats = red + self.chance(users)[:, None] * (blue - red)
        return chance

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        """Naive Bayes. A rating is part of a vote for and part of one against."""
        of_like, of_dislike = self._evidence[:, items]
        self.odds[users] += of_dislike + as_shares(ratings) * (of_like - of_dislike)
        super().learn(users, items, ratings)

    def refit(self) -> None:
        users, items, ratings = self.known.ratings()
        # Later ratings are no fair sample: they are of the few items that the dial chose, and
        # would pull the split towards those. So one that beats chance is kept.
        if len(ratings) > OUTGROWN * self._founding.sum() or not self._split_is_real():
            self._find_camps(users, items, ratings)
        self._place_items(users, items, as_shares(ratings))

    def _find_camps(self, users: Ints, items: Ints, ratings: Floats) -> None:
        split = find_split(users, items, ratings, (self.known.n_users, self.known.n_items))
        self._split_is_real = cache(lambda: beats_chance(split))  # slow, and most runs never ask
        self._founding = self.known.by_user.counts.copy()
        # With even odds to start from, a newcomer to the smaller camp is placed as soon as any.
        self.odds = np.where(self._founding > 0, split.odds, 0)

    def _place_items(self, users: Ints, items: Ints, shares: Floats) -> None:
        known, weights = self.known, self._weights(users)
        red = self.chance(np.arange(known.n_users))
        camps = np.array([red, 1 - red])
        votes = np.array(
            [
                [sums(items, member * vote, known.n_items) for vote in (shares, 1 - shares)]
                for member in weights * camps[:, users]
            ]
        )
        worth = _votes_a_rating(votes, float(weights @ shares**2))
        # A camp is finite: the more of it that has rated an item, the less is left to guess.
        heard = votes.sum(1, keepdims=True) / (camps.sum(1) + 1)[:, None, None]
        votes *= worth / (1 - HEARD * heard)
        rated = LOW + MAX_GAP * _MEANS
        questions = np.concatenate([takes_side(rated, rated[::-1], known.like), _MEANS])
        self.sided, means = np.split(_expected(questions, votes), 2)
        of_red, of_blue = np.log([means, 1 - means]).swapaxes(0, 1)
        self._evidence = TEMPER * worth * (of_red - of_blue)

    def _weights(self, users: Ints) -> Floats:
        """A later rating counts as far as its user shaped the split.

        Those who barely did sit near its middle, and would soon outnumber the rest.
        """
        founding, counts = self._founding, self.known.by_user.counts
        say = np.minimum(founding / max(int(founding @ founding), 1) * founding.sum(), 1)
        first_later = counts.cumsum() - counts + founding  # ratings come user by user, in order
        return np.where(np.arange(len(users)) < first_later[users], 1, say[users])


def _expected(questions: Floats, votes: Floats) -> Floats:
    """Each item's posterior mean of each function on the grid. `votes` is camp × for/against."""
    n_items = votes.shape[2]
    prior = _prior(*_likelihoods(votes[..., :: n_items // SAMPLE + 1]))
    weights = prior * np.concatenate([questions, np.ones_like(questions[:1])])
    totals = np.empty((len(weights), n_items))
    for start in range(0, n_items, SAMPLE):
        red, blue = _likelihoods(votes[..., start : start + SAMPLE])
        totals[:, start : start + SAMPLE] = np.einsum("qli,li->qi", weights @ blue, red)
    expected: Floats = totals[:-1] / totals[-1]
    return expected


def _prior(red: Floats, blue: Floats) -> Floats:
    """The share of the items at each pair of means, by EM. No pair is ever ruled out."""
    prior: Floats = np.ones(_MEANS.shape[1:])
    for _ in range(PRIOR_ROUNDS):
        prior *= (red / (red * (prior @ blue)).sum(0)) @ blue.T / red.shape[1]
        prior += 1e-3 / prior.size
    return prior


def _likelihoods(votes: Floats) -> Floats:
    """Of each camp's votes, for each level and item."""
    logs = _LOG_CHANCES.T @ votes
    likelihoods: Floats = np.exp(logs - logs.max(1, keepdims=True))
    return likelihoods


def _votes_a_rating(votes: Floats, squares: float) -> float:
    """1 for yes or no. A graded rating varies less than a vote with its mean, so it tells more."""
    explained = float((votes[:, 0] ** 2 / (votes.sum(1) + 1e-9)).sum())
    return float(np.clip((votes[:, 0].sum() - explained + 1) / (squares - explained + 1), 1, 8))
