"""Keeps a room in its folder. Changes queue up, and one commit saves all that are waiting."""

import asyncio
import csv
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self

from paris_tui.errors import ParisError
from paris_tui.recording.destination import CannotSave, Destination, disk_refusals
from paris_tui.recording.room_files import ANSWERS, DATABASE, IDENTITIES, STUDY
from paris_tui.shell import expanded
from paris_tui.web.admission import IDS
from paris_tui.web.database import Change, Database, remove_person, set_value
from paris_tui.web.sheets import Sheet, SheetRow

# What a withdrawal outdates, with the copies that a kill or a refused rename leaves.
_DERIVED = ("session*.parquet", "report*.html", "answers-*.csv", "identities-*.csv", ".*.partial")
# A report or an export under any name, by how it begins.
_MADE_FROM_A_SESSION = re.compile(
    rb'PaRIS report</title>|\A(\xef\xbb\xbf)?"session","world","step"'
)


class Store:
    """Only one program has it open. `unsaved` says why the last commit failed, if it did."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved: str | None = None
        self.answers = Sheet(
            path / ANSWERS, ("user", "condition", "simulated", "question", "when", "answer")
        )
        self.identities = Sheet(path / IDENTITIES, ("user", *IDS))
        self._sheets: list[Sheet] = []
        self._changes: list[Change] = []
        self._queued = self._committed = 0
        self._to_scrub = False
        self.turn = asyncio.Lock()
        with ExitStack() as stack, self.refusals("open"):
            path.chmod(0o700)
            stack.enter_context(Destination(path / DATABASE, force=True))
            self.database = Database(path / DATABASE)
            stack.callback(self.database.close)
            self._thread = stack.enter_context(ThreadPoolExecutor(1, "room"))
            self.close = stack.pop_all().close

    @classmethod
    def create(cls, path: Path) -> Self:
        path = expanded(path)
        with disk_refusals(f"make the folder {path}"):
            if (path / DATABASE).exists():
                raise ParisError(f"{path} already holds a room; carry on with it by --resume.")
            if path.exists() and (not path.is_dir() or any(path.iterdir())):
                raise ParisError(f"{path} already exists; a room needs a new or empty folder.")
            path.mkdir(0o700, parents=True, exist_ok=True)
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        path = expanded(path)
        with disk_refusals(f"open {path}"):
            if not (path / DATABASE).is_file():
                raise ParisError(f"{path} is not a room's folder: it has no {DATABASE}.")
        return cls(path)

    @contextmanager
    def refusals(self, doing: str) -> Iterator[None]:
        with disk_refusals(f"{doing} the room in {self.path}"):
            try:
                yield
            except sqlite3.Error as error:
                raise CannotSave(f"Cannot {doing} the room in {self.path}: {error}.") from error

    def stored_identities(self) -> Sequence[SheetRow]:
        """This file alone links ids to seats, so deleting it makes the room anonymous."""
        if not (path := self.path / IDENTITIES).exists():
            return []
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            return [row for row in csv.reader(file) if len(row) == 1 + len(IDS)][1:]

    def keep_study(
        self, source: str, identities: Iterable[SheetRow], answers: Iterable[SheetRow]
    ) -> None:
        with Destination(self.path / STUDY, force=True) as whole, whole.writing() as file:
            file.write(source.encode())
        self.identities.add(identities)
        self.answers.add(answers)
        self._sheets = [self.identities, self.answers]
        for sheet in self._sheets:
            sheet.take_in()

    def write(self, *changes: Change) -> None:
        """Rows added to the sheets are saved with the next of these."""
        self._changes += changes
        self._queued += 1

    def erase(self, seat: int, user: str) -> None:
        for sheet in self._sheets:
            sheet.remove(user)
        self.write(*remove_person(seat), set_value("erasing", True))
        self._to_scrub = True

    async def saved(self) -> None:
        """Returns once all that was written is on the disk. What fails waits for the next call."""
        wanted = self._queued
        if self._committed < wanted:
            async with self.turn:
                if self._committed < wanted:
                    await self._commit()

    async def _commit(self) -> None:
        changes, queued, scrub = self._changes[:], self._queued, self._to_scrub
        self._to_scrub = False
        for sheet in self._sheets:
            sheet.take_in()
        try:
            await self.aside(self.commit, changes, scrub)
        except BaseException as error:
            self._to_scrub |= scrub
            self.unsaved = str(error) or None
            raise
        del self._changes[: len(changes)]
        self._committed, self.unsaved = queued, None

    def commit(self, changes: list[Change], scrub: bool) -> None:
        """Sheets go first: a resumed room drops their rows that the database does not know."""
        with self.refusals("save"):
            if scrub:
                for file in filter(_is_derived, list(self.path.iterdir())):
                    file.unlink()
            if self._sheets:
                self.identities.save()
                # Excel locks a file that it has open, and the database has the answers too.
                with nullcontext() if scrub else suppress(PermissionError):
                    self.answers.save()
            self.database.commit(changes)
            if scrub:
                self.database.scrub()
                self.database.commit([set_value("erasing", False)])

    async def aside(self, work: Callable[..., None], *arguments: Any) -> None:
        """Write off the event loop. Hold `turn`, so that no withdrawal can overtake the work."""
        await asyncio.wrap_future(self._thread.submit(work, *arguments))


def _is_derived(file: Path) -> bool:
    if any(map(file.match, _DERIVED)):
        return True
    if file.suffix.lower() not in (".csv", ".htm", ".html") or not file.is_file():
        return False
    with file.open("rb") as opened:
        return bool(_MADE_FROM_A_SESSION.search(opened.read(4096)))
