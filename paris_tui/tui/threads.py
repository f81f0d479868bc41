"""Slow work, off the screen's thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeAlias, TypeVar

from paris_tui.errors import OUT_OF_MEMORY, ParisError

Result = TypeVar("Result")
# Takes what is being done, and how much of how much. It raises to cancel.
Progress: TypeAlias = Callable[[str, int, int], None]


def in_background(job: Callable[[], Result]) -> "asyncio.Future[Result]":
    """On a daemon thread: quitting would wait for Textual's own, and a fit cannot be stopped."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(job())
        except MemoryError:
            outcome.set_exception(ParisError(OUT_OF_MEMORY))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)
