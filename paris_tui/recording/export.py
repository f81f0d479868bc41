"""Sessions as one CSV table that a spreadsheet opens safely: a row for each event."""

import codecs
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from paris_tui.engine.events import ACTORS, KINDS, Events
from paris_tui.engine.progress import Watcher
from paris_tui.recording.finding import find_files
from paris_tui.recording.reader import Session
from paris_tui.text import as_text

SLICE_BYTES = 8 << 20
THREADS = 4
_NUMBERS = (
    *("ovhr_u", "ovhr_tk", "mse_train", "mse_test", "opposite_share", "opposite_baseline"),
    *("opinion", "pool", "opposite_left", "ideal_dcg", "batch"),
)


def find_sessions(paths: Sequence[Path]) -> dict[str, Session]:
    return {name: Session(file) for name, file in find_files(paths, as_text).items()}


def export(sessions: dict[str, Session], file: IO[bytes], progress: Watcher) -> int:
    """Returns the number of rows."""
    places = max(session.header.settings.top_k for session in sessions.values())
    total = sum(session.size for session in sessions.values())
    tables = (t for name, each in sessions.items() for t in _Sheet(name, each, places).tables())
    file.write(codecs.BOM_UTF8)  # without it, Excel reads UTF-8 as the local code page
    done = 0
    for rows, text in _encoded(tables):
        file.write(text)
        done += rows
        progress(done, total)
    return done


def _encoded(tables: Iterator[Any]) -> Iterator[tuple[int, Any]]:
    """In order, a few at a time: writing numbers as text is most of the work."""

    def encode(table: Any, first: bool) -> tuple[int, Any]:
        sink = pa.BufferOutputStream()
        csv.write_csv(table, sink, csv.WriteOptions(include_header=first))
        return table.num_rows, sink.getvalue()

    ahead: deque[Future[tuple[int, Any]]] = deque()
    with ThreadPoolExecutor(THREADS) as threads:
        for number, table in enumerate(tables):
            ahead.append(threads.submit(encode, table, number == 0))
            if len(ahead) > THREADS:
                yield ahead.popleft().result()
        yield from (each.result() for each in ahead)


class _Sheet:
    """One session's rows. Every place in a list has columns of its own, so numbers stay numbers."""

    def __init__(self, name: str, session: Session, places: int) -> None:
        self._session, self._places, header = session, places, session.header
        self._constants = {"session": name, "world": as_text(header.world)}
        texts = {
            "user": header.users,
            "user_name": header.user_names,
            "item": header.items,
            "title": header.titles,
            "event": KINDS,
            "actor": ACTORS,
        }
        self._texts = {n: pa.array(map(as_text, each), pa.string()) for n, each in texts.items()}
        longest = max(len(text) for each in texts.values() for text in each)
        self._rows = max(1, SLICE_BYTES // (300 + (places + 2) * (60 + longest)))
        self._began: int | None = None

    def tables(self) -> Iterator[Any]:
        for events in self._session.batches():
            for start in range(0, events.size, self._rows):
                yield pa.table(dict(self._columns(events.take(slice(start, start + self._rows)))))

    def _columns(self, events: Events) -> Iterator[tuple[str, Any]]:
        if self._began is None:
            self._began = events.time.item(0)
        for name, text in self._constants.items():
            yield name, pa.repeat(text, events.size)
        yield from (("step", events.step), ("run", events.run))
        # Excel takes a time for one only if it has no zone and no fraction.
        yield "time", pa.array(events.time // 10**6, pa.timestamp("s"))
        yield "seconds", (events.time - self._began) // 1000 / 1000
        yield "event", self._named("event", events.event)
        yield "actor", self._named("actor", events.actor)
        yield "user", self._named("user", events.user)
        yield "user_name", self._named("user_name", events.user)
        yield "condition", _texts(events.condition)
        yield "camp", events.camp
        yield "recommender", _texts(events.recommender)
        yield "discovery", events.discovery
        yield "item", self._named("item", events.item)
        yield "title", self._named("title", events.item)
        item_camp = (events.shown_camp * (events.shown == events.item[:, None])).sum(1)
        yield "item_camp", pa.array(item_camp, mask=events.item < 0)
        yield "rating", _numbers(events.rating)
        yield "opposite_shown", pa.array(events.opposite().sum(1), mask=events.camp == 0)
        yield from ((name, _numbers(getattr(events, name))) for name in _NUMBERS)
        yield "placing", events.placing
        yield "note", _texts(events.note)
        for place in range(self._places):
            yield from self._place(events, place)

    def _place(self, events: Events, place: int) -> Iterator[tuple[str, Any]]:
        name, last = f"shown_{place + 1}", events.shown.shape[1] - 1
        items = events.shown[:, place] if place <= last else np.full(events.size, -1)
        yield name, self._named("item", items)
        yield f"{name}_title", self._named("title", items)
        for part in ("camp", "predicted", "phi", "truth", "common"):
            values = getattr(events, f"shown_{part}")[:, min(place, last)]
            yield f"{name}_{part}", pa.array(values, mask=(items < 0) | np.isnan(values))

    def _named(self, kind: str, numbers: Any) -> Any:
        return self._texts[kind].take(pa.array(numbers, mask=numbers < 0))


def _numbers(values: Any) -> Any:
    return pa.array(values, mask=np.isnan(values))


def _texts(values: Any) -> Any:
    column = pa.array(values, pa.string()).dictionary_encode()
    return pa.array(map(as_text, column.dictionary.to_pylist()), pa.string()).take(column.indices)
