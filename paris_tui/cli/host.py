import asyncio
import gc
import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from paris_tui.cli.options import with_options
from paris_tui.cli.output import say
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.shell import command_line
from paris_tui.tui.launch import need_terminal, starting_up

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
        from paris_tui.cli.hosting import host_without_board, serve_until_closed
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
        hosting = partial(serve_until_closed, room, listener, root, bots)
        try:
            if no_board:
                asyncio.run(host_without_board(room, hosting, as_json))
            else:
                raise typer.Exit(host_with_board(room, hosting))
        finally:
            say(f"To open the room again: {command_line(*again)}")
