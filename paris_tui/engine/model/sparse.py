"""Sparse ratings that grow one at a time."""

from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, grown, ranges

PADDING = -1


class FlatRows(NamedTuple):
    """Some rows laid end to end."""

    owner: Ints  # which of the rows asked for
    others: Ints
    values: Floats


class SparseRows:
    """For each user their items and ratings, or for each item its users and ratings.

    A row is one stretch of a shared store, with room to grow. A full row moves to the end.
    """

    def __init__(self, rows: Ints, others: Ints, values: Floats, n_rows: int) -> None:
        self.counts: Ints = np.bincount(rows, minlength=n_rows)
        self._room = self.counts + self.counts // 8 + 4
        self._starts = 1 + np.cumsum(self._room) - self._room  # place 0 is the padding
        self._end = 1 + int(self._room.sum())
        size = self._end + self._end // 4 + 4096
        self._others, self._values = np.empty(size, np.intp), np.empty(size)
        self._others[0], self._values[0] = PADDING, 0
        places = ranges(self._starts, self.counts)
        order = np.sort(rows.astype(np.int64) << 32 | np.arange(len(rows))) & 0xFFFFFFFF
        self._others[places], self._values[places] = others[order], values[order]

    @property
    def storage(self) -> tuple[Ints, Floats]:
        """The large arrays. An entry, once written, is never changed."""
        return self._others, self._values

    def add_rows(self, count: int) -> None:
        """Empty ones, with no room until their first entry."""
        self.counts, self._room, self._starts = (
            grown(each, len(each) + count) for each in (self.counts, self._room, self._starts)
        )

    def row(self, row: int) -> tuple[Ints, Floats]:
        start = self._starts.item(row)
        stop = start + self.counts.item(row)
        return self._others[start:stop], self._values[start:stop]

    def flat(self, rows: Ints) -> FlatRows:
        if len(rows) == 1:
            others, values = self.row(rows.item())
            return FlatRows(np.zeros(len(others), np.intp), others, values)
        counts = self.counts[rows]
        places = ranges(self._starts[rows], counts)
        return FlatRows(
            np.arange(len(rows)).repeat(counts), self._others[places], self._values[places]
        )

    def padded(self, rows: Ints) -> tuple[Ints, Floats]:
        """A line for each row. Short ones are filled with PADDING and 0."""
        if len(rows) == 1:
            others, values = self.row(rows.item())
            return others[None], values[None]
        counts = self.counts[rows][:, None]
        steps = np.arange(counts.max())
        places = self._starts[rows][:, None] + steps
        places *= steps < counts
        return self._others.take(places), self._values.take(places)

    def add(self, rows: Ints, others: Ints, values: Floats) -> None:
        for row, other, value in zip(rows.tolist(), others.tolist(), values.tolist(), strict=True):
            count = self.counts.item(row)
            if count == self._room.item(row):
                self._move(row)
            place = self._starts.item(row) + count
            self._others[place], self._values[place] = other, value
            self.counts[row] = count + 1

    def _move(self, row: int) -> None:
        others, values = self.row(row)
        start, room = self._end, len(others) * 3 // 2 + 32
        self._end += room
        if self._end > len(self._others):
            spare = self._end // 2 + room
            self._others = np.concatenate([self._others, np.empty(spare, np.intp)])
            self._values = np.concatenate([self._values, np.empty(spare)])
        self._starts[row], self._room[row] = start, room
        self._others[start : start + len(others)] = others
        self._values[start : start + len(others)] = values
