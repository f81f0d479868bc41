"""Runs a program in a real pseudo-terminal, and reads its screen with pyte. Unix only."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pyte

SEQUENCES = {
    **{name: f"\x1b[{code}" for name, code in [("up", "A"), ("down", "B"), ("right", "C")]},
    **{name: f"\x1b[{code}" for name, code in [("left", "D"), ("home", "H"), ("end", "F")]},
    **{"pageup": "\x1b[5~", "pagedown": "\x1b[6~", "escape": "\x1b", "enter": "\r"},
    **{"space": " ", "tab": "\t", "backspace": "\x7f", "ctrl+c": "\x03", "ctrl+p": "\x10"},
}
ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


class Terminal:
    """Use it in a with block, which ends the program. `options` go to `subprocess.Popen`."""

    def __init__(self, command, size=(80, 24), env=None, **options):
        import termios

        self.raw = bytearray()  # every byte that the program wrote
        self._screen = pyte.Screen(*size)
        self._parser, self._parsed = pyte.ByteStream(self._screen), 0
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self._modes = termios.tcgetattr(self._master)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.launched = self.last_output = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env={**inherited, "TERM": "xterm-256color", **(env or {})},
            preexec_fn=lambda: os.login_tty(slave),
            **options,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        """The screen, as far as the output has been read."""
        # pyte takes the keyboard protocol's requests for text.
        fresh = bytes(self.raw[self._parsed :]).replace(b"\x1b[<u", b"")
        self._parser.feed(fresh)
        self._parsed = len(self.raw)
        rows, columns = range(self._screen.lines), range(self._screen.columns)
        cells = self._screen.buffer
        return "\n".join("".join(cells[y][x].data for x in columns).rstrip() for y in rows)

    @property
    def parting_words(self):
        """What was written after the full screen was left."""
        return self.raw.rpartition(LEAVE_FULL_SCREEN)[2].decode(errors="replace")

    @property
    def restored(self):
        """Whether the screen, the cursor and the line discipline are as they were found."""
        import termios

        return (
            self.raw.rfind(LEAVE_FULL_SCREEN) >= self.raw.rfind(ENTER_FULL_SCREEN)
            and self.raw.rfind(SHOW_CURSOR) >= self.raw.rfind(HIDE_CURSOR)
            and termios.tcgetattr(self._master) == self._modes
        )

    def send(self, *keys):
        """Names from SEQUENCES, or text, in one burst."""
        os.write(self._master, "".join(SEQUENCES.get(key, key) for key in keys).encode())

    def read(self, seconds):
        """Take in what comes first within this time, and say whether anything did."""
        chunk = b""
        if select.select([self._master], [], [], seconds)[0]:
            with suppress(OSError):  # Linux's way of saying that the program has gone
                chunk = os.read(self._master, 1 << 20)
        if chunk:
            self.raw += chunk
            self.last_output = time.perf_counter()
        return bool(chunk)

    def settle(self, quiet=0.15):
        """Read until nothing has come for this long."""
        while self.read(quiet):
            pass

    def watch(self, seconds):
        """Read for this long."""
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            self.read(left)

    def wait_for(self, wanted, timeout=30):
        """Read until the screen holds a text, or passes a test. Returns the screen."""
        found = wanted if callable(wanted) else lambda text: wanted in text
        give_up = time.perf_counter() + timeout
        while not found(text := self.text):
            ended = self.process.poll() is not None
            if (not self.read(0.1) and ended) or time.perf_counter() > give_up:
                raise AssertionError(f"{wanted!r} did not appear on this screen:\n{text}")
        return text

    def wait(self, timeout=30):
        """Read until the program ends, and return its exit status."""
        give_up = time.perf_counter() + timeout
        while self._master is not None and self.process.poll() is None:
            assert time.perf_counter() < give_up, f"still running:\n{self.text}"
            if not self.read(0.05):
                time.sleep(0.01)
        if self._master is not None:
            self.settle(0)
        return self.process.wait(timeout)

    def resize(self, columns, rows):
        import termios

        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        """As when the window is closed."""
        if self._master is not None:
            os.close(self._master)
            self._master = None


def paris_in_terminal(*arguments, **options):
    return Terminal([sys.executable, "-m", "paris_tui", *arguments], **options)
