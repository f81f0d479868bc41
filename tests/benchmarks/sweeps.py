"""Two jobs against one, a comparison, the paper's experiments, and a large export.

Each figure is of the whole command. It needs two idle cores and several minutes.
"""

import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil
import pyarrow.parquet as pq

from tests.support import DATA, PARIS

SWEEP_SECONDS = 60
GRID = ["sweep", "--recommender", "paris,bridge", "--lambda", "0:1:0.25", "--force"]
EVENTS = 1_000_000


def measure(*command):
    """Seconds, and the most memory seen in the main process, in MB."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak / 1e6


def sweep(seeds, jobs):
    options = ["--seeds", str(seeds), "--jobs", str(jobs), "--out", f"{jobs}.parquet"]
    return measure(*PARIS, *GRID, *options)[0]


def run():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        seeds = round(SWEEP_SECONDS * 3 / (sweep(4, 1) - sweep(1, 1)))
        one, two = sweep(seeds, 1), sweep(seeds, 2)
        assert pq.read_table("1.parquet").equals(pq.read_table("2.parquet"))
        paper, _ = measure(*PARIS, "paper", "--out", "paper", "--jobs", "2")
        senate = DATA / "voteview" / "S114_votes.csv"
        world = str(senate) if senate.exists() else "paper"
        dials, _ = measure(*PARIS, "compare", "--world", world, "--jobs", "2")
        users = str(EVENTS // 31 + 1)  # each has a start and 30 ratings
        measure(
            *PARIS, "autoplay", "--n-users", users, "--order", "round", "--out", "million.parquet"
        )
        assert pq.read_metadata("million.parquet").num_rows >= EVENTS
        ours = measure(*PARIS, "export", "million.parquet", "--out", "million.csv")
    return [
        (f"A sweep of {10 * seeds} runs: two jobs, against one", two, one, "s"),
        (f"paris compare on {Path(world).name}, on two cores", dials, None, "s"),
        ("paris paper --out, on two cores", paper, None, "s"),
        ("Export of a million events", ours[0], None, "s"),
        ("Memory for that export", ours[1], None, "MB"),
    ]
