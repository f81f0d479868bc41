"""The line along which users' ratings differ most, and where to cut it."""

from typing import Any, NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, generator


class Axis(NamedTuple):
    """A table's first axis, and two ways to cut its users. On a line, every cut can be tried."""

    centred: Any  # the sparse users × items table
    items: Floats  # its first right singular vector
    halves: Ints  # the sides by 2-means, which cuts through a majority that dwarfs the rest
    tail: Ints  # by Kittler and Illingworth's (1986) least error, which weighs the sides' sizes
    parted: float  # the share of the users' variance that lies between the halves

    @classmethod
    def of(
        cls, users: Ints, items: Ints, values: Floats, shape: tuple[int, int], trust: Floats
    ) -> "Axis":
        """`trust` is each user's weight in the cuts."""
        from scipy.sparse import csr_array

        # Products are bound by memory, so narrow indices make them faster.
        centred = csr_array((values, (users.astype(np.int32), items.astype(np.int32))), shape)
        counts = np.diff(centred.indptr)
        axis = first_axis(centred, 1e-3)
        # Unscaled, those who rated little would sink to the middle.
        places = (centred @ axis) / np.sqrt(np.maximum(counts, 1))
        if not axis.any() or np.count_nonzero(counts) < 2:
            return cls(centred, axis, signs(places), signs(places), 0)
        order = np.flatnonzero(counts)
        order = order[np.argsort(places[order])]
        line, weights = places[order], trust[order] / trust.sum()
        below, totals = weights.cumsum()[:-1], (weights * line).cumsum()
        above = 1 - below
        low, high = totals[:-1] / below, (totals[-1] - totals[:-1]) / above
        parted = below * above * (high - low) ** 2 / (weights @ (line - totals[-1]) ** 2)
        error = np.log(np.maximum(1 - parted, 1e-12)) / 2
        error -= below * np.log(below) + above * np.log(above)
        halves = signs(places - (low + high)[parted.argmax()] / 2)
        tail = signs(places - line[error.argmin() :][:2].mean())
        return cls(centred, axis, halves, tail, parted.max())


def first_axis(matrix: Any, tolerance: float) -> Floats:
    """The first right singular vector, or zeros if there is none to speak of."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_items, transposed = matrix.shape[1], matrix.T
    if min(matrix.shape) < 2 or matrix.data @ matrix.data < 1e-12:
        return np.zeros(n_items)
    guess = generator(0, "camps").normal(size=n_items)
    gram = LinearOperator((n_items, n_items), lambda x: transposed @ (matrix @ x), dtype=float)
    axis: Floats = eigsh(gram, 1, v0=guess, ncv=min(n_items, 8), tol=tolerance)[1][:, 0]
    return axis


def signs(values: Floats) -> Ints:
    return np.sign(values).astype(np.int8)
