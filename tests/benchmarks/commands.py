"""Whole commands, as a user waits for them, small and large. Memory is read on Unix only."""

import json
import os
import subprocess
import sys
import tempfile
import time

from tests.support import PARIS

HUGE = "--n-users 100000 --n-items 20000 --known 0.005"
MILLION = "--n-users 33000 --n-items 200 --order round"


def measure(command, folder):
    """Seconds, peak gigabytes, and what was printed."""
    began = time.perf_counter()
    environment = {**os.environ, "PARIS_SESSIONS": folder}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return time.perf_counter() - began, peak, printed


def run():
    with tempfile.TemporaryDirectory() as folder:

        def paris(arguments):
            return measure([*PARIS, *arguments.split()], folder)

        for arguments in ("--help", "inspect", "autoplay"):
            yield (f"paris {arguments}", min(paris(arguments)[0] for _ in range(3)), None, "s")
        script = "import paris_tui; paris_tui.autoplay()"
        yield (
            "The same from Python",
            measure([sys.executable, "-c", script], folder)[0],
            None,
            "s",
        )

        seconds, peak, _ = paris(f"autoplay {MILLION} --out million.parquet")
        yield ("autoplay, a million events, saved", seconds, None, "s")
        yield ("replay --json of them", paris("replay million.parquet --json")[0], None, "s")

        _, peak, printed = paris(f"autoplay {HUGE} --lambda 0.5 --order round --steps 1 --json")
        seconds = json.loads(printed)["seconds"]
        yield ("10M ratings: the first fit", seconds["fit"], None, "s")
        yield ("10M ratings: 100,000 opening lists and a round", seconds["loop"], None, "s")
        yield ("10M ratings: autoplay's peak memory", peak, None, "GB")

        seconds, peak, _ = paris("autoplay --n-users 20 --n-items 20000 --rank 100 --no-save")
        yield ("autoplay of 20 users and 20,000 items at rank 100", seconds, None, "s")
        yield ("… its peak memory", peak, None, "GB")
