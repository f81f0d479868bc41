"""Statistics over seeds. Users who share a model are not independent, so a run is one value."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paris_tui.engine.arrays import Floats

Runs = Sequence[Mapping[str, Any]]


def differences(rows: Runs, baseline: Runs, metric: str) -> Floats:
    """One for each seed at which both have the metric."""
    theirs = {row["seed"]: row[metric] for row in baseline}
    pairs = [(row[metric], theirs.get(row["seed"])) for row in rows]
    # Rounding lets differences that are equal but for floating point count as ties.
    return np.array([ours - other for ours, other in pairs if None not in (ours, other)]).round(12)


def wilcoxon(paired: Floats) -> float | None:
    """The exact two-sided p of the signed-rank test. Zeros are dropped, and ties share a rank.

    Shares of a list tie often, and there scipy either approximates or tries all 2ⁿ signs.
    """
    paired = paired[paired != 0]
    if not len(paired):
        return None
    sizes = np.sort(abs(paired))
    doubled_ranks = sizes.searchsorted(abs(paired)) + sizes.searchsorted(abs(paired), "right") + 1
    observed = min(doubled_ranks[paired > 0].sum(), doubled_ranks[paired < 0].sum())
    chance = np.zeros(observed + 1)  # of each rank sum, if every sign were a coin's
    chance[0] = 1
    for rank in doubled_ranks:
        chance[rank:] += chance[:-rank].copy()
        chance /= 2
    return min(1.0, 2 * float(chance.sum()))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's (1979) correction, which holds however the tests depend on one another."""
    tested = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    corrected: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(tested):
        corrected[place] = highest = min(1.0, max(highest, (len(tested) - rank) * p))
    return corrected


def std_over_users(rows: Runs, metric: str) -> float | None:
    """The sample standard deviation of all these runs' users, from each run's own."""
    users = sum(row["users"] for row in rows)
    centre = math.fsum(row["users"] * row[metric] for row in rows) / users
    squares = math.fsum(
        (row["users"] - 1) * (row[f"{metric}_std"] or 0) ** 2
        + row["users"] * (row[metric] - centre) ** 2
        for row in rows
    )
    return math.sqrt(squares / (users - 1)) if users > 1 else None
