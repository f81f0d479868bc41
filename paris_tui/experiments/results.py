"""A sweep's Parquet file, and the journal that holds its runs until they are all done."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from paris_tui.errors import ParisError
from paris_tui.experiments.grid import OPTIONS
from paris_tui.experiments.plan import Row
from paris_tui.recording.destination import Destination, disk_refusals

KEY = b"paris_sweep"
Identity = dict[str, str]
_DIFFERENCES = {
    "grid": "a different sweep",
    "ratings": "runs on ratings that have changed since",
    "code": "runs made before paris-tui or your own class was updated or edited",
}
_KINDS = {int: pa.int64(), float: pa.float64(), str: pa.string()}
# Stated, so that a column has one type even in a file where it is all null.
_TYPES = {
    **{name: _KINDS[option.kind] for name, option in OPTIONS.items()},
    **dict.fromkeys(("steps_per_user", "users", "stopped_early", "never_started"), pa.int64()),
    **dict.fromkeys(("source", "notes", "session", "error"), pa.string()),
    "complete": pa.bool_(),
    "camp_distances": pa.list_(pa.float64()),
}


class Results:
    def __init__(self, path: Path, force: bool) -> None:
        self.destination = Destination(path, force=True)  # `earlier` guards what is there
        self.path, self._force = self.destination.path, force
        self.journal = self.path.with_name(f"{self.path.name}.unfinished")
        self._stored = self._stored_identity()
        if not force and self.path.exists() and self._stored is None:
            Destination(path)  # which refuses

    def earlier(self, identity: Identity) -> list[Row]:
        """The finished runs of this same sweep. Anything else is in the way, unless forced."""
        rows: list[Row] = []
        if self._stored is not None and not self._force:
            _require_same(self.path, self._stored, identity)
            try:
                with pa.OSFile(str(self.path)) as file:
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
        names = dict.fromkeys(next(row for row in rows if not row["error"]))
        schema = pa.schema(
            {name: _TYPES.get(name, pa.float64()) for name in names}, {KEY: json.dumps(identity)}
        )
        # The file may have appeared while the sweep ran.
        if not self._force and self._stored is None:
            Destination(self.path)
        with self.destination.writing() as file:
            pq.write_table(pa.Table.from_pylist(rows, schema), file, write_page_checksum=True)
        self.journal.unlink(missing_ok=True)

    def _stored_identity(self) -> Identity | None:
        with (
            suppress(pa.ArrowException, OSError, ValueError, KeyError, TypeError),
            pa.OSFile(str(self.path)) as file,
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
