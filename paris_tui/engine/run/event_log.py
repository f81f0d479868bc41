"""Turns steps into events, many at a time, and keeps each user's running metrics."""

import time
from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.events import Events
from paris_tui.engine.run.lists import Lists
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.engine.world import World


class Entry(NamedTuple):
    """One step of some users."""

    kind: Ints
    actor: int
    run: int
    recommender: str
    time: float
    shown: Lists
    after: Lists
    items: Ints
    ratings: Floats

    @classmethod
    def of(cls, kind: int, actor: int, run: int, recommender: str, lists: Lists) -> "Entry":
        """A step that rates nothing and brings a new list."""
        kinds, items, ratings = (np.full(len(lists.users), each) for each in (kind, -1, np.nan))
        return cls(kinds, actor, run, recommender, time.time(), lists, lists, items, ratings)


class EventLog:
    def __init__(self, world: World, newcomer: int | None) -> None:
        self.world, self._newcomer = world, newcomer
        self.entries: list[Entry] = []
        self.share, self.baseline = np.full((2, len(world.users)), np.nan)
        self._totals = np.zeros((len(world.users), 6))
        self._step = self._batch = 0

    def drain(self) -> Events:
        """The events since the last call."""
        events = self._events(self.entries)
        self.entries = []
        self._step, self._batch = int(events.step[-1]) + 1, int(events.batch[-1]) + 1
        return self._with_metrics(events, keep=True)

    def peek(self, entry: Entry) -> Events:
        """The events that an entry would make."""
        return self._with_metrics(self._events([entry]), keep=False)

    def continue_from(self, events: Events) -> None:
        """Go on as if exactly these events had happened."""
        self._totals[:] = 0
        np.add.at(self._totals, events.user, self._counts(events))
        self.share[events.user] = events.opposite_share
        self.baseline[events.user] = self.world.scale.inward(events.opposite_baseline)
        self._step, self._batch = int(events.step[-1]) + 1, int(events.batch[-1]) + 1

    def _events(self, entries: list[Entry]) -> Events:
        world, scale = self.world, self.world.scale
        kinds, actors, runs, names, times, before, later, items, ratings = zip(
            *entries, strict=True
        )
        lists, after = Lists.join(list(before)), Lists.join(list(later))
        entry = np.arange(len(entries)).repeat([len(each) for each in kinds])
        users, shown = lists.users, lists.shown()
        real = shown >= 0
        blank = np.where(real, 0, np.nan)
        camps = world.camps.items[shown] * real if world.camps else np.zeros(shown.shape, np.int8)
        unrated = world.truth.counts[users] - after.rated
        return Events(
            step=self._step + np.arange(len(users)),
            run=np.array(runs)[entry],
            time=(np.array(times) * 1e6).astype(np.int64)[entry],
            event=np.concatenate(kinds).astype(np.int8),
            actor=np.array(actors, np.int8)[entry],
            user=users,
            camp=lists.camp,
            recommender=np.array(names, object)[entry],
            discovery=lists.discovery,
            shown=shown,
            shown_camp=camps,
            shown_predicted=scale.outward(lists.predicted.clip(LOW, HIGH)) + blank,
            shown_phi=lists.phi + blank,
            shown_truth=scale.outward(lists.truth) + blank,
            item=np.concatenate(items),
            rating=scale.outward(np.concatenate(ratings)),
            ovhr_u=blank,
            ovhr_tk=blank,
            mse_train=ratio(after.train_error, after.rated) * scale.unit**2,
            mse_test=ratio(after.test_error, unrated) * scale.unit**2,
            opposite_share=self.share[users],
            opposite_baseline=scale.outward(self.baseline[users]),
            batch=self._batch + entry,
            opinion=after.opinion,
            pool=after.left,
            note=lists.note,
        )

    def _counts(self, events: Events) -> Floats:
        """What each event adds above and below the line of OVHR_u, OVHR_tk and running error."""
        sided = (events.answered() & (events.camp != 0))[:, None]
        picked, opposite = events.picked(), events.opposite()
        miss = np.where(picked, events.shown_predicted - events.rating[:, None], 0)
        picks, shown = picked & sided, (events.shown >= 0) & sided
        parts = picks & opposite, picks, shown & opposite, shown, miss**2, picked
        return np.column_stack([part @ np.ones(part.shape[1]) for part in parts])

    def _with_metrics(self, events: Events, keep: bool) -> Events:
        counts = self._counts(events)
        totals = self._totals[events.user] + running_sums(events.user, counts)
        if keep:
            self._totals[events.user] = totals  # each user's last row is written last
        ovhr_u, ovhr_tk, running_error = ratio(totals[:, 0::2], totals[:, 1::2]).T
        mse_test = np.where(events.user == self._newcomer, running_error, events.mse_test)
        return events._replace(ovhr_u=ovhr_u, ovhr_tk=ovhr_tk, mse_test=mse_test)


def ratio(top: Floats | Ints, bottom: Floats | Ints) -> Floats:
    """NaN where the bottom is 0."""
    return top / np.where(bottom == 0, np.nan, bottom)


def running_sums(groups: Ints, values: Floats) -> Floats:
    """For each row, the sum of its group's rows up to and including it."""
    order = np.argsort(groups, kind="stable")
    ordered, sums = groups[order], values[order].cumsum(0)
    first = ordered.searchsorted(ordered)
    running = np.empty_like(sums)
    running[order] = sums - (sums[first] - values[order[first]])
    return running
