"""How good a world's camps are: at predicting ratings, and against another grouping."""

from collections.abc import Sequence

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.held_out import folds
from paris_tui.engine.model.logistic import sigmoid
from paris_tui.engine.model.split import Tally, odds_of_red
from paris_tui.engine.scale import as_shares


def strength(users: Ints, items: Ints, ratings: Floats, sides: Ints, n_items: int) -> float:
    """The share of the items' means' squared error, on held-out ratings, that the camps remove.

    A held-out rating helped to put its user in their camp, so each user is placed again without it.
    """
    errors = np.zeros(2)
    for held, kept in folds(len(ratings)):
        some = users[kept], items[kept], ratings[kept]
        tally = Tally.of(sides[some[0]], *some[1:], n_items)
        in_red = sigmoid(odds_of_red(*some, sides, tally)[users[held]])
        red, blue = tally.expected()[:, items[held]]
        predicted = np.array([blue + in_red * (red - blue), tally.overall()[items[held]]])
        errors += ((predicted - as_shares(ratings[held])) ** 2).sum(axis=1)
    return float(1 - errors[0] / errors[1]) if errors[1] else 0.0


def agreement(sides: Ints, groups: Sequence[str]) -> float:
    """The adjusted Rand index (Hubert and Arabie, 1985), over the users who have a group.

    It is 1 for the same division, and near 0 by chance. Those in neither camp are a third camp.
    """
    labels = np.array(groups)
    codes = np.unique(labels[labels != ""], return_inverse=True)[1]
    table = np.array(
        [
            np.bincount(codes, sides[labels != ""] == side, codes.max() + 1)
            for side in (RED, BLUE, 0)
        ]
    )
    both, by_camp, by_group, every = (
        np.sum(counts * (counts - 1)) for counts in (table, table.sum(1), table.sum(0), table.sum())
    )
    chance = by_camp * by_group / every
    best = (by_camp + by_group) / 2
    return float((both - chance) / (best - chance)) if best > chance else 1.0
