"""Alternating non-negative least squares on the targets t, with a ridge to the mean factor."""

import math
from collections.abc import Callable

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.factors import Batch, Model, Side
from paris_tui.engine.model.known import LARGE
from paris_tui.engine.model.objective import Objective
from paris_tui.engine.progress import report

RIDGE = 3.0
SETTLED = 0.003  # stop once a sweep gains less than this share of the objective
MOST_SWEEPS = 200
OVERSHOOT = 0.5
LOPSIDED = 30  # users for each item, or the reverse; below it, plain sweeps are as quick


class Fast(Model):
    def __init__(self, objective: Objective, rank: int, ridge: float = RIDGE) -> None:
        super().__init__(objective, rank, ridge)
        self._fresh: Ints | None = None  # the users solved since the items last moved; None is all

    def update(self, users: Ints, items: Ints) -> None:
        discovery = self.objective.discovery[users]
        if self.current[users].tolist() != discovery.tolist():
            self._solve(self.users, self.items, users, self.user_batch)
        if len(items):
            self._solve(self.items, self.users, items, self.item_batch)
        # Users come last, so that their next list is exact for the items as they stand.
        self._solve(self.users, self.items, users, self.user_batch)
        if self._fresh is None:
            self.current = np.full(self.known.n_users, np.nan)
        elif self._fresh is not users:
            self.current[self._fresh] = np.nan
        self.current[users], self._fresh = discovery, users

    def converge(self, settled: float = SETTLED, most: int = MOST_SWEEPS) -> None:
        users, items = self.users, self.items
        by_user = [*map(self.user_batch, users.groups(np.arange(self.known.n_users)))]
        by_item = [*map(self.item_batch, items.groups(np.arange(self.known.n_items)))]
        squares = sum(float(np.vdot(t, t * (others >= 0))) for _, others, t in by_user)
        before, overshoot, done, p = np.inf, 0.0, 0.0, users.factors
        for sweep in range(most):
            _carry_on(users, p, overshoot)
            p, q = users.factors.copy(), items.factors.copy()
            items.refit(users, by_item)
            _carry_on(items, q, overshoot)
            items.recentre()
            users.recentre()
            self.retune(before)
            explained = users.refit(items, by_user)
            # At a least-squares solution, the error follows from the normal equations.
            anchor = len(users.factors) * (users.ridge @ users.centre**2)
            now = squares - explained + anchor + items.spread().sum()
            gain, before = before - now, now
            if gain <= settled * now + 1e-9 and (gain >= 0 or not overshoot):
                break
            # Gains fall about geometrically, from the whole objective down to `settled` of it.
            if 0 < gain < now:
                done = max(done, math.log(gain / now) / math.log(settled))
            report(done)
            overshoot = OVERSHOOT if gain > 0 and sweep else 0.0
        self._fresh = None
        report(1)

    def retune(self, loss: float) -> None:
        """Within each sweep; `loss` is that of the one before, or infinite.

        In a lopsided world, scale each factor up on one side and down on the other, to where the
        ridge costs least. No prediction changes. Sweeps would get there too, but take a hundred.
        """
        users, items = self.users, self.items
        fewer, more = sorted(np.count_nonzero(side.rows.counts) for side in (users, items))
        if self.known.count >= LARGE and more >= LOPSIDED * fewer and fewer > 2 * len(users.centre):
            scale = (((items.spread() + 1e-9) / (users.spread() + 1e-9)) ** 0.25).clip(0.25, 4)
            for side, by in ((users, scale), (items, 1 / scale)):
                side.factors[:] *= by
                side.recentre()

    def loss(self) -> float:
        """What this solver minimises: Σ (t − p·q)², and the ridge."""
        users, items, ratings = self.known.ratings()
        targets = self.objective.targets(ratings, self.objective.discovery[users], items)
        errors = targets - np.vecdot(self.p[users], self.q[items])
        return float(errors @ errors + self.users.spread().sum() + self.items.spread().sum())

    @staticmethod
    def _solve(side: Side, opposite: Side, rows: Ints, batch: Callable[[Ints], Batch]) -> None:
        if len(rows) > 1:
            side.refit(opposite, [*map(batch, side.groups(rows))])
        else:  # the same, without the grouping, which would double the cost of a step
            _, others, targets = batch(rows)
            side.factors[rows.item()] = side.solve(
                rows, side.equations(opposite.lines(others, targets))
            )


def _carry_on(side: Side, previous: Floats, share: float) -> None:
    """Over-relaxation: plain sweeps creep the same way for long, so going further halves them."""
    if share:
        np.maximum(side.factors + share * (side.factors - previous), side.least, out=side.factors)
