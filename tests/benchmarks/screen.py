"""Times the app in a real pseudo-terminal, beside posting, a well-regarded Textual app.

A key's time runs to the last byte of its repaint. The word "saved" returns later, once the
keys pause, and is not part of it.
"""

import shutil
import statistics
import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil

import paris_tui
from tests.support import PARIS
from tests.terminal import Terminal

SIZE = (120, 36)
LAUNCHES, PRESSES, QUIET = 7, 60, 0.08
DIAL = ["right"] * 20 + ["left"] * 20
MILLION = ["--n-users", 10_000, "--n-items", 5_000, "--known", 0.02]
TEN_MILLION = ["--n-users", 100_000, "--n-items", 20_000, "--known", 0.005]
FIRST_LIST, FIRST_FRAME = "would rate this", "Send"


class Bench:
    def __init__(self, folder):
        self.folder, self.rows = Path(folder), []
        self.env = {
            "PARIS_SESSIONS": folder,
            "TEXTUAL_ANIMATIONS": "none",  # the reveal lights its lists one by one
            # Both programs start from compiled bytecode, as installed ones do.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": f"{folder}/bytecode",
            "POSTING_TEXT_INPUT__BLINKING_CURSOR": "false",  # a blink would count as a repaint
            **{f"XDG_{kind}_HOME": f"{folder}/{kind}" for kind in ("CONFIG", "DATA")},
        }

    def add(self, what, ours, peer=None, unit="ms"):
        self.rows.append((what, ours, peer, unit))

    def open(self, command, ready):
        """The terminal, once it is at rest, and the milliseconds until `ready` was drawn."""
        terminal = Terminal(command, SIZE, self.env, cwd=self.folder)
        while ready.encode() not in terminal.raw:  # pyte is too slow to ask at each chunk
            assert terminal.read(120), terminal.text
        took = 1000 * (terminal.last_output - terminal.launched)
        terminal.watch(1)
        return terminal, took

    def launch(self, command, ready):
        terminal, took = self.open(command, ready)
        with terminal:
            return took


def press(terminal, key):
    sent = time.perf_counter()
    terminal.send(key)
    assert terminal.read(60), f"{key} drew nothing"
    terminal.settle(QUIET)
    return 1000 * (terminal.last_output - sent)


def p95(terminal, keys, presses=PRESSES):
    times = [press(terminal, key) for key in islice(cycle(keys), presses)]
    terminal.settle(0.3)
    return statistics.quantiles(times, n=20)[-1]


def backlog(terminal):
    """How long the screen goes on changing after an arrow, held at 100 keys a second, is let go."""
    for key in DIAL * 5:
        terminal.send(key)
        released = time.perf_counter()
        terminal.watch(0.01)
    terminal.settle(QUIET)
    late = 1000 * (terminal.last_output - released)
    terminal.settle(0.5)
    return late


def idle_cpu(terminal, seconds=3):
    process = psutil.Process(terminal.process.pid)
    before = sum(process.cpu_times()[:2])
    terminal.watch(seconds)
    return 100 * (sum(process.cpu_times()[:2]) - before) / seconds


def keys(bench, terminal, where, peer=None):
    bench.add(f"Key to repaint, p95: rating{where}", p95(terminal, ["enter"]), peer)
    bench.add(f"Key to repaint, p95: the dial{where}", p95(terminal, DIAL, 80), peer)
    bench.add(f"Key to repaint, p95: undo{where}", p95(terminal, ["u"], 30), peer)
    bench.add(f"Last repaint after a held arrow{where}", backlog(terminal))


def lenses(bench, terminal, where):
    for name in ("compare", "explain", "map"):
        terminal.send(name[0])
        terminal.settle(1)
        bench.add(f"The dial with {name} open, p95{where}", p95(terminal, DIAL, 40))
    terminal.send("escape")
    terminal.settle(0.5)


