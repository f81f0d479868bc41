"""The two sides of a real world, found from its ratings. No recommender sees them."""

from typing import Any

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.engine.scale import takes_side
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps

MIN_RATERS = 3  # from each camp, before an item can be sided
MIN_SHARE = 0.02  # of all ratings, on each side's items
MARGIN = 1.05  # by which the split must beat the strongest shuffle


def find_camps(truth: RecordedTruth, n_items: int, like: float) -> tuple[Camps | None, str]:
    """Split the users on the first singular vector. With no camps, a sentence says why."""
    from scipy.sparse import csr_array

    n_users = len(truth.counts)
    if n_users < 2 * MIN_RATERS or n_items < 2:
        return None, f"Two camps need at least {2 * MIN_RATERS} users and 2 items."
    counts = np.bincount(truth.items, minlength=n_items)
    means = np.bincount(truth.items, truth.ratings, n_items) / np.maximum(counts, 1)
    centred = truth.ratings - means[truth.items]
    if np.abs(centred).max() < 1e-6:
        return None, "Everyone who rated an item gave it the same rating."
    # Products are bound by memory, so narrow indices make them faster.
    starts = np.append(0, truth.counts.cumsum()).astype(np.int32)
    matrix = csr_array((centred, truth.items.astype(np.int32), starts), (n_users, n_items)).tocsc()

    strength, axis = _first_axis(matrix, tolerance=1e-6)
    camps = given_users(truth, n_items, like, _split(axis))
    share = min(counts[camps.items == side].sum() for side in (RED, BLUE)) / len(centred)
    if share < MIN_SHARE:
        return None, (
            f"The users do not divide into two sides with items of their own: the smaller side's "
            f"items hold {share:.1%} of the ratings, and a camp needs {MIN_SHARE:.0%}."
        )
    if not _beats_chance(matrix, strength):
        return None, "The users divide no more clearly than they do when the ratings are shuffled."
    return camps, ""


def given_users(truth: RecordedTruth, n_items: int, like: float, users: Ints) -> Camps:
    """An item takes the side of the camp that likes it, if the other camp clearly does not."""
    cells = truth.items * 3 + (users + 1)[truth.users]
    counts = np.bincount(cells, minlength=3 * n_items).reshape(-1, 3)[:, ::2]
    sums = np.bincount(cells, truth.ratings, 3 * n_items).reshape(-1, 3)[:, ::2]
    blue, red = np.round(sums / np.maximum(counts, 1), 9).T
    difference = np.round(red - blue, 9) * counts.all(axis=1)
    sided = takes_side(red, blue, like) | takes_side(blue, red, like)
    sided &= (counts >= MIN_RATERS).all(axis=1)
    return Camps(users, (np.sign(difference) * sided).astype(np.int8), difference / 2)


def side_of_users(truth: RecordedTruth, like: float, items: Ints) -> Ints:
    """Given the items' camps, a user is on the side whose items they rate higher."""
    cells = truth.users * 3 + (items + 1)[truth.items]
    size = 3 * len(truth.counts)
    liking = np.bincount(cells, truth.ratings - like, size)
    blue, _, red = (liking / np.maximum(np.bincount(cells, minlength=size), 1)).reshape(-1, 3).T
    return np.sign(np.round(red - blue, 9)).astype(np.int8)


def _first_axis(matrix: Any, tolerance: float) -> tuple[float, Floats]:
    """The first singular value, and each user's place along its vector."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_users, transposed = matrix.shape[0], matrix.T
    gram = LinearOperator((n_users, n_users), lambda x: matrix @ (transposed @ x), dtype=float)
    start = generator(0, "camps").normal(size=n_users)
    values, vectors = eigsh(gram, 1, v0=start, ncv=min(n_users, 10), tol=tolerance)
    return float(values[0]) ** 0.5, vectors[:, 0]


def _split(axis: Floats) -> Ints:
    """A singular vector has no sign of its own, so the larger camp is red."""
    sides = np.sign(axis) * (np.abs(axis) > 1e-9)
    red = np.sign(sides.sum()) or sides[sides != 0][0]
    return np.where(sides == -red, BLUE, RED).astype(np.int8)


def _beats_chance(matrix: Any, strength: float) -> bool:
    """Deal each item's ratings anew among its raters, in place. Small tables vary the most."""
    rng = generator(0, "shuffles")
    by_item = [part for part in np.split(matrix.data, matrix.indptr[1:-1]) if len(part) > 1]
    for _ in range(np.clip(round(3000 / matrix.nnz**0.5), 1, 30)):
        for ratings in by_item:
            rng.shuffle(ratings)
        if strength < MARGIN * _first_axis(matrix, tolerance=0.02)[0]:
            return False
    return True
