"""A model's events, in memory."""

from collections import defaultdict

import numpy as np

from paris_tui.engine.events import Events


class EventTable:
    """Columns that double when full, so that adding a row costs the same at any size.

    Rows never change, so another thread may read them.
    """

    def __init__(self, events: Events | None = None) -> None:
        self.size = 0
        self._columns: Events | None = None
        self._rows: defaultdict[int, list[int]] = defaultdict(list)
        if events:
            self.add(events)

    def add(self, events: Events) -> None:
        start, stop = self.size, self.size + events.size
        columns = self._columns or events.take(slice(0))
        if stop > columns.size:
            columns = Events(*(np.resize(c, (2 * stop, *c.shape[1:])) for c in columns))
        for column, added in zip(columns, events, strict=True):
            column[start:stop] = added
        for row, user in enumerate(events.user.tolist(), start):
            self._rows[user].append(row)
        self._columns, self.size = columns, stop

    def since(self, row: int) -> Events:
        """Not for a table that never had a row, and so does not know its columns."""
        size = self.size
        assert self._columns
        return self._columns.take(slice(row, size))

    def of(self, user: int) -> Events:
        assert self._columns
        return self._columns.take(np.array(self._rows[user], np.intp))

    def without(self, user: int) -> "EventTable":
        events = self.since(0)
        return EventTable(events.take(events.user != user))
