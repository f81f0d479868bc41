"""What every request passes through: headers, limits, and failures as pages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from aiohttp import web

from paris_tui.errors import ParisError
from paris_tui.recording.destination import CannotSave
from paris_tui.web.limits import BODY_SECONDS, MOST_BYTES, Refusal
from paris_tui.web.rendering import render

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Server": "paris",
}
NOT_SAVED = "That was not saved: the host cannot write to its disk. Tell them, and then try again."
FAILED = "Something went wrong on the host, and that was not saved. Tell them."
_SENTENCES = {
    404: "There is no such page here.",
    413: f"That request is over this room's limit of {MOST_BYTES >> 10} kB.",
}
_log = logging.getLogger(__package__)


def page(html: str, status: int = 200) -> web.Response:
    return web.Response(text=html, status=status, content_type="text/html")


async def form_of(request: web.Request) -> dict[str, str]:
    # SameSite lets another port or subdomain send the cookie.
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Refusal(403, "That form came from another site.")
    if (size := request.content_length or 0) > MOST_BYTES:  # without waiting for it all
        raise web.HTTPRequestEntityTooLarge(MOST_BYTES, size)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Refusal(408, "That did not arrive whole, so it was not saved. Try again.") from None
    return dict(parse_qsl(body.decode(errors="replace")))


@web.middleware
async def guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    try:
        response = await handler(request)
    except Refusal as refusal:
        response = _refused(refusal.status, str(refusal))
    except CannotSave:
        again = await form_of(request) if request.method == "POST" else {}
        response = _refused(503, NOT_SAVED, again)
    except web.HTTPClientError as error:
        response = _refused(error.status, _SENTENCES.get(error.status, f"{error.reason}."))
    except Exception as error:  # such as in somebody's own recommender
        _log.error("Error: %s", error, exc_info=not isinstance(error, ParisError))
        response = _refused(500, FAILED)
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refused(status: int, sentence: str, again: dict[str, str] | None = None) -> web.Response:
    return page(render("refused", sentence=sentence, again=again), status)
