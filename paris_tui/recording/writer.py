"""Writes a session file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

import pyarrow.parquet as pq

from paris_tui.engine.events import Events
from paris_tui.engine.world import World
from paris_tui.recording.destination import Destination
from paris_tui.recording.header import Kind, Mode
from paris_tui.recording.mentions import Mentions
from paris_tui.recording.table import SCHEMA, TEXT, Codec
from paris_tui.settings import Settings

ROW_GROUP_CELLS = 1 << 18
_REPEATING = ["run", "camp", "discovery", "pool", "opposite_left", "shown_camp.list.element"]


class Recording:
    """A session being written. Events go to the disk a row group at a time."""

    def __init__(self, file: IO[bytes], world: World, codec: Codec) -> None:
        self.complete, self.voting = True, False
        self.mode: Mode = "open"
        self.conditions: Sequence[Mapping[str, Any]] = ()
        self.mentions, self._codec = Mentions(world), codec
        self._waiting: list[Events] = []
        # With no stored Arrow schema, metadata added at the end reaches every reader.
        self.parquet: Any = pq.ParquetWriter(
            file,
            SCHEMA,
            store_schema=False,
            use_dictionary=TEXT + _REPEATING,
            write_statistics=["step", "run", "user"],
            write_page_checksum=True,
        )

    def add(self, events: Events) -> None:
        self.mentions.add(events)
        self._waiting.append(events)
        if sum(each.shown.size for each in self._waiting) >= ROW_GROUP_CELLS:
            self.flush()

    def flush(self) -> None:
        if self._waiting:
            self.parquet.write_table(self._codec.table(Events.join(self._waiting)))
            self._waiting = []


class Writer:
    def __init__(self, world: World, settings: Settings, kind: Kind) -> None:
        self._world, self._kind = world, kind
        self._settings = replace(settings, world=world.address)
        self._codec = Codec(world)

    @contextmanager
    def recording(self, destination: Destination) -> Iterator[Recording]:
        with destination.writing() as file:
            recording = Recording(file, self._world, self._codec)
            with recording.parquet:
                yield recording
                recording.flush()
                header = recording.mentions.header(
                    self._settings, self._kind, recording.complete, recording.conditions
                )
                header = replace(header, voting=recording.voting, mode=recording.mode)
                recording.parquet.add_key_value_metadata(header.to_metadata())
