"""Array types, seeds, and the array operations that numpy lacks."""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Array = TypeVar("Array", bound=NDArray[Any])

BLOCK_CELLS = 1 << 17  # small enough to stay in a core's cache


def generator(seed: int, purpose: str, *keys: int) -> np.random.Generator:
    """A stream of its own for each purpose, so that one draw never shifts another."""
    return np.random.default_rng([seed, zlib.crc32(purpose.encode()), *keys])


def blocks(widths: Ints, cells: int = BLOCK_CELLS) -> Iterator[Ints]:
    """Group rows of similar width, so that a group padded to its widest has about `cells`."""
    order = np.argsort(-widths, kind="stable")
    falling = -widths[order]
    start = 0
    while start < len(order):
        widest = max(-int(falling[start]), 1)
        # A row under half as wide is mostly padding, which only a tiny block can afford. Rows of
        # one entry go apart, since they have a quicker solution.
        alike = max(
            int(np.searchsorted(falling, -max(widest // 2, min(widest, 2)), "right")),
            start + 4096 // widest,
        )
        stop = min(alike, start + cells // widest)
        stop = max(stop, start + 1)
        yield order[start:stop]
        start = stop


def sums(groups: Ints, values: Floats | Bools, n_groups: int) -> Floats:
    return np.bincount(groups, values, n_groups).astype(np.float64, copy=False)


def sample(total: int, share: float, rng: np.random.Generator) -> Ints:
    """Each of range(total) with probability `share`, in time proportional to those drawn."""
    if share * total < 1e-9:
        return np.empty(0, np.intp)
    mean = share * total
    gaps = rng.geometric(share, int(mean + 8 * mean**0.5 + 16))
    drawn = np.cumsum(gaps, out=gaps)
    return drawn[: np.searchsorted(drawn, total, "right")] - 1


@lru_cache(64)
def offsets(rows: int, width: int) -> Ints:
    """Add this to columns, a line for each row, to get places in the flattened array."""
    return np.arange(rows)[:, None] * width


def grown(values: Array, size: int) -> Array:
    """A copy with rows of zeros added at the end."""
    larger = np.zeros_like(values, shape=(size, *values.shape[1:]))
    larger[: len(values)] = values
    return cast(Array, larger)


def along(table: Array, columns: Ints) -> Array:
    """Each row's own columns. A table of one row serves every row of `columns`."""
    return cast(Array, table.take(columns if len(table) == 1 else columns + offsets(*table.shape)))


def top(scores: Floats, k: int) -> Ints:
    """The columns of each row's k highest scores. Ties go to the first, on every machine."""
    left, columns = scores.flatten(), np.empty((k, len(scores)), np.intp)
    if len(scores) == 1:  # the same on a plain vector, which spares numpy's overhead on each step
        for place in range(k):
            columns[place, 0] = first = left.argmax()
            left[first] = -np.inf
        return columns.T
    rows, starts = left.reshape(scores.shape), offsets(*scores.shape)[:, 0]
    for place in range(k):
        columns[place] = best = rows.argmax(1)
        left[best + starts] = -np.inf
    return columns.T


def scatter(*keys: Ints | int) -> Floats:
    """Uniform numbers in [0, 1) that depend on the keys alone, so a preview can repeat them."""
    state = np.zeros(1, np.uint64)
    for key in keys:
        state = state + np.asarray(key).astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # SplitMix64
            state = (state ^ state >> np.uint64(shift)) * np.uint64(factor)
    return (state >> np.uint64(11)) / 2.0**53


def ratio(top: Floats | Ints, bottom: Floats | Ints) -> Floats:
    """NaN where the bottom is 0."""
    return top / np.where(bottom == 0, np.nan, bottom)


def running_sums(groups: Ints, values: Floats) -> Floats:
    """For each row, the sum of its group's rows up to and including it."""
    if len(groups) == 1:
        return values
    order = np.argsort(groups, kind="stable")
    ordered, sums = groups[order], values[order].cumsum(0)
    first = ordered.searchsorted(ordered)
    running = np.empty_like(sums)
    running[order] = sums - (sums[first] - values[order[first]])
    return running


def ranges(starts: Ints, counts: Ints) -> Ints:
    """range(start, start + count) for each pair, end to end."""
    places = (starts - np.cumsum(counts) + counts).repeat(counts)
    places += np.arange(len(places))
    return places
