"""Draws up users' lists, and measures the model's errors on the way. It changes no state."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from paris_tui.camps import BLUE, RED, is_opposite
from paris_tui.engine.arrays import Bools, Floats, Ints, along, blocks, generator, sums
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.people.placement import PROBING, Placement
from paris_tui.engine.recommenders.base import Offer
from paris_tui.engine.run.state import State
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.engine.truth import TrueRows
from paris_tui.engine.world import World


class Lists(NamedTuple):
    """A row for each user, on 1..10. Only the first `left` places of a list are real."""

    users: Ints
    items: Ints
    predicted: Floats
    phi: Floats
    truth: Floats
    best: Floats  # the k highest true ratings on offer, in no order; 0 where there are fewer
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
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    def shown(self) -> Ints:
        """The items, with −1 past the end of a short list."""
        k = self.items.shape[1]
        if min(self.left.tolist()) >= k:
            return self.items
        return np.where(np.arange(k) < self.left[:, None], self.items, -1)


class Pool(NamedTuple):
    """What is on offer to each user."""

    size: Ints
    sided: Ints  # two columns: how many items are red, and how many blue
    opposite_share: Floats
    baseline: Floats  # the mean true rating of its opposite items


Block = TypeVar("Block", Lists, Pool)


class Lister:
    def __init__(
        self, world: World, k: int, seed: int, drifting: bool, offered: Bools | None
    ) -> None:
        self.world, self.k, self._seed = world, k, seed
        self.placement: Placement | None = None  # once there are newcomers to place
        self._n_crowd, self._drifting = len(world.users), drifting
        self._withheld = None if offered is None else ~offered
        self._last: tuple[Ints, TrueRows] | None = None

    def lists(self, state: State, users: Ints, discovery: Floats) -> Lists:
        """Algorithm 1, lines 5 to 7, a block of users at a time to bound the memory."""
        return self._in_blocks(self._lists, state, users, discovery)

    def pool(self, state: State, users: Ints) -> Pool:
        return self._in_blocks(self._pool, state, users)

    def on_offer(self, state: State, users: Ints) -> tuple[TrueRows, Bools]:
        """For one block of users: their true rows, and the places in them that can be listed."""
        true_rows = self._true_rows(state, users)
        offered = np.ones((len(users), true_rows.items.shape[1]), bool)
        offered.put(self._places(state.known.by_user, users, true_rows)[0], False)
        self._withhold(state, users, true_rows, offered, False)
        return true_rows, offered

    def _in_blocks(
        self, work: Callable[..., Block], state: State, users: Ints, *more: Any
    ) -> Block:
        """Newcomers have no truth, so they never share a block with the crowd."""
        if len(users) == 1:
            return work(state, users, *more)
        new, counts = users >= self._n_crowd, self.world.truth.counts[users]
        kinds = np.flatnonzero(~new), np.flatnonzero(new)
        groups = [kind[block] for kind in kinds for block in blocks(counts[kind])]
        if len(groups) == 1:
            return work(state, users, *more)
        done = [work(state, users[group], *(each[group] for each in more)) for group in groups]
        order = np.concatenate(groups).argsort()
        return type(done[0])(*(np.concatenate(column)[order] for column in zip(*done, strict=True)))

    def _pool(self, state: State, users: Ints) -> Pool:
        camps = self.world.camps
        if camps is None:
            none = np.zeros((len(users), 2), np.intp)
            return Pool(state.left[users], none, *np.full((2, len(users)), np.nan))
        (true_rows, offered), sides = self.on_offer(state, users), state.camps[users]
        items = camps.items[true_rows.items] * offered
        opposite = is_opposite(items, sides[:, None])
        red, blue, size = (each.sum(1, np.int32) for each in (items == RED, items == BLUE, offered))
        sided, count = (
            np.column_stack([red, blue]),
            np.where(sides == RED, blue, red * (sides != 0)),
        )
        with np.errstate(invalid="ignore"):
            share = np.where(sides == 0, np.nan, count / size)
            return Pool(size, sided, share, np.vecdot(opposite, true_rows.ratings) / count)

    def _true_rows(self, state: State, users: Ints) -> TrueRows:
        if self._last is None or self._last[0] is not users:  # the same users take many steps
            self._last = users, self.world.truth.rows(users)
        true_rows, camps = self._last[1], self.world.camps
        if not self._drifting or camps is None:
            return true_rows
        moved = (state.opinions[users] - camps.users[users])[:, None]
        ratings = true_rows.ratings + moved * camps.lean[true_rows.items]
        return true_rows._replace(ratings=ratings.clip(LOW, HIGH, out=ratings))

    def _places(
        self, rows: SparseRows, users: Ints, true_rows: TrueRows
    ) -> tuple[Ints, Ints, Floats]:
        """These users' entries: their places in the flattened true rows, owners and values."""
        owner, items, values = rows.flat(users)
        if len(users) == 1:
            return true_rows.items[0].searchsorted(items), owner, values
        columns = self.world.truth.columns(users[owner], items)
        return columns + owner * true_rows.ratings.shape[1], owner, values

    def _withhold(
        self, state: State, users: Ints, true_rows: TrueRows, table: Floats | Bools, mark: float
    ) -> None:
        """Mark whatever is unrated, and yet not on offer."""
        if state.passed:
            table.put(self._places(state.passed, users, true_rows)[0], mark)
        if true_rows.padding is not None:
            table[true_rows.padding] = mark
        if self._withheld is not None:
            np.copyto(table, mark, where=self._withheld[true_rows.items])

    def _lists(self, state: State, users: Ints, discovery: Floats) -> Lists:
        known, true_rows = state.known, self._true_rows(state, users)
        items, truth, padding = true_rows
        predicted = state.recommender.predict(users, items, discovery)
        rated, owner, given = self._places(known.by_user, users, true_rows)

        errors = predicted.clip(LOW, HIGH)
        train_errors = errors.take(rated) - given
        errors -= truth
        errors.put(rated, 0)
        if padding is not None:
            errors[padding] = 0
        test_error = np.vecdot(errors, errors)

        gains = errors  # its memory is in the cache
        gains[:] = truth
        for table, mark in ((predicted, -np.inf), (gains, 0)):
            table.put(rated, mark)
            self._withhold(state, users, true_rows, table, mark)
        offer = Offer(users, items, predicted, discovery, self.k, {})
        columns = self._rank(state, offer)
        listed = along(items, columns)
        notes = np.empty(len(users), object)
        for row, note in offer.notes.items():
            notes[row] = note
        lists = Lists(
            users,
            listed,
            along(predicted, columns),
            known.phi[listed],
            along(truth, columns),
            _highest(gains, self.k),
            discovery,
            state.camps[users],
            state.opinions[users],
            state.left[users],
            known.by_user.counts[users],
            sums(owner, train_errors * train_errors, len(users)),
            test_error,
            notes,
        )
        if not state.recommender.predicts_ratings:
            for column in (lists.predicted, lists.train_error, lists.test_error):
                column[:] = np.nan
        return lists

    def _rank(self, state: State, offer: Offer) -> Ints:
        """The recommender's lists. But a newcomer gets probes until their side is clear."""
        placement, users = self.placement, offer.users
        if placement is None or users[0] < self._n_crowd:
            return state.recommender.rank(offer)
        on_offer = offer.predicted > -np.inf
        probing = placement.probes.are_due(
            state.camps[users], state.known.by_user.counts[users], on_offer
        )
        columns = np.empty((len(users), self.k), np.intp)
        if not probing.all():
            columns[:] = state.recommender.rank(offer)
        for row in np.flatnonzero(probing):
            rng = generator(self._seed, "probes", users[row], state.left[users[row]])
            columns[row] = placement.probes.list_for(on_offer[row], self.k, rng)
        offer.note(probing, PROBING)
        return columns


def _highest(values: Floats, k: int) -> Floats:
    """Each row's k highest, in no order. This uses `values` up."""
    if values.shape[1] < k:
        return np.pad(values, ((0, 0), (0, k - values.shape[1])))
    values.partition(-k)
    return values[:, -k:].copy()
