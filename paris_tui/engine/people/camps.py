"""The two camps of a real world, found from all of its ratings. No recommender sees them."""

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.model.split import MIN_RATERS, Tally, beats_chance, find_split
from paris_tui.engine.scale import takes_side
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps

MIN_SHARE = 0.02  # of all ratings, on the items of a camp that has no clear one
DEFINING = 3  # statements for each camp


def find_camps(truth: RecordedTruth, n_items: int, like: float) -> tuple[Camps | None, str]:
    """The users' split, if it is one between camps. If it is not, a sentence says why."""
    n_users = len(truth.counts)
    if n_users < 2 * MIN_RATERS or n_items < 2:
        return None, f"Two camps need at least {2 * MIN_RATERS} users and 2 items."
    split = find_split(truth.users, truth.items, truth.ratings, (n_users, n_items))
    if not split.axis.any():
        return None, "Everyone who rated an item gave it the same rating."
    if not beats_chance(split):
        return None, (
            "Some rate everything higher than others do, but beyond that the users divide no "
            "more clearly than they would by chance."
            if split.levelled
            else "The users divide no more clearly than they would by chance."
        )
    tally = Tally.of(split.side[truth.users], truth.items, truth.ratings, n_items)
    camps = _camps(split.side, tally, like)
    if not all(_has_own_items(camps.items == side, side, tally) for side in (RED, BLUE)):
        return None, (
            "The users differ, but not as two camps do: one side has no item of its own, "
            "which it likes and the other side clearly does not."
        )
    return camps, ""


def given_users(
    truth: RecordedTruth, n_items: int, like: float, users: Ints, items: Ints | None = None
) -> Camps:
    """The camps that these sides of the users make. The items' sides follow, unless given."""
    tally = Tally.of(users[truth.users], truth.items, truth.ratings, n_items)
    return _camps(users, tally, like, items)


def side_of_users(truth: RecordedTruth, like: float, items: Ints) -> Ints:
    """Given the items' camps, a user is on the side whose items they rate higher."""
    cells = truth.users * 3 + (items + 1)[truth.items]
    size = 3 * len(truth.counts)
    liking = np.bincount(cells, truth.ratings - like, size)
    blue, _, red = (liking / np.maximum(np.bincount(cells, minlength=size), 1)).reshape(-1, 3).T
    return np.sign(np.round(red - blue, 9)).astype(np.int8)


def _camps(users: Ints, tally: Tally, like: float, items: Ints | None = None) -> Camps:
    """An item takes the side of the camp that likes it, if the other camp clearly does not."""
    red, blue = means = tally.means()
    difference = np.round(red - blue, 9) * tally.counts.all(axis=0)
    heard = (tally.counts >= MIN_RATERS).all(axis=0)
    if items is None:
        sided = takes_side(red, blue, like) | takes_side(blue, red, like)
        items = (np.sign(difference) * (sided & heard)).astype(np.int8)
    contrast = tally.contrast()
    defining = {
        side: _defining(items == side, heard & (own >= like), side * contrast)
        for side, own in ((RED, red), (BLUE, blue))
    }
    common = heard & (means >= like).all(axis=0) & (items == 0)
    return Camps(users, items, difference / 2, defining=defining, common=common)


def _defining(own: Bools, liked: Bools, contrast: Floats) -> list[int]:
    """A camp's own items, by how surely it likes them more. Others that it likes make up three."""
    candidates = np.flatnonzero(own | liked & (contrast > 0))
    order = np.lexsort((-contrast[candidates].round(9), ~own[candidates]))
    return list(candidates[order[: max(DEFINING, own.sum())]].tolist())


def _has_own_items(own: Bools, side: int, tally: Tally) -> bool:
    """A minority may get its way only once, and few users make no single item clear."""
    share = tally.counts[:, own].sum() / max(tally.counts.sum(), 1)
    return bool(share >= MIN_SHARE or (tally.clear()[own] == side).any())
