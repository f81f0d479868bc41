import asyncio
import gc
import os
import socket
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paris_tui.cli.options import with_options
from paris_tui.cli.output import print_json, say
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.shell import command_line
from paris_tui.signals import on_stop_signals
from paris_tui.text import counted
from paris_tui.tui.launch import need_terminal, starting_up

if TYPE_CHECKING:
    from paris_tui.cli.board import Attend, Hosting
    from paris_tui.web.address import Address
    from paris_tui.web.room import Room

EXAMPLE = "Example: paris host --lan"
_NOT_FOR_PEOPLE = "user steps scenario order cold choice drift backfire reinforce drift_model"


def _option(flag: str, metavar: str | None, help: str, **more: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, **more)


@with_options(Settings, without=_NOT_FOR_PEOPLE.split())
def host(
    given: dict[str, Any],
    out: Annotated[
        Path | None, _option("--out", "DIR", "The room's folder. Default: a new one in ./sessions.")
    ] = None,
    resume: Annotated[
        Path | None, _option("--resume", "DIR", "Carry on, with the same code and seats.")
    ] = None,
    study: Annotated[Path | None, _option("--study", "FILE", "Run the study in this file.")] = None,
    port: Annotated[
        int | None, _option("--port", "N", "0 picks a free one. Default: 8042.", min=0, max=65535)
    ] = None,
    lan: Annotated[
        bool, _option("--lan", None, "Let in other devices. Default: this machine only.")
    ] = False,
    public_url: Annotated[
        str | None, _option("--public-url", "URL", "The address of your proxy or tunnel.")
    ] = None,
    no_board: Annotated[
        bool, _option("--no-board", None, "For a server: each person goes at their own pace.")
    ] = False,
    bots: Annotated[
        int, _option("--bots", "N", "Simulated people join, for a rehearsal.", min=0, max=1000)
    ] = 0,
    as_json: Annotated[
        bool, _option("--json", None, "With --no-board: print the link, code and folder.")
    ] = False,
) -> None:
    """Run one world for a class or a study, who join from their phones.

    The recommender is bridge, unless you name another.
    """
    if as_json and not no_board:
        raise ParisError("--json needs --no-board.")
    if out and resume:
        raise ParisError("--resume carries on in the room's own folder, so leave out --out.")
    with starting_up():
        if not no_board:
            need_terminal("to host without its board, add --no-board")
            from paris_tui.cli.board import host_with_board
        from paris_tui.cli.rooms import new_room_for, resumed_room_for
        from paris_tui.web.address import public_root

    root = public_root(public_url) if public_url else None
    os.umask(0o077)
    with ExitStack() as stack:
        if resume:
            room, listener = resumed_room_for(stack, resume, given, study, port, lan, not no_board)
        else:
            room, listener = new_room_for(stack, out, given, study, port, lan, not no_board)
        again = ["paris", "host", "--resume", str(room.folder), *["--lan"] * lan]
        again += [*(["--public-url", root] if root else []), *["--no-board"] * no_board]
        gc.freeze()  # or each full collection would go through the world, and hold up every phone
        hosting = partial(_host, room, listener, root, bots)
        try:
            if no_board:
                asyncio.run(_host_without_board(room, hosting, as_json))
            else:
                raise typer.Exit(host_with_board(room, hosting))
        finally:
            say(f"To open the room again: {command_line(*again)}")


async def _host(
    room: "Room", listener: socket.socket, root: str | None, bots: int, attend: "Attend"
) -> None:
    from paris_tui.web.bots import run_bots
    from paris_tui.web.server import serving

    async with serving(room, listener, root) as address:
        rehearsal = asyncio.create_task(
            run_bots(address.local, bots, room.world, room.settings.seed)
        )
        await attend(address)
        rehearsal.cancel()
        await asyncio.wait([rehearsal])
    await _close(room)


async def _host_without_board(room: "Room", hosting: "Hosting", as_json: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def ask_to_stop() -> None:
        loop.call_soon_threadsafe(stop.set)

    async def attend(address: "Address") -> None:
        _announce(room, address, as_json)
        await _report_saving(room, stop)

    # A second Ctrl-C does not cut the saving short.
    with on_stop_signals(ask_to_stop):
        await hosting(attend)


def _announce(room: "Room", address: "Address", as_json: bool) -> None:
    if as_json:
        print_json({"url": address.url, "code": room.code, "folder": str(room.folder.absolute())})
    else:
        print(f"Join at {address.url}\nor at {address.short} with the code {room.code}.")
        print(f"The room is kept in {room.folder}. Ctrl-C closes it.")
    print(end="", flush=True)
    if address.url == address.local:
        say("Only this machine can join. Phones need --lan, and this machine on their network.")


async def _report_saving(room: "Room", stop: asyncio.Event) -> None:
    """Until it is time to stop."""
    said, stopping = None, asyncio.ensure_future(stop.wait())
    while not stopping.done():
        await asyncio.wait([stopping], timeout=0.5)
        if room.unsaved != said:
            said = room.unsaved
            say(f"Not saved: {said}" if said else "Saving again.")


async def _close(room: "Room") -> None:
    from paris_tui.recording.destination import CannotSave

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
