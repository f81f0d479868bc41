"""Alternating non-negative least squares on the targets t, with a ridge to the mean factor."""

from collections.abc import Iterable

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.factors import Batch, Model, Side
from paris_tui.engine.model.objective import Objective

RIDGE = 3.0
SETTLED = 0.003  # stop once a sweep gains less than this share of the objective
MOST_SWEEPS = 200
OVERSHOOT = 0.5


class Fast(Model):
    def __init__(self, objective: Objective, rank: int, ridge: float = RIDGE) -> None:
        super().__init__(objective, rank, ridge)
        self._fresh: Ints | slice = slice(None)  # the users solved since the items last moved

    def update(self, users: Ints, items: Ints) -> None:
        discovery = self.objective.discovery[users]
        if np.count_nonzero(self.current[users] != discovery):
            self._refit(self.users, self.items, self._user_batches(users))
        if len(items):
            self._refit(self.items, self.users, self._item_batches(items))
        # Users come last, so that their next list is exact for the items as they stand.
        self._refit(self.users, self.items, self._user_batches(users))
        self.current[self._fresh] = np.nan
        self.current[users], self._fresh = discovery, users

    def converge(self, settled: float = SETTLED, most: int = MOST_SWEEPS) -> None:
        users, items = self.users, self.items
        by_user = self._user_batches(np.arange(self.known.n_users))
        by_item = self._item_batches(np.arange(self.known.n_items))
        squares = sum(float(np.vdot(t, t * (others >= 0))) for _, others, t in by_user)
        before, overshoot, p = np.inf, 0.0, users.factors
        for sweep in range(most):
            _carry_on(users, p, overshoot)
            p, q = users.factors.copy(), items.factors.copy()
            self._refit(items, users, by_item)
            _carry_on(items, q, overshoot)
            items.recentre()
            users.recentre()
            equations, solved = self._refit(users, items, by_user)
            # At a least-squares solution, the error follows from the normal equations.
            anchor = len(solved) * users.ridge * (users.centre @ users.centre)
            now = squares - np.vdot(equations[..., -1], solved) + anchor + _penalty(items)
            gain, before = before - now, now
            if gain <= settled * now + 1e-9 and (gain >= 0 or not overshoot):
                break
            overshoot = OVERSHOOT if gain > 0 and sweep else 0.0
        self._fresh = slice(None)

    def loss(self) -> float:
        """What this solver minimises: Σ (t − p·q)², and the ridge."""
        users, items, ratings = self.known.ratings()
        targets = self.objective.targets(ratings, self.objective.discovery[users], items)
        errors = targets - np.vecdot(self.p[users], self.q[items])
        return float(errors @ errors) + _penalty(self.users) + _penalty(self.items)

    def _user_batches(self, users: Ints) -> list[Batch]:
        return [self.user_batch(g, self.objective.discovery[g]) for g in self.users.groups(users)]

    def _item_batches(self, items: Ints) -> list[Batch]:
        return [self.item_batch(group) for group in self.items.groups(items)]

    @staticmethod
    def _refit(side: Side, opposite: Side, batches: Iterable[Batch]) -> tuple[Floats, Floats]:
        """Returns the equations and their solutions."""
        parts = [(rows, side.equations(opposite, others, t)) for rows, others, t in batches]
        rows, equations = (
            parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        )
        side.factors[rows] = solved = side.solve(rows, equations)
        return equations, solved


def _carry_on(side: Side, previous: Floats, share: float) -> None:
    """Over-relaxation: plain sweeps creep the same way for long, so going further halves them."""
    if share:
        np.maximum(side.factors + share * (side.factors - previous), 0, out=side.factors)


def _penalty(side: Side) -> float:
    return side.ridge * float(((side.factors - side.centre) ** 2).sum())
