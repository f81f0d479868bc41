"""Many small non-negative least-squares problems at once, solved exactly."""

from functools import cache

import numpy as np

from paris_tui.engine.arrays import Bools, Floats

TOLERANCE = -1e-9
BOLD_PIVOTS, MOST_PIVOTS = 6, 200


@cache
def identity(rank: int) -> Floats:
    return np.eye(rank)


def nonnegative(gram: Floats, moment: Floats, free: Bools, pivots: int = 0) -> Floats:
    """Minimise xᵀ·gram·x − 2·moment·x over x ≥ 0, by block principal pivoting.

    `gram` is [n, k, k]; the others are [n, k, 1]. `free` guesses which of x are above 0. A good
    guess saves passes, and the answer does not depend on it.
    """
    x: Floats
    if np.count_nonzero(free) == free.size:
        x = slack = np.linalg.solve(gram, moment)
    else:
        x = np.linalg.solve(np.where(free & free.mT, gram, identity(gram.shape[1])), moment * free)
        slack = np.where(free, x, gram @ x - moment)
    if not np.count_nonzero(slack < 0):
        return x
    wrong = slack < TOLERANCE
    if np.count_nonzero(wrong) and pivots < MOST_PIVOTS:
        if pivots >= BOLD_PIVOTS:  # swapping only the first is slower, but cannot cycle
            wrong &= wrong.cumsum(1) == 1
        if len(x) == 1:
            return nonnegative(gram, moment, free ^ wrong, pivots + 1)
        again = np.flatnonzero(wrong.any((1, 2)))
        x[again] = nonnegative(gram[again], moment[again], (free ^ wrong)[again], pivots + 1)
    return np.maximum(x, 0, out=x)
