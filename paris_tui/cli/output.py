"""Results go to stdout; progress and messages go to stderr."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from paris_tui.camps import CAMPS
from paris_tui.text import plain

if TYPE_CHECKING:
    from rich.console import Console

_STAND_INS = {"▲": "^", "●": "o", "λ": "lambda", "Φ": "Phi", "−": "-", "←": "<", "→": ">"}


def spell_out_symbols() -> None:
    """Where the output's encoding lacks a symbol, as a pipe on Windows does, write a stand-in."""

    def stand_ins(error: Any) -> tuple[str, int]:
        lacking = error.object[error.start : error.end]
        return "".join(_STAND_INS.get(symbol, "?") for symbol in lacking), error.end

    codecs.register_error("paris", stand_ins)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="paris")


def console(*, stderr: bool = False) -> "Console":
    """A console that parses no markup, so that a title stays as it was written."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def mark(camp: int) -> tuple[str, str]:
    """A camp's glyph and style, for `rich.text.Text.assemble`."""
    return CAMPS[camp].glyph, CAMPS[camp].colour


def say(message: str) -> None:
    print(plain(message), file=sys.stderr)


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and nothing in a pipe. Yields a function of (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
