"""The ways in which a program is asked to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def on_stop_signals(react: Callable[[], None]) -> Iterator[list[int]]:
    """Call `react` on Ctrl-C, a kill or a closed terminal. Yields the signals that have come."""
    caught: list[int] = []

    def handle(number: int, _frame: object) -> None:
        caught.append(number)
        react()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
                number = getattr(signal, name, None)  # each system lacks one
                if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    stack.callback(signal.signal, number, signal.signal(number, handle))
        yield caught
