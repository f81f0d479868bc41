"""Draws up users' lists, and measures the model's errors on the way. It changes no state."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paris_tui.engine.arrays import Floats, Ints, blocks, offsets, sums
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.people.newcomer import MOST_PROBES, PROBING
from paris_tui.engine.recommenders.base import Offer, top
from paris_tui.engine.run.state import State
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.engine.truth import Record
from paris_tui.engine.world import World


class Lists(NamedTuple):
    """A row for each user, on 1..10. Only the first `left` places of a list are real."""

    users: Ints
    items: Ints
    predicted: Floats
    phi: Floats
    truth: Floats
    discovery: Floats
    camp: Ints
    opinion: Floats
    left: Ints
    rated: Ints
    train_error: Floats  # sums of squares
    test_error: Floats
    note: NDArray[Any]

    def take(self, rows: Any) -> "Lists":
        return Lists(*(column[rows] for column in self))

    @classmethod
    def join(cls, parts: list["Lists"]) -> "Lists":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def shown(self) -> Ints:
        """The items, with −1 past the end of a short list."""
        k = self.items.shape[1]
        if min(self.left.tolist()) >= k:
            return self.items
        return np.where(np.arange(k) < self.left[:, None], self.items, -1)


class Lister:
    def __init__(self, world: World, k: int, drifting: bool, telling: Floats | None) -> None:
        self.world, self.k = world, k
        self._drifting = drifting
        self._telling = telling  # for a newcomer: how well each item tells the camps apart
        self._last: tuple[Ints, Record] | None = None

    def lists(self, state: State, users: Ints, discovery: Floats) -> Lists:
        """Algorithm 1, lines 5 to 7, a block of users at a time to bound the memory."""
        groups = self._groups(users)
        if not groups:
            return self._block(state, users, discovery)
        parts = [self._block(state, users[group], discovery[group]) for group in groups]
        return Lists.join(parts).take(np.concatenate(groups).argsort())

    def opposite_pool(self, state: State, users: Ints) -> tuple[Floats, Floats]:
        """The share of each user's pool that is opposite, and the mean true rating of that part."""
        share, baseline = np.full((2, len(users)), np.nan)
        if self.world.camps is None:
            return share, baseline
        for group in self._groups(users) or [np.arange(len(users))]:
            some = users if len(users) == 1 else users[group]
            record = self._record(state, some)
            opposite = self.world.camps.items[record.items] * state.camps[some][:, None] < 0
            for rows in filter(None, (state.known.by_user, state.skipped)):
                opposite.put(self._places(rows, some, record)[0], False)
            if record.padding is not None:
                opposite[record.padding] = False
            count = opposite.sum(1)
            with np.errstate(invalid="ignore"):
                share[group] = count / state.left[some]
                baseline[group] = np.vecdot(opposite, record.ratings) / count
        return np.where(state.camps[users] == 0, np.nan, share), baseline

    def _groups(self, users: Ints) -> list[Ints]:
        """Places in `users`; none if one block holds them all."""
        groups = [] if len(users) == 1 else list(blocks(self.world.truth.counts[users]))
        return groups if len(groups) > 1 else []

    def _record(self, state: State, users: Ints) -> Record:
        if self._last is None or self._last[0] is not users:  # the same users take many steps
            self._last = users, self.world.truth.rows(users)
        record, camps = self._last[1], self.world.camps
        if not self._drifting or camps is None:
            return record
        moved = (state.opinions[users] - camps.users[users])[:, None]
        ratings = record.ratings + moved * camps.lean[record.items]
        return record._replace(ratings=ratings.clip(LOW, HIGH, out=ratings))

    def _places(self, rows: SparseRows, users: Ints, record: Record) -> tuple[Ints, Ints, Floats]:
        """These users' entries: their places in the flattened record, owners and values."""
        owner, items, values = rows.flat(users)
        if len(users) == 1:
            return self.world.truth.columns(users, items), owner, values
        columns = self.world.truth.columns(users[owner], items)
        return columns + owner * record.ratings.shape[1], owner, values

    def _block(self, state: State, users: Ints, discovery: Floats) -> Lists:
        known, record = state.known, self._record(state, users)
        items, truth, padding = record
        predicted = state.recommender.predict(users, items, discovery)
        rated, owner, given = self._places(known.by_user, users, record)

        errors = np.minimum(np.maximum(predicted, LOW), HIGH)
        train_errors = errors.take(rated) - given
        errors -= truth
        errors.put(rated, 0)

        predicted.put(rated, -np.inf)
        if state.skipped:
            predicted.put(self._places(state.skipped, users, record)[0], -np.inf)
        if padding is not None:
            errors[padding], predicted[padding] = 0, -np.inf

        offer = Offer(users, items, predicted, discovery, self.k, {})
        columns = self._probes(state, offer)
        if columns is None:
            columns = state.recommender.rank(offer)
        places = columns if len(users) == 1 else columns + offsets(*predicted.shape)
        listed = items.take(columns if len(items) == 1 else places)
        notes = np.empty(len(users), object)
        for row, note in offer.notes.items():
            notes[row] = note
        return Lists(
            users,
            listed,
            predicted.take(places),
            known.phi[listed],
            truth.take(columns if len(truth) == 1 else places),
            discovery,
            state.camps[users],
            state.opinions[users],
            state.left[users],
            known.by_user.counts[users],
            sums(owner, train_errors * train_errors, len(users)),
            np.vecdot(errors, errors),
            notes,
        )

    def _probes(self, state: State, offer: Offer) -> Ints | None:
        """A newcomer's first lists, until their side is clear."""
        if self._telling is None:
            return None
        user = offer.users[0]
        if state.camps[user] or state.known.by_user.counts[user] >= MOST_PROBES:
            return None
        offer.notes.update(dict.fromkeys(range(len(offer.users)), PROBING))
        return top(np.where(offer.predicted > -np.inf, self._telling, -np.inf), self.k)
