"""Everything that a step can change."""

import copy
from dataclasses import dataclass
from typing import Any, Self

from paris_tui.engine.arrays import Floats, Ints, grown
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.recommenders.pair import Pair


@dataclass(slots=True)
class State:
    """A deep copy is independent of it. It can have spare rows, for people who are yet to join."""

    known: Known
    recommender: Pair
    recommender_name: str
    dial: Floats  # each user's λ; `known` learns of it only with a rating
    passed: SparseRows | None  # items that each user passed on, and is not offered again
    left: Ints  # how many items are still on offer to each user
    camps: Ints
    opinions: Floats

    def add_users(self, count: int) -> None:
        self.known.add_users(count)
        self.recommender.add_users(self.known)
        if self.passed:
            self.passed.add_rows(count)
        size = self.known.n_users
        self.dial, self.opinions = grown(self.dial, size), grown(self.opinions, size)
        self.left, self.camps = grown(self.left, size), grown(self.camps, size)

    def fixed(self) -> list[Any]:
        """What a step leaves alone, or only appends to."""
        known = self.known
        fixed: list[Any] = [known.user_ids, known.item_ids, known.titles]
        for rows in filter(None, (known.by_user, known.by_item, self.passed)):
            fixed += rows.storage
        return fixed

    def sharing_ratings(self, memo: dict[int, Any] | None = None) -> Self:
        """A cheap copy, which stays whole while this one goes on. `memo` is as in `deepcopy`.

        But only one of the two may go on: each would write over the other's new ratings.
        """
        memo = {} if memo is None else memo
        memo.update({id(each): each for each in self.fixed()})
        return copy.deepcopy(self, memo)
