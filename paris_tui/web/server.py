"""Serves a room on the running event loop."""

import asyncio
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from aiohttp import web

from paris_tui.errors import ParisError
from paris_tui.web.address import Address, address_of
from paris_tui.web.guards import guard
from paris_tui.web.limits import MOST_BYTES, MOST_SEATS
from paris_tui.web.room import Room
from paris_tui.web.routes import Routes

RETRY_SECONDS = 1


@asynccontextmanager
async def serving(
    room: Room, listener: socket.socket, public_url: str | None = None
) -> AsyncIterator[Address]:
    """`public_url` ends in a slash. A proxy may pass its path on, or strip it."""
    _allow_connections()
    app = web.Application(client_max_size=MOST_BYTES, middlewares=[guard])
    routes = Routes(room, public_url)
    for root in dict.fromkeys([urlsplit(public_url or "/").path, "/"]):
        app.add_routes(routes.under(root))
    # aiohttp's own reports of bad requests quote the sender's address and headers.
    silent = logging.Logger("silent", logging.CRITICAL + 1)
    runner = web.AppRunner(
        app, access_log=None, logger=silent, keepalive_timeout=75, shutdown_timeout=2
    )
    await runner.setup()
    retrying = asyncio.create_task(_retry_saving(room))
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        yield address_of(listener, public_url, room.admission.link)
    finally:
        await runner.cleanup()
        retrying.cancel()


async def _retry_saving(room: Room) -> None:
    """So that the board learns when the disk has room again."""
    while True:
        await asyncio.sleep(RETRY_SECONDS)
        if room.unsaved:
            with suppress(ParisError):
                await room.store.saved()


def _allow_connections() -> None:
    """A phone holds a connection or two, and macOS allows a program 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 5 * MOST_SEATS if hard == resource.RLIM_INFINITY else min(5 * MOST_SEATS, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
