"""Joins a room to its board.

The room is served from a thread of its own: a stalled terminal blocks the board's event loop,
and must not block the phones.
"""

import asyncio
import logging
import subprocess
import sys
from collections import Counter
from collections.abc import Coroutine
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from paris_tui.cli.hosting import Hosting
from paris_tui.errors import ParisError
from paris_tui.recording.room_files import REPORT
from paris_tui.signals import on_stop_signals
from paris_tui.text import plain
from paris_tui.tui.board.app import show_board
from paris_tui.views.board import RoomState
from paris_tui.web.address import Address
from paris_tui.web.person import REVEAL
from paris_tui.web.room import Room

Result = TypeVar("Result")


class RemoteControls(logging.Handler):
    """The board's controls, for any thread. Make it on the room's event loop.

    It also hears of requests that failed, since nothing may be printed over the board.
    """

    def __init__(self, room: Room, address: Address) -> None:
        super().__init__()
        self.failure, self.reporting = "", asyncio.Lock()
        self._room, self._address, self._loop = room, address, asyncio.get_running_loop()
        doubts = [*(room.study.doubts(room.world) if room.study else ()), *room.world.doubts()]
        self._doubt = plain(doubts[0]) if doubts else ""
        self._latest: tuple[object, RoomState] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.failure = plain(record.getMessage())

    async def state(self) -> RoomState:
        return await self._there(self._state())

    async def next_act(self) -> None:
        await self._there(self._room.next_act())

    async def toggle_pause(self) -> None:
        await self._there(self._room.pause(not self._room.paused))

    async def save_report(self) -> Path:
        return await self._there(self._save_report())

    async def _there(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Shielded, so that closing the board cuts no write short."""
        running = asyncio.run_coroutine_threadsafe(work, self._loop)
        return await asyncio.shield(asyncio.wrap_future(running))

    async def _state(self) -> RoomState:
        room = self._room
        if room.act == REVEAL:
            room.votes_counted()
        study, camps = room.study, room.world.camps
        version = room.changes, room.unsaved, self.failure
        if self._latest and self._latest[0] == version:
            return self._latest[1]
        sizes = Counter(person.condition for person in room.people.values()) if study else Counter()
        state = RoomState(
            title=study.title if study else room.view.title,
            world=room.view,
            item_camps=camps.items if camps else np.zeros(len(room.world.items), np.int8),
            url=self._address.url,
            address=self._address.short,
            code=room.code,
            act=room.act,
            acts=room.acts,
            voting=room.voting,
            ready=sum(person.ready for person in room.people.values()),
            paused=room.paused,
            unsaved=room.unsaved and plain(room.unsaved),
            failure=self.failure,
            doubt=self._doubt,
            conditions={c.name: sizes[n] for n, c in enumerate(study.conditions if study else ())},
            events=[table.since(0) for table in room.events if table.size],
        )
        self._latest = version, state
        return state

    async def _save_report(self) -> Path:
        """Another process draws it. It is kept only if nobody in it has withdrawn meanwhile."""
        room, path = self._room, self._room.folder / REPORT
        async with self.reporting:
            included, session = set(room.people), await room.write_session()
            command = [sys.executable, "-P", "-m", "paris_tui", "report", "--force"]
            command += ["--out", str(path.absolute()), str(session.absolute())]
            done = await asyncio.to_thread(_run, command)
            if not (session.exists() and included <= room.people.keys()):
                path.unlink(missing_ok=True)
                raise ParisError("Somebody withdrew while the report was written; save it again.")
        if done.returncode:
            raise ParisError(done.stderr.strip().rpartition("\n")[2].removeprefix("Error: "))
        return path


def _run(command: list[str]) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )


def host_with_board(room: Room, hosting: Hosting) -> int:
    """Returns the board's status, once the room is closed."""
    opened: Future[RemoteControls] = Future()
    closing: Future[None] = Future()

    async def attend(address: Address) -> None:
        opened.set_result(remote := RemoteControls(room, address))
        await asyncio.wrap_future(closing)
        await remote.reporting.acquire()

    # Hand the interpreter back to the phones sooner while the board is being drawn.
    sys.setswitchinterval(0.001)
    # Outside the board a signal does nothing, so a second Ctrl-C does not cut the saving short.
    with on_stop_signals(lambda: None) as caught, ThreadPoolExecutor(1, "serving") as thread:
        hosted: Future[Any] = thread.submit(asyncio.run, hosting(attend))
        try:
            wait([opened, hosted], return_when=FIRST_COMPLETED)
            if hosted.done():
                return 0
            logging.getLogger("paris_tui").addHandler(remote := opened.result())
            return show_board(remote, caught)
        finally:
            closing.set_result(None)
            hosted.result()
