"""What the tests of sweeps and comparisons share."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

SMALL = ("--n-users", 8, "--n-items", 60, "--steps", 4)


def rows(path="runs.parquet"):
    return pq.read_table(path).to_pylist()


def write_ratings(path, seed=0, gap=5):
    rng = np.random.default_rng(seed)
    lines = [
        f"u{u},i{i},{2 + gap * ((u + i) % 2) + rng.integers(-1, 3)}"
        for u in range(16)
        for i in range(50)
    ]
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("\n".join(["user,item,rating", *lines]))
