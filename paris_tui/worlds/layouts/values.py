"""From cells to ratings."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.worlds.tables.table import Cells, coded
from paris_tui.worlds.vocabulary import NO_RATING, WORDS, folded, labelled, number


class Values(NamedTuple):
    numbers: Floats  # NaN where there is no rating, and infinite where a cell is unreadable
    worded: bool  # written as words, which stand here as steps of agreement from 1 to 5

    def at(self, where: Ints | Bools) -> "Values":
        return Values(self.numbers[where], self.worded)


def read_values(cells: Cells, missing: str | None = None) -> Values:
    code = number(missing or "")
    if cells.type in (pa.string(), pa.large_string(), pa.float64(), pa.int64()):
        with suppress(pa.ArrowInvalid):
            numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
            return Values(
                numbers if code is None else np.where(numbers == code, np.nan, numbers), False
            )
    column = coded(cells)
    texts = [folded(text) for text in column.texts.to_pylist()]
    parts = [labelled(text) for text in texts]
    numbers = np.array([value for value, _ in parts], float)
    words = np.array([WORDS.get(label) for _, label in parts], float)
    blanks = NO_RATING | {folded(missing or "")}
    blank = np.array([text in blanks for text in texts], bool) | (numbers == code)
    blank |= np.array([bool(label) and label in blanks for _, label in parts], bool)
    numbers[blank] = np.nan
    # Words and numbers share no scale, so whichever are fewer count as unreadable.
    counts = np.bincount(column.codes, minlength=len(texts)) * ~blank
    worded = bool(counts[~np.isnan(words)].sum() > counts[~np.isnan(numbers)].sum())
    read = np.nan_to_num(words if worded else _rising(numbers, words), nan=np.inf)
    return Values(np.where(blank, np.nan, read)[column.codes], worded)


def _rising(numbers: Floats, words: Floats) -> Floats:
    """Agreement is the high end, even where a survey numbers it '1 - Strongly agree'."""
    both = ~np.isnan(numbers + words)
    if both.any():
        ends = numbers[both][[words[both].argmin(), words[both].argmax()]]
        if ends[0] > ends[1]:
            turned: Floats = ends.sum() - numbers
            return turned
    return numbers
