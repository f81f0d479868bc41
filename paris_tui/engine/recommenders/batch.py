"""A base for libraries that can only fit all the ratings at once."""

from abc import abstractmethod
from typing import Any

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, grown
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Scorer
from paris_tui.errors import ParisError


class BatchScorer(Scorer):
    """It is refitted once `refit_share` of the ratings are new.

    Someone who starts with no ratings would wait long for that, so it is also refitted whenever
    such a user's ratings have doubled.
    """

    refit_share = 0.05
    predicts_ratings = False
    uses_phi = False

    @abstractmethod
    def fit_matrix(self, ratings: Any) -> None:
        """Fit to a scipy `csr_matrix` of users × items, on 1..10. It is yours to change."""

    @abstractmethod
    def score(self, user: int) -> Floats:
        """This user's score for every item."""

    def fit(self, known: Known) -> None:
        self.known, self._warm = known, known.by_user.counts > 0
        self._refit()

    def add_users(self, known: Known) -> None:
        self._warm = grown(self._warm, known.n_users)
        self._refit()

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        cold = users[~self._warm[users]]
        doubled = (self.known.by_user.counts[cold] >= 2 * self._counts[cold]).any()
        if doubled or self.known.count >= self._refit_at:
            self._refit()

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        rows = np.broadcast_to(items, (len(users), items.shape[1]))
        return np.array([self._scores(u)[row] for u, row in zip(users.tolist(), rows, strict=True)])

    def _scores(self, user: int) -> Floats:
        scores = np.asarray(self.score(user), float)
        if scores.shape != (self.known.n_items,):
            raise ParisError(
                f"{type(self).__name__}.score must return {self.known.n_items:,} numbers, one for "
                f"each item, not an array of shape {scores.shape}."
            )
        return scores

    def _refit(self) -> None:
        from scipy.sparse import csr_matrix

        known = self.known
        users, items, ratings = known.ratings()
        self.fit_matrix(csr_matrix((ratings, (users, items)), (known.n_users, known.n_items)))
        self._counts = known.by_user.counts.copy()
        self._refit_at = known.count * (1 + self.refit_share)
