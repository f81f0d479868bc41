"""Turns steps into events, many at a time, and keeps each user's running metrics."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, grown, ratio, running_sums
from paris_tui.engine.events import PASS, RATE, SKIP, Events, Status
from paris_tui.engine.people.placement import PROBING
from paris_tui.engine.ranking import dcg
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.engine.world import World


class Step(NamedTuple):
    """One step of some users."""

    kind: int | None  # None for an answer, whose kind follows from its item and rating
    actor: int
    run: int
    recommender: str
    time: float
    shown: Lists
    after: Lists
    items: Ints
    ratings: Floats

    @classmethod
    def of(cls, kind: int, actor: int, run: int, recommender: str, lists: Lists) -> "Step":
        """A step that rates nothing and brings a new list."""
        items, ratings = (np.full(len(lists.users), each) for each in (-1, np.nan))
        return cls(kind, actor, run, recommender, time.time(), lists, lists, items, ratings)


class EventLog:
    def __init__(self, world: World) -> None:
        self.world, self._n_crowd = world, len(world.users)
        self.steps: list[Step] = []
        self.share, self.baseline = np.full((2, len(world.users)), np.nan)
        self.sided = np.zeros((len(world.users), 2))  # each starting pool's red and blue items
        self._totals = np.zeros((len(world.users), 8))  # of `_counts`
        self._step = self._batch = 0

    def add_users(self, world: World) -> None:
        """The same world, with more people in it."""
        self.world = world
        self.share, self.baseline, self.sided, self._totals = (
            grown(each, len(world.users))
            for each in (self.share, self.baseline, self.sided, self._totals)
        )

    def drain(self) -> Events:
        """The events since the last call."""
        events = self._events(self.steps)
        self.steps = []
        self._step, self._batch = int(events.step[-1]) + 1, int(events.batch[-1]) + 1
        counts = self._counts(events)
        totals = self._totals[events.user] + running_sums(events.user, counts)
        self._totals[events.user] = totals  # each user's last row is written last
        red, blue = (self.sided[events.user] - (totals - counts)[:, 6:]).T  # before each event
        left = events.of_other_camp(red, blue)
        running = self._running(events.user, totals, events.mse_test)
        return events._replace(opposite_left=left, **running)

    def status(self, lists: Lists, recommender: str) -> Status:
        """One user's list, with their figures as of the last `drain`."""
        columns = self._columns(lists, [lists]) | {"recommender": np.array([recommender], object)}
        columns |= self._running(lists.users, self._totals[lists.users], columns["mse_test"])
        return Status.of(columns, 0, self.world)

    def continue_from(self, events: Events) -> None:
        """Go on as if exactly these events had happened."""
        self._totals[:] = 0
        np.add.at(self._totals, events.user, self._counts(events))
        self.share[events.user] = events.opposite_share
        self.baseline[events.user] = self.world.scale.inward(events.opposite_baseline)
        self._step, self._batch = int(events.step[-1]) + 1, int(events.batch[-1]) + 1

    def _events(self, steps: list[Step]) -> Events:
        kinds, actors, runs, names, times, before, later, items, ratings = zip(*steps, strict=True)
        step = np.arange(len(steps)).repeat([len(each) for each in items])
        item, rating = np.concatenate(items), np.concatenate(ratings)
        kind = np.array(kinds, float)[step]
        answer = np.where(item < 0, SKIP, np.where(np.isnan(rating), PASS, RATE))
        lists = Lists.join(list(before))
        columns = self._columns(lists, later)
        return Events(
            step=self._step + np.arange(len(step)),
            run=np.array(runs)[step],
            batch=self._batch + step,
            time=(np.array(times) * 1e6).astype(np.int64)[step],
            event=np.where(np.isnan(kind), answer, kind).astype(np.int8),
            actor=np.array(actors, np.int8)[step],
            recommender=np.array(names, object)[step],
            item=item,
            rating=self.world.scale.outward(rating),
            ovhr_u=rating,  # until the running figures are known
            ovhr_tk=rating,
            opposite_left=rating,
            ideal_dcg=self._ideal_dcg(lists.best),
            shown_common=self.world.common_of(columns["shown"]),
            placing=lists.note == PROBING,
            condition=np.full(len(step), None),
            **columns,
        )

    def _ideal_dcg(self, best: Floats) -> Floats:
        """The gain is a true rating less the scale's minimum, both as the file will hold them."""
        scale = self.world.scale
        return dcg(np.maximum(scale.outward(np.sort(best)[:, ::-1]) - scale.low, 0))

    def _columns(self, lists: Lists, later: Sequence[Lists]) -> dict[str, Any]:
        """Those that tell of the list shown, and of the user after it."""
        world, scale, users, shown = self.world, self.world.scale, lists.users, lists.shown()
        blank = np.where(shown >= 0, 0, np.nan)
        after = zip(
            *((a.rated, a.train_error, a.test_error, a.opinion, a.left) for a in later), strict=True
        )
        rated, train_error, test_error, opinion, left = map(np.concatenate, after)
        unrated = world.truth.counts[users] - rated
        return {
            "user": users,
            "camp": lists.camp,
            "discovery": lists.discovery,
            "shown": shown,
            "shown_camp": world.camps_of(shown),
            "shown_predicted": scale.outward(lists.predicted.clip(LOW, HIGH)) + blank,
            "shown_phi": lists.phi + blank,
            "shown_truth": scale.outward(lists.truth) + blank,
            "note": lists.note,
            "mse_train": ratio(train_error, rated) * scale.unit**2,
            "mse_test": ratio(test_error, unrated) * scale.unit**2,
            "opposite_share": self.share[users],
            "opposite_baseline": scale.outward(self.baseline[users]),
            "opinion": opinion,
            "pool": left,
        }

    def _counts(self, events: Events) -> Floats:
        """What each event adds to a user's totals.

        First above and below the line of OVHR_u, OVHR_tk and running error; then the red and the
        blue items that it takes from their pool.
        """
        judged = events.picked() & ~np.isnan(events.shown_predicted)
        miss = np.where(judged, events.shown_predicted - events.rating[:, None], 0)
        camps = self.world.camps
        used = events.used() * (camps.items[events.shown] if camps else 0)
        terms = (*events.ovhr_terms(), miss**2, judged, used == RED, used == BLUE)
        counts: Floats = (np.array(terms, float) @ np.ones(judged.shape[1])).T
        return counts

    def _running(self, users: Ints, totals: Floats, mse_test: Floats) -> dict[str, Any]:
        """A newcomer has no hidden ratings, so their test error is that of what they rated."""
        ovhr_u, ovhr_tk, running_error = ratio(totals[:, 0:6:2], totals[:, 1:6:2]).T
        mse_test = np.where(users >= self._n_crowd, running_error, mse_test)
        return {"ovhr_u": ovhr_u, "ovhr_tk": ovhr_tk, "mse_test": mse_test}
