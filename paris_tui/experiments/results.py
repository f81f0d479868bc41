"""A sweep's Parquet file, and the journal that holds its runs until they are all done."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from paris_tui.errors import ParisError
from paris_tui.experiments.sweep import Row
from paris_tui.experiments.values import OPTIONS
from paris_tui.recording.destination import Destination, disk_refusals
from paris_tui.shell import expanded

KEY = b"paris_sweep"
Identity = dict[str, str]
_DIFFERENCES = {
    "code": "runs made before paris-tui, numpy or scipy was updated or edited",
    "grid": "a different sweep",
    "ratings": "runs on ratings that have changed since",
    "own": "runs made before your own code, or a library that it uses, was updated or edited",
}
_KINDS = {int: pa.int64(), float: pa.float64(), str: pa.string(), bool: pa.bool_()}
# Stated, so that a column has one type even in a file where it is all null.
_TYPES = {
    **{name: _KINDS[option.kind] for name, option in OPTIONS.items()},
    **dict.fromkeys(("steps_per_user", "users", "stopped_early", "never_started"), pa.int64()),
    **dict.fromkeys(("opposite_users", "users_red", "users_blue"), pa.int64()),
    **dict.fromkeys(("source", "notes", "by_camp", "session", "error"), pa.string()),
    **dict.fromkeys(("complete", "filled"), pa.bool_()),
    "camp_distances": pa.list_(pa.float64()),
}


def runs_table(rows: Sequence[Row]) -> pa.Table:
    names = next(row for row in rows if not row["error"])
    return pa.Table.from_pylist(rows, pa.schema({n: _TYPES.get(n, pa.float64()) for n in names}))


def means_table(rows: Sequence[Row]) -> pa.Table:
    types = {n: pa.list_(pa.float64()) if n.endswith("_ci") else pa.float64() for n in rows[0]}
    labels = {"world": pa.string(), "recommender": pa.string(), "seeds": pa.int64()}
    return pa.Table.from_pylist(rows, pa.schema(types | labels))


class Results:
    def __init__(self, path: Path, force: bool) -> None:
        self.path, self._force = expanded(path), force
        self.journal = self.path.with_name(f"{self.path.name}.unfinished")
        self._stored = self._stored_identity()
        # Only a sweep's file may be replaced unasked, and `earlier` checks that it is this one's.
        self.destination = Destination(path, force or self._stored is not None)

    def earlier(self, identity: Identity) -> list[Row]:
        """The finished runs of this same sweep. Anything else is in the way, unless forced."""
        rows: list[Row] = []
        if self._stored is not None and not self._force:
            _require_same(self.path, self._stored, identity)
            try:
                with pa.OSFile(os.fsencode(self.path)) as file:
                    rows = pq.read_table(file, page_checksum_verification=True).to_pylist()
            except (pa.ArrowException, OSError) as error:
                raise ParisError(f"{self.path} is damaged; add --force to run it again.") from error
        if self.journal.exists():
            with disk_refusals(f"use {self.journal}"), self.journal.open("rb") as lines:
                stored, *finished = [*_records(lines)] or [{}]
            if stored == identity:
                rows += finished
            elif not self._force:
                _require_same(self.journal, stored, identity)
        return [row for row in rows if not row["error"]]

    @contextmanager
    def keeping(self, identity: Identity, rows: Sequence[Row]) -> Iterator[Callable[[Row], None]]:
        """A function that adds a run to the journal, where it survives a kill."""
        # Written afresh, which drops the torn line that a kill can leave.
        with Destination(self.journal, force=True) as journal, journal.writing() as file:
            file.writelines(map(_line, [identity, *rows]))

        def keep(row: Row) -> None:
            with disk_refusals(f"use {self.journal}"), self.journal.open("ab") as file:
                file.write(_line(row))

        start = self.journal.stat().st_size
        try:
            yield keep
        finally:
            if not rows and self.journal.exists() and self.journal.stat().st_size == start:
                self.journal.unlink()

    def finish(self, identity: Identity, rows: Sequence[Row]) -> None:
        table = runs_table(rows).replace_schema_metadata({KEY: json.dumps(identity)})
        with self.destination.writing() as file:
            pq.write_table(table, file, write_page_checksum=True)
        self.journal.unlink(missing_ok=True)

    def _stored_identity(self) -> Identity | None:
        with (
            suppress(pa.ArrowException, OSError, ValueError, KeyError, TypeError),
            pa.OSFile(os.fsencode(self.path)) as file,
        ):
            return dict(json.loads(pq.read_schema(file).metadata[KEY]))
        return None


def _require_same(path: Path, stored: Identity, identity: Identity) -> None:
    for part, difference in _DIFFERENCES.items():
        if stored.get(part) != identity[part]:
            raise ParisError(
                f"{path} already exists, and holds {difference}; choose another --out, "
                "or add --force."
            )


def _line(record: Row) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _records(lines: Any) -> Iterator[Row]:
    for line in lines:
        with suppress(ValueError, TypeError):
            yield dict(json.loads(line))
