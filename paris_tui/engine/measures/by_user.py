"""Each user's measures, computed from the events alone, a batch at a time."""

from collections.abc import Iterator

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, ratio
from paris_tui.engine.events import SKIP, Events
from paris_tui.engine.ranking import dcg
from paris_tui.engine.scale import Scale

LATEST = (
    *("ovhr_u", "ovhr_tk", "mse_train", "mse_test"),
    *("opposite_share", "opposite_baseline", "opinion", "pool", "camp"),
)
OVER_LISTS = (
    *("abandoned", "consumed_rating", "opposite_rating"),
    *("ovhr_tk_target", "fallback_share", "common_ground", "ndcg"),
)


class UserMeasures:
    """Sums run in event order, so neither the batches nor the users' numbers show in a result."""

    def __init__(self, n_users: int, n_items: int, scale: Scale) -> None:
        self._n_users, self._n_items, self._scale = n_users, n_items, scale
        self._latest = {name: np.full(n_users, np.nan) for name in LATEST}
        self._sums = {name: np.zeros(n_users) for name in OVER_LISTS}
        self._counts = {name: np.zeros(n_users) for name in OVER_LISTS}
        self._met: list[Ints] = [np.empty(0, np.int64)]  # pairs of a user and an opposite item
        self._unsorted = 0  # how many of those have come since repeats were last taken out

    def add(self, events: Events) -> None:
        for name, latest in self._latest.items():
            latest[events.user] = getattr(events, name)
        answered = events.answered()
        for name, terms in self._terms(events):
            terms = terms.reshape(events.size, -1)
            counted = ~np.isnan(terms) & answered[:, None]
            users = events.user.repeat(terms.shape[1])[counted.ravel()]
            np.add.at(self._sums[name], users, terms[counted])
            np.add.at(self._counts[name], users, 1.0)
        row, place = np.nonzero(events.opposite() & answered[:, None])
        self._met.append(
            events.user[row].astype(np.int64) * self._n_items + events.shown[row, place]
        )
        self._unsorted += len(row)
        if self._unsorted > max(len(self._met[0]), 1 << 20):
            self._distinct()

    def measures(self) -> dict[str, Floats]:
        """A value for each user, NaN where it is undefined. `lists` and `ratings` are counts."""
        latest = self._latest
        means = {name: ratio(self._sums[name], self._counts[name]) for name in OVER_LISTS}
        reach = np.bincount(self._distinct() // self._n_items, minlength=self._n_users)
        sided = ~np.isnan(latest["ovhr_tk"])  # nothing is opposite to somebody in neither camp
        return {
            **latest,
            **means,
            "lists": self._counts["abandoned"],
            "ratings": self._counts["consumed_rating"],
            "opposite_reach": np.where(sided, reach, np.nan),
            "unreached": np.where(sided, reach == 0, np.nan),
        }

    def _terms(self, events: Events) -> Iterator[tuple[str, Floats]]:
        """What each list, or each of its items, adds to a user's mean. NaN adds nothing."""
        yield "abandoned", (events.event == SKIP) * 1.0
        yield "consumed_rating", events.rating
        yield "opposite_rating", np.where(events.opposite(), events.shown_truth, np.nan)
        # The rest judge the recommender, which did not choose the lists that place a newcomer.
        judged, k = np.where(events.placing, np.nan, 1.0), events.shown.shape[1]
        yield "ovhr_tk_target", judged * np.minimum(events.discovery, events.opposite_left / k)
        yield "fallback_share", judged * events.note.astype(bool)
        yield "common_ground", judged[:, None] * events.shown_common
        gains = np.where(events.shown >= 0, events.shown_truth - self._scale.low, 0)
        yield "ndcg", judged * ratio(dcg(gains), events.ideal_dcg)

    def _distinct(self) -> Ints:
        pairs = np.sort(np.concatenate(self._met))
        self._met, self._unsorted = [pairs[np.diff(pairs, prepend=-1) > 0]], 0
        return self._met[0]