def default_world(bench, posting):
    programs = [([*PARIS, "play"], FIRST_LIST), *[([posting], FIRST_FRAME)] * bool(posting)]
    # In turns, so that both meet the same load; the first round fills the caches.
    _, *rounds = [[bench.launch(*each) for each in programs] for _ in range(LAUNCHES + 1)]
    bench.add("First frame", *map(statistics.median, zip(*rounds, strict=True)))
    peer = peer_idle = None
    if posting:
        with bench.open(*programs[1])[0] as terminal:
            peer = p95(terminal, ["a", "backspace"])  # typing, which is quicker than its tab
            peer_idle = idle_cpu(terminal)
    with bench.open(*programs[0])[0] as terminal:
        keys(bench, terminal, "", peer)
        lenses(bench, terminal, "")
        bench.add("CPU when idle", idle_cpu(terminal), peer_idle, "%")
    return peer


def long_session(bench, peer):
    play = [*PARIS, "play", "--n-items", 4000, "--out", "long.parquet"]
    with bench.open(play, FIRST_LIST)[0] as terminal:
        for done in range(100, 1001, 100):
            terminal.send(*["enter", "right", "enter", "left"] * 50)
            terminal.wait_for(f" {done:,} rated")
        terminal.settle(0.5)
        keys(bench, terminal, ", after 2,000 actions", peer)
        terminal.send("q")
        terminal.wait()
    resume = [*PARIS, "play", "--resume", "long.parquet"]
    bench.add("Resume after 2,000 actions", bench.launch(resume, FIRST_LIST))


def large_worlds(bench, peer):
    for name, options in (("a million", MILLION), ("ten million", TEN_MILLION)):
        where = f", on {name} ratings"
        terminal, took = bench.open([*PARIS, "play", *options], FIRST_LIST)
        with terminal:
            bench.add(f"First list{where}", took)
            keys(bench, terminal, where, peer)
            lenses(bench, terminal, where)
            memory = psutil.Process(terminal.process.pid).memory_info().rss
            bench.add(f"Memory in play{where}", memory / 1e6, unit="MB")


def tours(bench, peer):
    for where, options in (("", []), (", on a million ratings", MILLION)):
        terminal, took = bench.open([*PARIS, "play", "--tour", *options], "What do you think?")
        with terminal:
            bench.add(f"The tour's first list{where}", took)
            bench.add(f"Key to repaint, p95: a blind answer{where}", p95(terminal, "yn", 8), peer)
            terminal.send("y", "n", *"p" * 5)
            terminal.wait_for("Never shown")
            terminal.send("enter")
            terminal.settle(1)
            bench.add(
                f"Key to repaint, p95: the reveal, on and off{where}", p95(terminal, "v", 20), peer
            )


def many_sessions(bench):
    folder = bench.folder / "many"
    paris_tui.autoplay(out=folder / "0.parquet")
    for number in range(1, 500):
        shutil.copy(folder / "0.parquet", folder / f"{number}.parquet")
    bench.env["PARIS_SESSIONS"] = str(folder)
    bench.add("First screen of 500 saved sessions", bench.launch([*PARIS, "replay"], "Millbrook"))


def long_replay(bench):
    size = ["--n-users", "32259", "--order", "round", "--out", "million.parquet"]
    subprocess.run([*PARIS, "autoplay", *size], cwd=bench.folder, check=True, capture_output=True)
    replay = [*PARIS, "replay", "million.parquet"]
    bench.launch(replay, "Timeline")
    bench.add("Open a replay of a million events", bench.launch(replay, "Timeline"))
    with Terminal(replay, SIZE, bench.env, cwd=bench.folder) as terminal:
        terminal.wait_for("Timeline")
        terminal.send("end")
        terminal.wait_for("end 1×")
        bench.add("Open it and reach its end", 1000 * (terminal.last_output - terminal.launched))
        terminal.send("home")
        terminal.settle(0.5)
        bench.add("Seek in it, p95", p95(terminal, ["pagedown"] * 9 + ["pageup"] * 9))


def run(posting):
    """Rows of what, ours, peer and unit. `posting` is the path of its command, if there is one."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder)
        peer = default_world(bench, posting and Path(posting).absolute())
        long_session(bench, peer)
        large_worlds(bench, peer)
        tours(bench, peer)
        long_replay(bench)
        many_sessions(bench)
        return bench.rows
