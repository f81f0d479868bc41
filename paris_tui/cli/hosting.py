"""Keeps a room open, with its board or without, and closes it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from paris_tui.cli.output import print_json, say
from paris_tui.errors import ParisError
from paris_tui.recording.destination import CannotSave
from paris_tui.signals import on_stop_signals
from paris_tui.text import counted
from paris_tui.web.address import Address
from paris_tui.web.bots import run_bots
from paris_tui.web.room import Room
from paris_tui.web.server import serving

Attend = Callable[[Address], Awaitable[None]]  # called once the room is open, which ends with it
Hosting = Callable[[Attend], Coroutine[Any, Any, None]]


async def serve_until_closed(
    room: Room, listener: socket.socket, root: str | None, bots: int, attend: Attend
) -> None:

    async with serving(room, listener, root) as address:
        rehearsal = asyncio.create_task(
            run_bots(address.local, bots, room.world, room.settings.seed)
        )
        await attend(address)
        rehearsal.cancel()
        await asyncio.wait([rehearsal])
    await _close(room)


async def host_without_board(room: Room, hosting: Hosting, as_json: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def ask_to_stop() -> None:
        loop.call_soon_threadsafe(stop.set)

    async def attend(address: Address) -> None:
        _announce(room, address, as_json)
        await _report_saving(room, stop)

    # A second Ctrl-C does not cut the saving short.
    with on_stop_signals(ask_to_stop):
        await hosting(attend)


def _announce(room: Room, address: Address, as_json: bool) -> None:
    if as_json:
        print_json({"url": address.url, "code": room.code, "folder": str(room.folder.absolute())})
    else:
        print(f"Join at {address.url}\nor at {address.short} with the code {room.code}.")
        print(f"The room is kept in {room.folder}. Ctrl-C closes it.")
    print(end="", flush=True)
    if address.url == address.local:
        say("Only this machine can join. Phones need --lan, and this machine on their network.")


async def _report_saving(room: Room, stop: asyncio.Event) -> None:
    """Until it is time to stop."""
    said, stopping = None, asyncio.ensure_future(stop.wait())
    while not stopping.done():
        await asyncio.wait([stopping], timeout=0.5)
        if room.unsaved != said:
            said = room.unsaved
            say(f"Not saved: {said}" if said else "Saving again.")


async def _close(room: Room) -> None:

    try:
        await room.store.saved()
        path = await room.write_session() if room.people else None
    except CannotSave as error:
        kept = "Every answer that a phone saw accepted is kept"
        raise ParisError(f"{error} {kept}: make space, then resume and close the room.") from None
    if not path:
        say("The room is closed. Nobody was in it, so there is no session.")
        return
    held = f"{counted(len(room.people), 'seat')} and {counted(room.ratings, 'rating')}"
    say(f"The room is closed, with {held}. Its session is {path}.")
