"""From cells to numbers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.worlds.answers import ANSWERS
from paris_tui.worlds.tables.table import Cells, coded
from paris_tui.worlds.vocabulary import NO_RATING, folded, labelled

# What a cell can hold: a number, other text, one of --answers, or a word of a known scale.
KINDS = ["numbers", "other words", "--answers", *dict.fromkeys(a.scale for a in ANSWERS.values())]
NUMBER, TEXT, GIVEN = range(3)


class Values(NamedTuple):
    numbers: Floats  # NaN where there is no rating, infinite for other text; a word is its step
    kinds: Ints  # places in KINDS
    unmatched: list[str]  # the missing codes and answers that no cell holds

    def at(self, where: Ints | Bools | slice) -> "Values":
        return Values(self.numbers[where], self.kinds[where], self.unmatched)


def read_values(cells: Cells, missing: Sequence[str] = (), answers: Sequence[str] = ()) -> Values:
    given = {text: _spellings(text)[0] for text in (*missing, *answers)}
    if cells.type in (pa.string(), pa.large_string(), pa.float64(), pa.int64()) and not answers:
        with suppress(pa.ArrowInvalid):
            numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
            unmatched = [text for text, code in given.items() if not np.any(numbers == code)]
            for text in {*given} - {*unmatched}:
                numbers = np.where(numbers == given[text], np.nan, numbers)
            return Values(numbers, np.isinf(numbers).view(np.int8), unmatched)
    column = coded(cells)
    own = {given[text]: (step + 1.0, GIVEN) for step, text in enumerate(answers)}
    own |= {given[text]: (np.nan, NUMBER) for text in missing}
    read, steps, seen = [], [], set[object]()
    for text in column.texts.to_pylist():
        spellings = _, value, label = _spellings(text)
        seen.update(spellings)
        word = ANSWERS.get(label)
        steps.append(word.step if word and value is not None else np.nan)
        if (match := next((each for each in spellings if each in own), None)) is not None:
            read.append(own[match])
        elif not text or (label and label in NO_RATING):
            read.append((np.nan, NUMBER))
        elif value is not None:
            read.append((value, NUMBER))
        else:
            read.append((word.step, KINDS.index(word.scale)) if word else (np.inf, TEXT))
    numbers, kinds = np.array(read, float).reshape(-1, 2).T
    if not answers:
        numbers = _rising(numbers, kinds == NUMBER, np.array(steps))
    unmatched = [text for text, spelling in given.items() if spelling not in seen]
    return Values(numbers[column.codes], kinds.astype(np.int8)[column.codes], unmatched)


def _spellings(text: str) -> tuple[float | str, float | None, str]:
    """All of a cell such as `4 - Agree`, its number, and its words."""
    value, label = labelled(folded(text))
    return (label if value is None else folded(text) if label else value), value, label


def _rising(numbers: Floats, numeric: Bools, steps: Floats) -> Floats:
    """Agreement is the high end, even where a survey numbers it '1 - Strongly agree'."""
    if not (both := ~np.isnan(numbers + steps)).any():
        return numbers
    worst, best = numbers[both][[steps[both].argmin(), steps[both].argmax()]]
    return np.where(numeric & (worst > best), worst + best - numbers, numbers)
