"""Reads a session file, which may be damaged or come from a stranger."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from paris_tui.engine.events import PASS, RATE, Events
from paris_tui.engine.measures.summary import Summariser
from paris_tui.errors import ParisError, is_out_of_memory
from paris_tui.recording import format1
from paris_tui.recording.header import FORMAT_VERSION, KEY, Header, NewerFormat
from paris_tui.recording.table import SCHEMA, TEXT, Codec
from paris_tui.shell import expanded

MAGIC = b"PAR1"
# A session unpacks to about 3 times its size, and Snappy cannot reach 50. Padding short lists
# to top_k can add a good deal more.
MOST_EXPANSION, MOST_PADDED, ALWAYS_FINE = 50, 500, 32 << 20
MOST_LOADED = 8 << 30
LAST_MICROSECOND = 253_402_300_800 * 10**6  # of the year 9999


class Session:
    """Opening one reads only its footer. Its events number users and items as `header` does."""

    def __init__(self, path: Path) -> None:
        self.path = path = expanded(path)
        with self._open() as file:
            footer = pq.ParquetFile(file)
            self.header = self._header(footer.metadata.metadata or {})
            self._added = format1.LACKING if self.header.format_version == 1 else ()
            self._check_columns(footer.schema_arrow)
            groups = [footer.metadata.row_group(n) for n in range(footer.num_row_groups)]
            self.size: int = sum(group.num_rows for group in groups)  # in events
            chunks = [group.column(n) for group in groups for n in range(group.num_columns)]
            unpacked = sum(max(c.total_uncompressed_size, 8 * c.num_values) for c in chunks)
            self._bytes = 8 * self.size * (len(SCHEMA) + 6 * self.header.settings.top_k)
            needed = max(unpacked / MOST_EXPANSION, self._bytes / MOST_PADDED)
            if max(unpacked, self._bytes) > ALWAYS_FINE and file.size() < needed:
                raise ParisError(f"{path} unpacks to far more than a session of its size could.")
            if not self.size:
                raise ValueError("it holds no events")

    def batches(self) -> Iterator[Events]:
        """The events in order, in bounded memory."""
        codec, k, step = Codec(self.header), self.header.settings.top_k, 0
        with self._open() as file:
            text, names = (
                [n for n in each if n not in self._added] for each in (TEXT, SCHEMA.names)
            )
            parquet = pq.ParquetFile(file, read_dictionary=text, page_checksum_verification=True)
            for group in range(parquet.num_row_groups):
                for batch in parquet.read_row_group(group, names).to_batches():
                    events = codec.events(format1.upgraded_rows(batch) if self._added else batch, k)
                    self._check_values(events, step)
                    step += events.size
                    yield events
            if step != self.size:
                raise ValueError("rows are missing")

    def events(self) -> Events:
        if self._bytes > MOST_LOADED:
            raise ParisError(
                f"{self.path} is too long to hold in memory; `paris replay --json` summarises it."
            )
        whole = None
        for part in self.batches():  # filled in place, since joining would hold it all twice
            whole = whole or Events(*(np.empty((self.size, *c.shape[1:]), c.dtype) for c in part))
            for column, values in zip(whole, part, strict=True):
                column[part.step[0] : part.step[-1] + 1] = values
        assert whole is not None
        return whole

    def summary(self, loaded: Events | None = None) -> dict[str, Any]:
        """Give all the events, if they are `loaded` already, to spare reading them again."""
        header = self.header
        summariser = Summariser(len(header.users), header.n_items, header.scale)
        for events in [loaded] if loaded else self.batches():
            summariser.add(events)
        figures = summariser.summary(
            header.settings, header.world, header.fill, header.kind == "autoplay"
        )
        return {**figures, "complete": header.complete, "session": str(self.path)}

    @contextmanager
    def _open(self) -> Iterator[Any]:
        """As a local file: given a name, pyarrow would also follow an address."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise ParisError(f"{self.path} is not a file; name a session's .parquet file.")
            file = pa.OSFile(os.fsencode(self.path))
        except FileNotFoundError:
            raise ParisError(f"There is no session file {self.path}.") from None
        except OSError as error:
            raise ParisError(f"Cannot read {self.path}: {error.strerror or error}.") from error
        with file:
            if file.size() < len(MAGIC) or file.read_at(4, 0) != MAGIC:
                what = "is not a Parquet file" if file.size() else "is empty"
                raise ParisError(f"{self.path} {what}, so it is not a session.")
            if file.size() < 12 or file.read_at(4, file.size() - 4) != MAGIC:
                raise ParisError(f"{self.path} is truncated: its end is missing. Copy it again.")
            try:
                yield file
            except (pa.ArrowException, OSError, ValueError, IndexError) as error:
                if is_out_of_memory(error):  # the file is not at fault
                    raise MemoryError from error
                raise ParisError(f"{self.path} is damaged: {str(error).strip(' .')}.") from error

    def _header(self, metadata: dict[bytes, bytes]) -> Header:
        if KEY.encode() not in metadata:
            raise ParisError(f"{self.path} is a Parquet file, but not a session saved by paris.")
        try:
            return Header.from_metadata(metadata)
        except NewerFormat as newer:
            raise ParisError(
                f"{self.path} has format_version {newer}, newer than the {FORMAT_VERSION} that "
                "this release reads; upgrade paris-tui."
            ) from None
        except MemoryError:
            raise
        except Exception as error:  # JSON of the wrong shape can fail in many ways
            raise ValueError(f"its metadata cannot be read ({error})") from error

    def _check_columns(self, schema: Any) -> None:
        names = schema.names
        for field in (each for each in SCHEMA if each.name not in self._added):
            if names.count(field.name) != 1:
                raise ValueError(f"it has no column {field.name!r}")
            if (found := schema.field(field.name).type) != field.type:
                raise ValueError(
                    f"column {field.name!r} has the wrong type, {found}, not {field.type}"
                )

    def _check_values(self, events: Events, step: int) -> None:
        """So that whatever draws or sums these can trust them."""
        scale, real = self.header.scale, events.shown >= 0
        slack = (scale.high - scale.low) * 1e-9
        ratings, errors = (
            (scale.low - slack, scale.high + slack),
            (0, (1.1 * (scale.high - scale.low)) ** 2),
        )
        ranges = {
            **dict.fromkeys(("camp", "shown_camp"), (-1, 1)),
            **dict.fromkeys(
                ("discovery", "shown_phi", "ovhr_u", "ovhr_tk", "opposite_share"), (0, 1)
            ),
            **dict.fromkeys(
                ("rating", "shown_predicted", "shown_truth", "opposite_baseline"), ratings
            ),
            **dict.fromkeys(("mse_train", "mse_test"), errors),
            "opposite_left": (0, self.header.n_items),
            "ideal_dcg": (0, (scale.high - scale.low + slack) * real.shape[1]),
            "time": (0, LAST_MICROSECOND - 1),
            "opinion": (-1e100, 1e100),
        }
        for name, (low, high) in ranges.items():
            values = getattr(events, name)
            if np.fmin.reduce(values, None) < low or np.fmax.reduce(values, None) > high:
                raise ValueError(f"{name} is out of range")
        rated, named = events.event == RATE, (events.shown == events.item[:, None]) & real
        if (
            not np.array_equal(events.step, np.arange(step, min(step + events.size, self.size)))
            or np.isnan(events.discovery).any()
            or (np.isnan(events.shown_phi) & real).any()
            or not np.array_equal(rated, ~np.isnan(events.rating))
            or not np.array_equal(rated | (events.event == PASS), named @ np.ones(real.shape[1]))
        ):
            raise ValueError("its rows contradict each other")
