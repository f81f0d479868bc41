"""Reading a large CSV and finding its camps, beside pandas.read_csv.

Reading runs from the path to sorted, indexed and fingerprinted ratings. Parsing is its first part,
up to checked ids and ratings in the file's order. Each size is timed in a process of its own, as
the best of several runs, with the libraries already imported.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

ROWS = 1_000_000
IDS = ["userId", "movieId"]


def write_ratings(path, rows):
    """MovieLens's columns, in no order, with two camps: the case that needs every shuffle."""
    import pyarrow as pa
    from pyarrow import csv

    rng = np.random.default_rng(0)
    users = rng.integers(1, rows // 100, rows)
    items = (1 + 20_000 * rng.random(rows) ** 2).astype(int)
    ratings = np.where((users + items) % 2, 2.0, 4.0) + rng.integers(-2, 3, rows) / 2
    times = rng.integers(10**9, 2 * 10**9, rows)
    table = pa.table({"userId": users, "movieId": items, "rating": ratings, "timestamp": times})
    csv.write_csv(table, path, csv.WriteOptions(quoting_header="none"))


def best(work, runs):
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def time_ours(path, runs):
    from paris_tui.engine.people.camps import find_camps
    from paris_tui.settings import Source
    from paris_tui.worlds import load_world
    from paris_tui.worlds.assemble import fingerprint, settle
    from paris_tui.worlds.files import locate
    from paris_tui.worlds.reading import read_file

    source = Source(world=path)

    def read():
        parsed = read_file(locate(path), source)
        fingerprint(*settle(parsed, 1), parsed.scale, None)

    world = load_world(source)
    assert world.camps is not None
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "read": best(read, runs),
        "parse": best(lambda: read_file(locate(path), source), runs),
        "camps": best(lambda: find_camps(world.truth, len(world.items), world.scale.like), runs),
        "peak": peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024),
    }


def time_pandas(path, runs):
    import pandas as pd

    def same_work():
        table = pd.read_csv(path, dtype=dict.fromkeys(IDS, str)).sort_values("timestamp")
        table[IDS] = table[IDS].astype("category")
        return table.drop_duplicates(IDS, keep="last").sort_values(IDS)

    return [
        best(work, runs)
        for work in (
            lambda: pd.read_csv(path),
            lambda: pd.read_csv(path, dtype=dict.fromkeys(IDS, str)),
            same_work,
        )
    ]


def apart(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def run():
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "ratings.csv"))
        apart(write_ratings, path, ROWS)
        small = apart(time_ours, path, 7)
        peer, as_text, same_work = apart(time_pandas, path, 7)
        apart(write_ratings, path, 10 * ROWS)
        large = apart(time_ours, path, 2)

    return [
        ("Read 1M rows: pandas.read_csv", small["read"], peer, "s"),
        ("… the same, with ids kept as text", small["read"], as_text, "s"),
        ("… and with repeats settled, sorted", small["read"], same_work, "s"),
        ("Only parse and check them: pandas.read_csv", small["parse"], peer, "s"),
        ("Find their camps: pandas.read_csv", small["camps"], peer, "s"),
        ("Both, for 10M rows: ours for 1M", *(t["read"] + t["camps"] for t in (large, small)), "s"),
        ("Peak memory, 10M rows", large["peak"], None, "GB"),
    ]
