"""What users would really say. It serves simulated users and metrics, never a recommender."""

from typing import NamedTuple, Protocol

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, ranges


class TrueRows(NamedTuple):
    """True ratings on 1..10, a row for each user asked about."""

    items: Ints  # the same shape as `ratings`, or one row that all the users share
    ratings: Floats
    padding: Bools | None  # true where a short row was filled out


class Truth(Protocol):
    counts: Ints  # how many true ratings each user has

    def rows(self, users: Ints) -> TrueRows: ...

    def columns(self, users: Ints, items: Ints) -> Ints:
        """Where each item stands in its user's row."""

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        """Users, items and ratings at these places in the rows laid end to end."""


class RecordedTruth:
    """Real ratings, on 1..10, sorted by user and then item, with no pair twice."""

    def __init__(self, users: Ints, items: Ints, ratings: Floats, n_users: int, n_items: int):
        self.users, self.items, self.ratings = users, items, ratings
        self.counts: Ints = np.bincount(users, minlength=n_users)
        self._starts = np.cumsum(self.counts) - self.counts
        self._n_items = n_items
        self._keys: Ints | None = None

    def rows(self, users: Ints) -> TrueRows:
        counts = self.counts[users][:, None]
        places = np.arange(counts.max())
        at = self._starts[users][:, None] + places
        items, ratings = self.items.take(at, mode="clip"), self.ratings.take(at, mode="clip")
        return TrueRows(items, ratings, places >= counts if len(users) > 1 else None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return self._search(users, items) - self._starts[users]

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        return self.users[positions], self.items[positions], self.ratings[positions]

    def flat(self, users: Ints) -> tuple[Ints, Ints, Floats]:
        """These users' rows laid end to end: each entry's place in `users`, item and rating."""
        counts = self.counts[users]
        at = ranges(self._starts[users], counts)
        return np.arange(len(users)).repeat(counts), self.items[at], self.ratings[at]

    def find(self, users: Ints, items: Ints) -> tuple[Ints, Bools]:
        """Each pair's position, and whether it has one."""
        at = self._search(users, items).clip(max=len(self.items) - 1)
        return at, (self.users[at] == users) & (self.items[at] == items)

    def _search(self, users: Ints, items: Ints) -> Ints:
        if self._keys is None:
            self._keys = self.users.astype(np.int64) * self._n_items + self.items
        return self._keys.searchsorted(users * self._n_items + items)
