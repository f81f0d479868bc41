"""A study's CSV files, which are current while the room is open."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from paris_tui.recording.destination import Destination
from paris_tui.text import as_text

SheetRow = Sequence[str]  # it starts with the user


class Sheet:
    """New rows are appended. The file is written anew only after a removal or a failure.

    `save` runs on another thread, so `add` and `remove` take effect at `take_in`.
    """

    def __init__(self, path: Path, header: SheetRow) -> None:
        self._path, self._header = path, header
        self._rows: list[SheetRow] = []
        self._added: list[SheetRow] = []
        self._removed: set[str] = set()
        self._written: int | None = None  # how many rows the file is known to hold

    def add(self, rows: Iterable[SheetRow]) -> None:
        self._added += rows

    def remove(self, user: str) -> None:
        self._removed.add(user)

    def take_in(self) -> None:
        self._rows += self._added
        if self._removed:
            self._rows = [row for row in self._rows if row[0] not in self._removed]
            self._written = None
        self._added, self._removed = [], set()

    def save(self) -> None:
        if self._written == len(self._rows):
            return
        written = self._written
        if written is None or not self._path.exists():
            with Destination(self._path, force=True) as whole, whole.writing() as file:
                file.write(_text([self._header, *self._rows]).encode("utf-8-sig"))
        else:
            with self._path.open("ab") as file:
                self._written = None
                file.write(_text(self._rows[written:]).encode())
                file.flush()
                os.fsync(file.fileno())
        self._written = len(self._rows)


def _text(rows: Iterable[SheetRow]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()
