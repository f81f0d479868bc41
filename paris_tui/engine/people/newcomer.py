"""People who are not in the ratings, and play as themselves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.truth import TrueRows, Truth
from paris_tui.engine.world import World


class _WithNewcomers:
    """More users, last, who may rate anything and have no truth. Ask about them apart."""

    def __init__(self, truth: Truth, n_newcomers: int, n_items: int) -> None:
        self.counts: Ints = np.append(truth.counts, np.full(n_newcomers, n_items))
        self._truth, self._first = truth, len(truth.counts)
        self._n_items = n_items

    def rows(self, users: Ints) -> TrueRows:
        if users[0] < self._first:
            return self._truth.rows(users)
        return TrueRows(np.arange(self._n_items)[None], np.full((1, self._n_items), np.nan), None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return self._truth.columns(users, items) if (users < self._first).all() else items

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        return self._truth.entries(positions)


def with_newcomers(world: World, ids: Sequence[str]) -> World:
    camps, nobody = world.camps, np.zeros(len(ids), np.int8)
    return replace(
        world,
        users=[*world.users, *ids],
        user_names=world.user_names and [*world.user_names, *ids],
        truth=_WithNewcomers(world.truth, len(ids), len(world.items)),
        camps=camps and replace(camps, users=np.append(camps.users, nobody)),
    )
