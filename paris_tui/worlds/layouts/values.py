"""From cells to ratings, and from ratings to their scale."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import HIGH, LOW, Scale
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.layouts.entries import VOTES
from paris_tui.worlds.tables.table import Cells, labels
from paris_tui.worlds.vocabulary import AGAINST, FOR, NO_RATING, WORDS, folded, number

Fault: TypeAlias = Callable[[int, str], ParisError]  # of an entry's place and its problem

# The first of these that holds every rating is the guess.
USUAL = (
    *((0, 1), (1, 5), (0.5, 5), (0, 5), (1, 7), (1, 10), (0, 10), (0, 100)),
    *((-1, 1), (-2, 2), (-3, 3), (-5, 5), (-10, 10), (-100, 100)),
)
WELL_USED = 20  # ratings at each end, which show that a scale such as 1..4 stops there


class Values(NamedTuple):
    numbers: Floats  # NaN where there is no rating, and infinite where a cell is unreadable
    worded: bool  # written as words, which stand here as the five steps of agreement

    def at(self, where: Ints | Bools) -> "Values":
        return Values(self.numbers[where], self.worded)


def read_values(cells: Cells, missing: str | None = None) -> Values:
    numbers, worded = _numbers(cells, folded(missing or ""))
    if missing and not worded and (code := number(missing)) is not None:
        numbers = np.where(numbers == code, np.nan, numbers)
    return Values(numbers, worded)


def _numbers(cells: Cells, missing: str) -> tuple[Floats, bool]:
    if cells.type in (pa.string(), pa.large_string(), pa.float64(), pa.int64()):
        with suppress(pa.ArrowInvalid):
            return cells.cast(pa.float64()).to_numpy(zero_copy_only=False), False
    column = labels(cells)
    texts = [folded(text) for text in column.texts.to_pylist()]
    blank = np.array([text in NO_RATING or text == missing for text in texts], bool)
    numbers = np.array([number(text) for text in texts], float)
    words = np.array([WORDS.get(text) for text in texts], float)
    # Words and numbers share no scale, so whichever are fewer count as unreadable.
    counts = np.bincount(column.codes, minlength=len(texts)) * ~blank
    worded = bool(counts[~np.isnan(words)].sum() > counts[~np.isnan(numbers)].sum())
    read = np.nan_to_num(words if worded else numbers, nan=np.inf)
    return np.where(blank, np.nan, read)[column.codes], worded


def on_scale(
    values: Values, source: Source, fault: Fault, full: bool = False
) -> tuple[Floats, Scale]:
    """Ratings with no blanks among them, and their scale. A `full` matrix had no blank at all."""
    ratings = values.numbers
    for at in np.flatnonzero(np.isinf(ratings))[:1]:
        raise fault(at, "is not a rating; correct it, or give it as --missing if it means none")
    levels, counts = np.unique(ratings, return_counts=True)
    if values.worded and source.scale:
        raise fault(0, "is a word, so --scale does not apply; leave that option out")
    if ends := source.scale_ends():
        for at in np.flatnonzero((ratings < ends[0]) | (ratings > ends[1]))[:1]:
            raise fault(at, f"is outside --scale {source.scale}; widen that, or give --missing")
        return ratings, Scale(*ends)
    if not len(levels):
        return ratings, VOTES
    if values.worded and not set(levels) <= {AGAINST, FOR}:
        return ratings, Scale(1, 5)
    if values.worded or levels[:3].tolist() in ([0, 1], [-1, 1]):
        return np.where(ratings == (FOR if values.worded else 1), HIGH, LOW), VOTES
    if len(levels) == 1:
        raise fault(
            0, "is the only rating given, so the scale is unknown; give it, as in --scale 1..5"
        )
    if (code := _likely_code(levels, counts, full)) is not None:
        problem = (
            f"may be a slip, or a code for no rating; if a code, give --missing {code:g}, "
            "and if a real rating, give the scale, as in --scale 0..10"
        )
        raise fault(int(np.argmax(ratings == code)), problem)
    low, high = float(levels[0]), float(levels[-1])
    if min(counts[0], counts[-1]) >= WELL_USED and low in (0, 1, -high) and high in range(21):
        return ratings, Scale(low, high)
    for lowest, highest in USUAL:
        if lowest <= low and high <= highest:
            return ratings, Scale(float(lowest), float(highest))
    problem = "fits no usual scale; give --scale LOW..HIGH, or another --rating-column"
    raise fault(int(np.abs(ratings).argmax()), problem)


def _likely_code(levels: Floats, counts: Ints, full: bool) -> float | None:
    """A value such as 99, −1 or 0 that would stretch the scale if it only means 'not rated'."""
    for end, rest in ((levels[-1], levels[:-1]), (levels[0], levels[1:])):
        apart = min(abs(end - rest[0]), abs(end - rest[-1])) >= rest[-1] - rest[0] > 0
        if apart and end != -rest[-1] and (abs(end) > 10 or (end == 9 and len(rest) > 3)):
            return float(end)
    low, following, high = levels[0], levels[1], levels[-1]
    if low < 0 <= following and low != -high:
        return float(low)
    if low == 0 and following >= 0.5 and len(levels) > 3:
        return 0 if counts[0] > counts[1:].sum() or (full and high == 5) else None
    return None
