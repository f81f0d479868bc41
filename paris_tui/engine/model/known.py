"""All that a recommender may see."""

from collections.abc import Sequence

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, grown
from paris_tui.engine.model.polarization import measure, measure_one
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.scale import MIDDLE

# From LARGE known ratings on, a fit is slow enough to be worth the shortcuts that test for it.
LARGE = 20_000
MANY = 20  # ratings of one item: it may then be 5% stale, as the whole model may between sweeps


class Known:
    """The known ratings, on 1..10, what follows from them alone, and each user's λ."""

    # The source's own text, by number. A row kept for someone who is yet to join has the id "".
    user_ids: Sequence[str] = ()
    item_ids: Sequence[str] = ()
    titles: Sequence[str] = ()

    def __init__(
        self,
        users: Ints,
        items: Ints,
        ratings: Floats,
        shape: tuple[int, int],
        *,
        like: float = MIDDLE,
        discovery: float = 0.0,
        phi: float | None = None,
        seed: int = 0,
    ) -> None:
        self.n_users, self.n_items = shape
        self.by_user = SparseRows(users, items, ratings, self.n_users)
        self.by_item = SparseRows(items, users, ratings, self.n_items)
        self.like = like  # δ
        self.seed = seed
        self.discovery: Floats = np.full(self.n_users, discovery)  # λ as of each one's last rating
        self.phi, self.gap = measure(items, ratings, self.n_items, like)
        self._classify = phi is None
        if phi is not None:
            self.phi[:] = phi
        self.count, self._sum = len(ratings), float(ratings.sum())
        self.turned = 0.0  # Σ |Δλ²| over the ratings whose user's λ has changed

    @property
    def mean(self) -> float:
        """r̄."""
        return self._sum / self.count if self.count else MIDDLE

    def ratings(self) -> tuple[Ints, Ints, Floats]:
        """Users, items and ratings. This copies them all, so it is for `fit`, not for a step."""
        return self.by_user.flat(np.arange(self.n_users))

    def moves(self, item: int) -> bool:
        """Whether its latest rating is worth a refresh: in a large world, each 1/MANY more is."""
        count: int = self.by_item.counts.item(item)
        return self.count < LARGE or count % (count // MANY + 1) == 0

    def set_discovery(self, users: Ints, discovery: Floats) -> None:
        before = self.discovery[users]
        if before.tolist() != discovery.tolist():
            self.turned += float(self.by_user.counts[users] @ abs(discovery**2 - before**2))
            self.discovery[users] = discovery

    def add_users(self, count: int) -> None:
        self.n_users += count
        self.by_user.add_rows(count)
        self.discovery = grown(self.discovery, self.n_users)

    def add(self, users: Ints, items: Ints, ratings: Floats) -> None:
        self.by_user.add(users, items, ratings)
        self.by_item.add(items, users, ratings)
        self.count += len(users)
        self._sum += sum(ratings.tolist())
        phi: float | Floats
        if len(items) == 1:
            if not self.moves(items.item()):
                return
            phi, self.gap[items] = measure_one(self.by_item.row(items.item())[1], self.like)
        else:
            items = np.unique(items)
            owner, _, values = self.by_item.flat(items)
            phi, self.gap[items] = measure(owner, values, len(items), self.like)
        if self._classify:
            self.phi[items] = phi
