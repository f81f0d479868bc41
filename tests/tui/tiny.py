"""Small worlds of our own, as files."""

from pathlib import Path

import numpy as np


def two_camps(
    levels=(1, 2, 4, 5), title="Motion {}".format, name="member{}".format, neutral=0, items=24
):
    """40 users. The first half of `levels` are dislikes; everyone likes `neutral`."""
    rng, half = np.random.default_rng(0), len(levels) // 2
    lines = ["user,item,rating"]
    for user in range(40):
        for item in range(items + neutral):
            liked = (user + item) % 2 == 0
            rating = max(levels) if item >= items else levels[liked * half + rng.integers(half)]
            lines.append(f'"{name(user)}","{title(item)}",{rating}')
    Path("ratings.csv").write_text("\n".join(lines), encoding="utf-8")
    return "ratings.csv"


def votes(**options):
    return two_camps((-1, 1), **options)
