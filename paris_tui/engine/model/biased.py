"""Matrix factorization with bias terms and signed factors: r ≈ b_u + b_i + p·q."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, sums
from paris_tui.engine.model.factors import Side
from paris_tui.engine.model.fast import Fast
from paris_tui.engine.model.least_squares import Solve, by_equations
from paris_tui.engine.model.objective import Objective

# Both were chosen on MovieTweetings, and hold on votes and on the generated world.
BIAS_RIDGE = 2.0  # a bias is pulled to the mean as if by this many ratings
MOST_RIDGE = 15.0  # the factors' ridge starts here, for each point of error that biases leave
RISE = 1.2  # the most that it can grow from one fit to the next
PINNED = 1e7  # a ridge that holds a column still


class Biased(Fast):
    """Users are [p, b_u, 1] and items [q, 1, b_i], so the same sweeps fit the biases too.

    The ridge pulls each column to its mean, and so the global mean needs no term of its own.
    """

    def __init__(self, objective: Objective, rank: int) -> None:
        super().__init__(objective, rank, MOST_RIDGE)

    def sides(self, rank: int, ridge: float) -> tuple[Side, Side]:
        """It starts from the biases alone."""
        known = self.known
        users, items, ratings = known.ratings()
        errors = ratings - known.mean
        of_items = sums(items, errors, known.n_items) / (known.by_item.counts + BIAS_RIDGE)
        errors -= of_items[items]
        of_users = sums(users, errors, known.n_users) / (known.by_user.counts + BIAS_RIDGE)
        errors -= of_users[users]
        self._most_ridge = ridge * float(np.sqrt((errors @ errors + 1) / (len(errors) + 1)))
        p, q = (self.rng.normal(0, 0.1, (len(each), rank)) for each in (of_users, of_items))
        p = np.column_stack([p, known.mean + of_users, np.ones(len(p))])
        q = np.column_stack([q, np.ones(len(q)), of_items])
        ridges = [self._most_ridge] * rank
        return (
            SignedSide(known.by_user, p, np.array([*ridges, BIAS_RIDGE, PINNED])),
            SignedSide(known.by_item, q, np.array([*ridges, PINNED, BIAS_RIDGE])),
        )

    def retune(self, loss: float) -> None:
        """Ease the ridge where the factors explain much, by MacKay's evidence rule (1992).

        ridge = noise × the factors' degrees of freedom ÷ their sum of squares.
        """
        if loss == np.inf:  # a fit's first sweep
            self._ceiling = min(self._most_ridge, RISE * self.users.ridge[0])
            return
        ridge, sides = self.users.ridge[0], (self.users, self.items)
        away = [(side.factors - side.centre)[:, :-2] for side in sides]
        freedom = biases = 0.0
        for side, opposite, others in zip(sides, sides[::-1], away[::-1], strict=True):
            counts, rows = np.unique_counts(side.rows.counts)
            evidence = np.outer(counts, opposite.rows.counts @ others**2 / (self.known.count + 1))
            freedom += float(rows @ (evidence / (evidence + ridge)).sum(1))
            biases += float(rows @ (counts / (counts + BIAS_RIDGE)))
        error = max(loss - sum(side.spread().sum() for side in sides), 0)
        noise = (error + 1) / max(self.known.count - freedom - biases, 1)
        squares = sum(np.vdot(each, each) for each in away)
        eased = (noise * freedom + 1e-9) / (squares + 1e-12)
        # Within a fit it only falls, or with few ratings it would swing and never settle.
        self._ceiling = max(min(eased, self._ceiling), BIAS_RIDGE)
        for side in sides:
            side.ridge[:-2] = self._ceiling
            side.recentre()


class SignedSide(Side):
    least = -np.inf

    def solve(self, rows: Ints, problems: Floats, solve: Solve = by_equations) -> Floats:
        return solve(problems, np.ones((len(rows), len(self.centre), 1), bool))[0][..., 0]
