"""Many small non-negative least-squares problems at once, solved exactly."""

from collections.abc import Callable
from functools import cache

import numpy as np

from paris_tui.engine.arrays import Bools, Floats

TOLERANCE = -1e-9
BOLD_PIVOTS, MOST_PIVOTS = 6, 200
# LAPACK costs about as much to call as to run on a small system. From this many systems for each
# unknown, and up to this rank, eliminating in all of them at once measured faster.
MANY_EACH, SMALL_RANK = 52, 12

Solve = Callable[[Floats, Bools], tuple[Floats, Floats]]


@cache
def identity(rank: int) -> Floats:
    return np.eye(rank)


def side_by_side(n: int, rank: int) -> bool:
    return n >= MANY_EACH * rank and rank <= SMALL_RANK


def nonnegative(problems: Floats, free: Bools, solve: Solve, pivots: int = 0) -> Floats:
    """Minimise xᵀ·G·x − 2·m·x over x ≥ 0, by block principal pivoting.

    `free`, of shape [n, k, 1], guesses which of x are above 0. A good guess saves passes, and the
    answer does not depend on it. `solve` is one of the functions below, and `problems` its input.
    """
    x, slack = solve(problems, free)
    if not np.count_nonzero(slack < 0):
        return x
    wrong = slack < TOLERANCE
    if np.count_nonzero(wrong) and pivots < MOST_PIVOTS:
        if pivots >= BOLD_PIVOTS:  # swapping only the first is slower, but cannot cycle
            wrong &= wrong.cumsum(1) == 1
        if len(x) == 1:
            return nonnegative(problems, free ^ wrong, solve, pivots + 1)
        again = np.flatnonzero(wrong.any((1, 2)))
        x[again] = nonnegative(problems[again], (free ^ wrong)[again], solve, pivots + 1)
    return np.maximum(x, 0, out=x)


def by_equations(equations: Floats, free: Bools) -> tuple[Floats, Floats]:
    n, rank, _ = equations.shape
    return (by_elimination if side_by_side(n, rank) else by_lapack)(equations, free)


def by_lapack(equations: Floats, free: Bools) -> tuple[Floats, Floats]:
    """From [G | m]: x, held at 0 where it is not free; and x where free, else the gradient."""
    gram, moment = equations[..., :-1], equations[..., -1:]
    if np.count_nonzero(free) == free.size:
        x = np.linalg.solve(gram, moment)
        return x, x
    x = np.linalg.solve(np.where(free & free.mT, gram, identity(gram.shape[1])), moment * free)
    return x, np.where(free, x, gram @ x - moment)


def by_elimination(equations: Floats, free: Bools) -> tuple[Floats, Floats]:
    """The same, by Gauss-Jordan elimination of the free unknowns, with the systems side by side."""
    table, pivoting = equations.transpose(1, 2, 0).copy(), free[..., 0].T.copy()
    for j in range(len(table)):
        inverse = pivoting[j] / table[j, j]
        multiples = table[:, j] * inverse
        multiples[j] -= inverse
        table[:, j + 1 :] -= multiples[:, None] * table[j, j + 1 :]
    last = table[:, -1]
    return (last * pivoting).T[..., None], np.where(pivoting, last, -last).T[..., None]


def by_ratings(centre: Floats, ridge: Floats, lines: Floats, free: Bools) -> tuple[Floats, Floats]:
    """The same, from [F | t], for G = FᵀF + ridge and m = Fᵀt + ridge × centre.

    It solves for one unknown a rating, not one a factor (Woodbury's identity).
    """
    factors, targets = lines[..., :-1], lines[..., -1:]
    kept = factors * free.mT
    kernel = (kept / ridge) @ kept.mT + identity(lines.shape[1])
    pull = factors.mT @ np.linalg.solve(kernel, targets - kept @ centre[:, None])
    x = centre[:, None] + pull / ridge[:, None]
    return x * free, np.where(free, x, -ridge[:, None] * x)


def by_one_rating(
    centre: Floats, ridge: Floats, lines: Floats, free: Bools
) -> tuple[Floats, Floats]:
    """`by_ratings` where that is one division. Most rows of sparse ratings have just one."""
    line, kept = lines[:, 0].T.copy(), free[..., 0].T.copy()
    factors = line[:-1] * kept
    pull = (line[-1] - centre @ factors) / (1 + (1 / ridge) @ factors**2)
    x = centre[:, None] + line[:-1] * pull / ridge[:, None]
    return (x * kept).T[..., None], np.where(kept, x, -ridge[:, None] * x).T[..., None]
