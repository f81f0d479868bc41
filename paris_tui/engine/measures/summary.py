"""A run's figures, computed from its events alone, in memory that does not grow with them."""

import math
from collections import Counter
from typing import Any

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.events import RATE, START, Events, number
from paris_tui.engine.measures.population import camp_distance, gini, overlap
from paris_tui.engine.run.autoplay import least_left
from paris_tui.engine.run.event_log import ratio
from paris_tui.settings import Settings

METRICS = ("ovhr_u", "ovhr_tk", "mse_train", "mse_test")
_LATEST = (*METRICS, "opposite_share", "opposite_baseline", "opinion", "pool", "camp")
_SUMS = ("lists", "picks", "ratings", "opposite", "opposite_ratings")


class Tally:
    """Sums run in event order, and means are exact, so batches and numbering never show."""

    def __init__(self, n_users: int, n_items: int) -> None:
        self._latest = {name: np.full(n_users, np.nan) for name in _LATEST}
        self._first = {name: np.full(n_users, np.nan) for name in ("pool", "opinion")}
        self._sums = {name: np.zeros(n_users) for name in _SUMS}
        self._exposure: Ints = np.zeros(n_items, np.intp)
        self._consumed = {camp: np.zeros(n_items, np.intp) for camp in (RED, BLUE)}
        self._notes: Counter[str] = Counter()
        self._last: dict[str, Any] = {}

    def add(self, events: Events) -> None:
        users, answered, rated = events.user, events.answered(), events.event == RATE
        for name, latest in self._latest.items():
            latest[users] = getattr(events, name)
        opening = events.event == START
        for name, first in self._first.items():
            first[users[opening]] = getattr(events, name)[opening]
        judged = events.opposite() & answered[:, None] & ~np.isnan(events.shown_truth)
        owner = users[judged.nonzero()[0]]
        for name, whose, amount in (
            ("lists", users[answered], 1.0),
            ("picks", users[rated], 1.0),
            ("ratings", users[rated], events.rating[rated]),
            ("opposite", owner, 1.0),
            ("opposite_ratings", owner, events.shown_truth[judged]),
        ):
            np.add.at(self._sums[name], whose, amount)
        np.add.at(self._exposure, events.shown[answered[:, None] & (events.shown >= 0)], 1)
        for camp, consumed in self._consumed.items():
            np.add.at(consumed, events.item[rated & (events.camp == camp)], 1)
        self._notes.update(filter(None, events.note[answered].tolist()))
        self._last = {"recommender": events.recommender[-1], "discovery": events.discovery.item(-1)}

    def summary(self, settings: Settings, world: str, headless: bool) -> dict[str, Any]:
        """The keys are described in docs/commands.md."""
        latest, first, sums = self._latest, self._first, self._sums
        lists, picks = sums["lists"], sums["picks"]
        acted, present, met = lists > 0, ~np.isnan(first["pool"]), sums["opposite"] > 0
        pools = np.nan_to_num(first["pool"]).astype(np.intp)
        spent = (latest["pool"] < least_left(pools, settings.top_k)) & headless
        members = {
            camp: int(((picks > 0) & (latest["camp"] == camp)).sum()) for camp in (RED, BLUE)
        }
        within, across = overlap(self._consumed, members)
        # The baseline is of ratings at the start, so it says nothing of ones that have drifted.
        steady = (latest["opinion"] == first["opinion"])[met].all()
        metrics: dict[str, float | None] = {}
        for name in METRICS:
            metrics[name], metrics[f"{name}_std"] = (
                mean(latest[name][acted]),
                std(latest[name][acted]),
            )
        return {
            "world": world,
            **self._last,
            "scenario": settings.scenario,
            "seed": settings.seed,
            "users": int(acted.sum()),
            "steps": int(picks.sum()),
            **metrics,
            "opposite_share": mean(latest["opposite_share"][acted]),
            "opposite_rating": mean(ratio(sums["opposite_ratings"], sums["opposite"])),
            "opposite_baseline": mean(latest["opposite_baseline"][met]) if steady else None,
            "stopped_early": int((acted & spent & (lists < settings.steps)).sum()),
            "never_started": int((present & ~acted & spent).sum()),
            "abandoned": mean(ratio(lists - picks, lists)),
            "consumed_rating": mean(ratio(sums["ratings"], picks)),
            "coverage": float(np.mean(self._exposure > 0)),
            "gini": gini(self._exposure),
            "overlap_within": within,
            "overlap_across": across,
            "camp_distance_start": camp_distance(first["opinion"], latest["camp"]),
            "camp_distance": camp_distance(latest["opinion"], latest["camp"]),
            "notes": dict(self._notes),
        }


def mean(values: Floats) -> float | None:
    """Of the values that are defined."""
    defined = values[~np.isnan(values)].tolist()
    return number(math.fsum(defined) / len(defined)) if defined else None


def std(values: Floats) -> float | None:
    """The sample standard deviation of the values that are defined."""
    defined = values[~np.isnan(values)]
    if len(defined) < 2:
        return None
    return number(math.sqrt(math.fsum((defined - (mean(defined) or 0)) ** 2) / (len(defined) - 1)))
