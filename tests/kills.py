"""Kills play and autoplay at random moments, and checks what they leave behind.

    python -m tests.kills [N]

No session may be unreadable, and none may lack an action that the screen showed as saved.
"""

import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

from paris_tui.engine.events import RATE
from paris_tui.errors import ParisError
from paris_tui.recording.reader import Session
from tests.support import PARIS
from tests.terminal import Terminal

SIGNALS = ("SIGKILL", "SIGKILL", "SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")
KEYS = ("enter", "enter", "7", "right", "right", "left", "s", "down", "r")
SAVED = re.compile(r"(\d+) rated +saved\n.*?│ λ (\d\.\d\d)", re.DOTALL)


def kill_play(folder, rng, how):
    """Returns each (ratings given, λ) that the screen showed as saved."""
    shown = set()
    with Terminal([*PARIS, "play"], env={"PARIS_SESSIONS": str(folder)}) as terminal:
        terminal.wait_for("For you")
        for _ in range(rng.randint(1, 3)):
            terminal.send("enter", *rng.choices(KEYS, k=rng.randint(0, 4)))
            terminal.wait_for("saving…")
            shown.add(SAVED.search(terminal.wait_for(SAVED.search)).groups())
        # Then keys at about the pace of the writes, so that the kill often meets one.
        for _ in range(rng.randint(0, 10)):
            terminal.send(rng.choice(KEYS))
            terminal.watch(rng.expovariate(100))
        if how == "a closed terminal":
            terminal.hang_up()
        else:
            terminal.process.send_signal(getattr(signal, how))
        terminal.wait()
        shown.update(SAVED.findall(terminal.text))
    return {(int(rated), float(discovery)) for rated, discovery in shown}


def kill_autoplay(folder, rng, how):
    command = [*PARIS, "autoplay", "--n-users", "150", "--out", folder / "run.parquet"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not any(folder.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        with suppress(subprocess.TimeoutExpired):
            process.wait(rng.uniform(0, 1.2))
        process.send_signal(getattr(signal, how))


def faults(folder, shown):
    held = set()
    for path in folder.glob("*.parquet"):
        try:
            events = Session(path).events()
        except ParisError as error:
            yield f"unreadable: {error}"
            continue
        rated = np.cumsum(events.event == RATE)
        held.update(zip(rated.tolist(), events.discovery.round(2).tolist(), strict=True))
    for rated, discovery in sorted(shown - held):
        yield f"lost: {rated} ratings at λ {discovery} had been shown as saved"


def run(count, seed=0):
    """The faults found, and a tally of what was done."""
    rng, found, tally = random.Random(seed), [], Counter()
    for number in range(count):
        with tempfile.TemporaryDirectory() as name:
            folder, shown = Path(name), set()
            if number % 3 == 2:
                program, how = "autoplay", rng.choice(SIGNALS)
                kill_autoplay(folder, rng, how)
            else:
                program, how = "play", rng.choice([*SIGNALS, "a closed terminal"])
                shown = kill_play(folder, rng, how)
            tally[f"{program}, {how}"] += 1
            tally[f"{program}, killed within a write"] += any(folder.glob(".*.partial"))
            tally["states shown as saved"] += len(shown)
            found += [f"kill {number} ({program}, {how}): {each}" for each in faults(folder, shown)]
    return found, tally


if __name__ == "__main__":
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    found, tally = run(kills)
    print(*(f"{count:5}  {what}" for what, count in sorted(tally.items())), *found, sep="\n")
    print(f"{kills} kills, {len(found)} faults")
    sys.exit(bool(found))
