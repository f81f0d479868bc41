"""The room's SQLite file. One thread uses it at a time."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paris_tui.errors import ParisError

VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE room (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE people (seat INTEGER PRIMARY KEY, state TEXT);
    CREATE TABLE events (number INTEGER PRIMARY KEY, seat INTEGER, columns TEXT);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

Change = tuple[str, tuple[Any, ...]]  # a statement and its values; doing one twice does no harm


def set_value(name: str, value: Any) -> Change:
    return "REPLACE INTO room VALUES (?, ?)", (name, json.dumps(value))


def set_person(seat: int, state: dict[str, Any]) -> Change:
    return "REPLACE INTO people VALUES (?, ?)", (seat, json.dumps(state))


def add_event(number: int, seat: int, columns: dict[str, Any]) -> Change:
    return "REPLACE INTO events VALUES (?, ?, ?)", (number, seat, json.dumps(columns))


def remove_person(seat: int) -> list[Change]:
    return [(f"DELETE FROM {table} WHERE seat = ?", (seat,)) for table in ("people", "events")]


def as_row(arrays: Any) -> dict[str, Any]:
    """A named tuple of arrays with one row, in JSON's terms. Floats survive to the last bit."""
    return {name: each.tolist()[0] for name, each in zip(arrays._fields, arrays, strict=True)}


def as_columns(rows: Sequence[dict[str, Any]]) -> dict[str, NDArray[Any]]:
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return {name: c.astype(object) if c.dtype.kind == "U" else c for name, c in columns.items()}


class Database:
    def __init__(self, path: Path) -> None:
        path.touch(0o600)  # SQLite gives its other files the same mode
        self._sql = sqlite3.connect(path, timeout=2, check_same_thread=False)
        pragmas = "journal_mode=WAL synchronous=FULL secure_delete=ON temp_store=MEMORY"
        for pragma in pragmas.split():
            self._sql.execute(f"PRAGMA {pragma}")
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise ParisError(f"{path} was made by a newer paris-tui; upgrade to open it.")
        if not version:
            self._sql.executescript(_SCHEMA)

    def values(self) -> dict[str, Any]:
        return {name: json.loads(text) for name, text in self._sql.execute("SELECT * FROM room")}

    def people(self) -> list[dict[str, Any]]:
        rows = self._sql.execute("SELECT state FROM people ORDER BY seat")
        return [json.loads(text) for (text,) in rows]

    def events(self) -> Iterator[dict[str, NDArray[Any]]]:
        """In order, some at a time, with the seat in place of the user."""
        cursor = self._sql.execute("SELECT seat, columns FROM events ORDER BY number")
        while rows := cursor.fetchmany(500):
            yield as_columns([json.loads(text) | {"user": seat} for seat, text in rows])

    def last_event(self) -> int:
        return int(self._sql.execute("SELECT max(number) FROM events").fetchone()[0] or 0)

    def commit(self, changes: Iterable[Change]) -> None:
        with self._sql:
            for change in changes:
                self._sql.execute(*change)

    def scrub(self) -> None:
        """Rows that were moved between pages leave copies, in the file and in its WAL."""
        self._sql.execute("VACUUM")
        busy, _, _ = self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise sqlite3.OperationalError("another program is reading the database")

    def close(self) -> None:
        self._sql.close()
