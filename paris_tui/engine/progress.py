"""Lets whoever waits for a fit see how far it has come, through any depth of scorers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], None]  # takes how much is done, of how much; it may raise to cancel

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """For the fits that this thread makes inside the block."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(share: float) -> None:
    if watcher := _watcher.get():
        watcher(round(100 * share), 100)
