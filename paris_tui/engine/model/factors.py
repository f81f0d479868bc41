"""The factors P and Q, and the exact solve of some rows that both solvers and the dial use."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, blocks, generator, grown
from paris_tui.engine.model.known import LARGE
from paris_tui.engine.model.least_squares import (
    SMALL_RANK,
    Solve,
    by_equations,
    by_one_rating,
    by_ratings,
    nonnegative,
    side_by_side,
)
from paris_tui.engine.model.objective import Objective
from paris_tui.engine.model.sparse import SparseRows

# A full sweep follows once a share of the ratings is new. With few ratings a factor, each one
# moves the fit more, so the share starts smaller, and doubles after each sweep that gains LITTLE.
MOST_STALE, LEAST_STALE, WELL_RATED = 0.05, 0.002, 2.4
LITTLE = 0.006  # of the objective: a model that is twice as stale is still within its bound of 2%
SOLVED_CELLS = 1 << 16  # of equations at a time: with their copies, they fit in a core's cache
LEAST_RIDGE = 1e-6  # keeps a row with fewer ratings than factors solvable

Batch = tuple[Ints, Ints, Floats]  # some rows, whom or what each rated, and the targets t


class Side:
    """The users' factors or the items'."""

    least = 0.0  # that a factor can be

    def __init__(self, rows: SparseRows, start: Floats, ridge: Floats | float) -> None:
        self.rows = rows
        # Padding points at the spare row of zeros. `lines` puts targets in the spare column.
        self._store = np.zeros(np.add(start.shape, 1))
        self.factors[:] = start
        self.ridge: Floats = np.maximum(ridge, np.full(start.shape[1], LEAST_RIDGE))  # by factor
        self.recentre()

    @property
    def factors(self) -> Floats:
        return self._store[:-1, :-1]

    def of(self, rows: Ints) -> Floats:
        return self._store.take(rows, 0)[..., :-1]

    def add_rows(self) -> None:
        """For the rows that the ratings have gained."""
        before = len(self.factors)
        self._store = grown(self._store, len(self.rows.counts) + 1)
        self.factors[before:] = self.centre

    def recentre(self) -> None:
        """Aim the ridge at the mean factor, which is also where unrated rows belong."""
        rated, factors = self.rows.counts > 0, self.factors
        self.centre: Floats = rated @ factors / rated.sum() if rated.any() else factors.mean(0)
        factors[~rated] = self.centre
        self._pull = np.column_stack([np.diag(self.ridge), self.ridge * self.centre])

    def spread(self) -> Floats:
        """What the ridge charges for each factor."""
        away = self.factors - self.centre
        charges: Floats = self.ridge * np.einsum("ij,ij->j", away, away)
        return charges

    def lines(self, rows: Ints, targets: Floats) -> Floats:
        """[F | t]: these rows' factors, beside the targets that they are to predict."""
        lines = self._store.take(rows, 0)
        lines[..., -1] = targets
        return lines

    def equations(self, lines: Floats) -> Floats:
        """The normal equations [FᵀF | Fᵀt], in one product, with the ridge."""
        return lines[..., :-1].mT @ lines + self._pull

    def solve(self, rows: Ints, problems: Floats, solve: Solve = by_equations) -> Floats:
        return nonnegative(problems, self.of(rows)[..., None] > 0, solve)[..., 0]

    def refit(self, opposite: "Side", batches: Sequence[Batch]) -> float:
        """Solve these rows, a few batches at a time. Returns Σ m·x over their equations."""
        explained, waiting, rank = 0.0, [], len(self.centre)
        for n, (rows, others, targets) in enumerate(batches, 1):
            lines = opposite.lines(others, targets)
            width = others.shape[1]
            if (width == 1 and side_by_side(len(rows), rank)) or rank > max(width, SMALL_RANK):
                solve = partial(
                    by_one_rating if width == 1 else by_ratings, self.centre, self.ridge
                )
                self.factors[rows] = solved = self.solve(rows, lines, solve)
                moments = np.einsum("nw,nwk->nk", targets, lines[..., :-1])
                explained += np.vdot(moments + self.ridge * self.centre, solved)
            else:
                waiting.append((rows, self.equations(lines)))
            count = sum(len(rows) for rows, _ in waiting)
            if count and (2 * count * rank**2 >= SOLVED_CELLS or n == len(batches)):
                joined = map(np.concatenate, zip(*waiting, strict=True))
                rows, equations = waiting[0] if len(waiting) == 1 else joined
                self.factors[rows] = solved = self.solve(rows, equations)
                explained += np.vdot(equations[..., -1], solved)
                waiting = []
        return explained

    def groups(self, rows: Ints) -> Iterator[Ints]:
        """Split rows so that padding stays small, and so do their equations."""
        rank = len(self.centre)
        for block in blocks(self.rows.counts[rows], 1 << 14):
            width = min(max(self.rows.counts[rows[block[0]]], SMALL_RANK), rank)
            at_once = max(SOLVED_CELLS // (rank * width), 1)
            for start in range(0, len(block), at_once):
                yield rows[block[start : start + at_once]]


class Model(ABC):
    """p·q predicts a rating."""

    def __init__(self, objective: Objective, rank: int, ridge: float) -> None:
        self.objective, self.known = objective, objective.known
        self.rng = generator(self.known.seed, "factors")
        self.users, self.items = self.sides(rank, ridge)
        # The λ for which a user's stored vector may be listed from; NaN where none.
        self.current: Floats = self.objective.discovery.copy()
        self._sweep_at = self._share = 0.0

    def sides(self, rank: int, ridge: float) -> tuple[Side, Side]:
        """Where the users' and the items' factors start."""
        size = (self.known.mean / rank) ** 0.5
        users, items = (
            Side(rows, size * self.rng.uniform(0.5, 1.5, (len(rows.counts), rank)), ridge)
            for rows in (self.known.by_user, self.known.by_item)
        )
        return users, items

    @property
    def p(self) -> Floats:
        return self.users.factors

    @property
    def q(self) -> Floats:
        return self.items.factors

    def fit(self) -> None:
        """A full sweep, from the factors as they stand."""
        self.objective.mean = self.known.mean
        support = min(self.known.count / (self.p.size + self.q.size) / WELL_RATED, 1)
        least = max(MOST_STALE * support**3, LEAST_STALE)
        large = self.known.count >= LARGE
        before = self.loss() if least < MOST_STALE and self._share and large else None
        self.converge()
        gained_little = before is not None and before - self.loss() < LITTLE * before
        self._share = min(max(self._share * (2 if gained_little else 0.5), least), MOST_STALE)
        self._sweep_at = self.objective.changes + self._share * self.known.count
        self.current[:] = self.objective.discovery

    def add_users(self) -> None:
        self.objective.add_users()
        self.users.add_rows()
        self.current = grown(self.current, self.known.n_users)

    def learn(self, users: Ints, items: Ints) -> None:
        """Take in ratings that have just been added to the known ones."""
        if self.objective.changes >= self._sweep_at:
            self.fit()
        elif len(items) == 1:
            self.update(users, items if self.known.moves(items.item()) else items[:0])
        else:
            self.update(users, np.unique(items))

    @abstractmethod
    def converge(self) -> None:
        """Fit every factor."""

    @abstractmethod
    def update(self, users: Ints, items: Ints) -> None:
        """Fit these rows alone."""

    def loss(self) -> float:
        """What the solver minimises."""
        return self.objective.value(self.p, self.q)

    def user_batch(self, users: Ints, discovery: Floats | None = None) -> Batch:
        discovery = self.objective.discovery[users] if discovery is None else discovery
        items, ratings = self.known.by_user.padded(users)
        return users, items, self.objective.targets(ratings, discovery[:, None], items)

    def item_batch(self, items: Ints) -> Batch:
        users, ratings = self.known.by_item.padded(items)
        discovery = self.objective.discovery[users]
        return items, users, self.objective.targets(ratings, discovery, items[:, None])

    def vectors(self, users: Ints, discovery: Floats) -> Floats:
        """p at any λ, solved exactly against the items as they stand. Nothing is kept."""
        if self.objective.fit == "plain":
            discovery = self.objective.discovery[users]
        vectors = self.users.of(users)
        elsewhere = self.current[users] != discovery
        if np.count_nonzero(elsewhere):
            moved = users[elsewhere]
            _, items, targets = self.user_batch(moved, discovery[elsewhere])
            equations = self.users.equations(self.items.lines(items, targets))
            vectors[elsewhere] = self.users.solve(moved, equations)
        return vectors
