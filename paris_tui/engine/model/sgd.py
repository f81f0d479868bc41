"""Stochastic gradient descent: equations 2 to 4 as printed, then clipping at 0."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.factors import Model
from paris_tui.engine.model.objective import Objective
from paris_tui.engine.progress import report
from paris_tui.errors import ParisError

FIRST_EPOCHS, LATER_EPOCHS = 40, 5
LARGEST_FACTOR = 100  # ratings end at 10, so a factor this size has run away


def gradient(
    p: Floats, q: Floats, rating: Floats, depolarized: Floats, discovery: Floats | float
) -> tuple[Floats, Floats]:
    """Equations 2 and 3: ∂J/∂p and ∂J/∂q for one rating a row."""
    predicted = np.vecdot(p, q)
    error, depolarized_error = rating - predicted, depolarized - predicted
    slope = -2 * ((1 - discovery) * error + discovery * depolarized_error)[..., None]
    return slope * q, slope * p


def descend(
    p: Floats, q: Floats, rating: Floats, depolarized: Floats, discovery: Floats | float, eta: float
) -> tuple[Floats, Floats]:
    """Equation 4. Both updates use the old p and q."""
    along_p, along_q = gradient(p, q, rating, depolarized, discovery)
    return np.maximum(p - eta * along_p, 0), np.maximum(q - eta * along_q, 0)


class Sgd(Model):
    def __init__(self, objective: Objective, rank: int, learning_rate: float = 0.01) -> None:
        super().__init__(objective, rank, ridge=0)
        self.learning_rate = learning_rate
        self._epochs = FIRST_EPOCHS

    def converge(self) -> None:
        start = self.objective.value(self.p, self.q)
        for epoch in range(self._epochs):
            self.epoch()
            report((epoch + 1) / self._epochs)
        self._epochs = LATER_EPOCHS
        # Clipping can hold a runaway fit finite, so judge it by its error too.
        if self.objective.value(self.p, self.q) > 2 * start + self.known.count:
            raise self._diverged()
        self.users.recentre()
        self.items.recentre()

    def epoch(self) -> None:
        """One update for every known rating."""
        self._pass(*self.known.ratings())

    def update(self, users: Ints, items: Ints) -> None:
        owner, raters, ratings = self.known.by_item.flat(items)
        self._pass(raters, items[owner], ratings)
        owner, rated, ratings = self.known.by_user.flat(users)
        self._pass(users[owner], rated, ratings)
        self.current[users] = self.objective.discovery[users]

    def _pass(self, users: Ints, items: Ints, ratings: Floats) -> None:
        depolarized, weight = self.objective.terms(ratings, self.objective.discovery[users], items)
        weights = np.broadcast_to(weight, ratings.shape)
        p, q = self.p, self.q
        with np.errstate(over="ignore", invalid="ignore"):
            for at in self._independent(users, items):
                u, i = users[at], items[at]
                p[u], q[i] = descend(
                    p[u], q[i], ratings[at], depolarized[at], weights[at], self.learning_rate
                )
        if not ((p[users] < LARGEST_FACTOR).all() and (q[items] < LARGEST_FACTOR).all()):
            raise self._diverged()

    def _independent(self, users: Ints, items: Ints) -> list[Ints]:
        """Groups that share no user or item, so updating one at once equals doing so in turn."""
        if not len(users):
            return []
        places = []
        for ids in (users, items):
            distinct, which = np.unique(ids, return_inverse=True)
            places.append(self.rng.permutation(len(distinct))[which])
        diagonal = (places[0] + places[1]) % (np.max(places) + 1)
        order = np.argsort(diagonal, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(diagonal[order])) + 1)

    def _diverged(self) -> ParisError:
        return ParisError(
            f"sgd diverged at --learning-rate {self.learning_rate:g}; "
            "lower it, or use --solver fast."
        )
