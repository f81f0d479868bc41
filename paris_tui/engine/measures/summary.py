"""A run's figures, computed from its events alone, a batch at a time."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.events import RATE, START, Events, number
from paris_tui.engine.measures.by_user import UserMeasures
from paris_tui.engine.measures.population import camp_distance, gini, overlap
from paris_tui.engine.run.autoplay import least_left
from paris_tui.engine.scale import Scale
from paris_tui.settings import Settings

METRICS = ("ovhr_u", "ovhr_tk", "mse_train", "mse_test")  # these have a `_std` too
MEANS = (
    *METRICS,
    *("ovhr_tk_target", "opposite_share", "opposite_reach", "unreached", "opposite_rating"),
    *("consumed_rating", "ndcg", "common_ground", "abandoned", "fallback_share"),
)
FEW_USERS = 10  # a mean over fewer gets a warning: one of them can move it by a tenth of its range


class Summariser:
    """Means are exact, so the users' numbering never shows."""

    def __init__(self, n_users: int, n_items: int, scale: Scale) -> None:
        self._users = UserMeasures(n_users, n_items, scale)
        self._first = {name: np.full(n_users, np.nan) for name in ("pool", "opinion")}
        self._exposure: Ints = np.zeros(n_items, np.intp)
        self._consumed = {camp: np.zeros(n_items, np.intp) for camp in (RED, BLUE)}
        self._notes: Counter[str] = Counter()
        self._last: dict[str, Any] = {}

    def add(self, events: Events) -> None:
        self._users.add(events)
        answered, rated, opening = events.answered(), events.event == RATE, events.event == START
        for name, first in self._first.items():
            first[events.user[opening]] = getattr(events, name)[opening]
        np.add.at(self._exposure, events.shown[answered[:, None] & (events.shown >= 0)], 1)
        for camp, consumed in self._consumed.items():
            np.add.at(consumed, events.item[rated & (events.camp == camp)], 1)
        self._notes.update(filter(None, events.note[answered].tolist()))
        self._last = {"recommender": events.recommender[-1], "discovery": events.discovery.item(-1)}

    def by_user(self) -> dict[str, Floats]:
        return self._users.measures()

    def summary(
        self, settings: Settings, world: str, fill: Mapping[str, Any] | None, headless: bool
    ) -> dict[str, Any]:
        """The keys are described in docs/commands.md."""
        each, first = self.by_user(), self._first
        acted, present = each["lists"] > 0, ~np.isnan(first["pool"])
        pools = np.nan_to_num(first["pool"]).astype(np.intp)
        spent = (each["pool"] < least_left(pools, settings.top_k)) & headless
        camps = {camp: acted & (each["camp"] == camp) for camp in (RED, BLUE)}
        raters = {camp: int((among & (each["ratings"] > 0)).sum()) for camp, among in camps.items()}
        within, across = overlap(self._consumed, raters)
        by_camp = {CAMPS[camp].name: self._means(each, among) for camp, among in camps.items()}
        return {
            "world": world,
            "filled": fill is not None,
            "fill": fill,
            **self._last,
            "scenario": settings.scenario,
            "seed": settings.seed,
            "steps": int(each["ratings"].sum()),
            **self._means(each, acted),
            **{f"{name}_std": std(each[name][acted]) for name in METRICS},
            "by_camp": by_camp if any(among.any() for among in camps.values()) else None,
            "stopped_early": int((acted & spent & (each["lists"] < settings.steps)).sum()),
            "never_started": int((present & ~acted & spent).sum()),
            "coverage": float(np.mean(self._exposure > 0)),
            "gini": gini(self._exposure),
            "overlap_within": within,
            "overlap_across": across,
            "camp_distance_start": camp_distance(first["opinion"], each["camp"]),
            "camp_distance": camp_distance(each["opinion"], each["camp"]),
            "notes": dict(self._notes),
        }

    def _means(self, each: Mapping[str, Floats], among: Bools) -> dict[str, Any]:
        met = among & ~np.isnan(each["opposite_rating"])
        # The baseline is of ratings at the start, so it says nothing of ones that have drifted.
        steady = (each["opinion"] == self._first["opinion"])[met].all()
        return {
            "users": int(among.sum()),
            **{name: mean(each[name][among]) for name in MEANS},
            "opposite_baseline": mean(each["opposite_baseline"][met]) if steady else None,
            "opposite_users": int(met.sum()),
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
