"""From cells to numbers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.settings import Source
from paris_tui.worlds.answers import ANSWERS
from paris_tui.worlds.layouts.columns import as_option
from paris_tui.worlds.messages import Readings, masked
from paris_tui.worlds.tables.table import TOP, Cells, Table, as_text, coded
from paris_tui.worlds.vocabulary import NO_RATING, folded, labelled

# What a cell can hold: a number, other text, one of --answers, or a word of a known scale.
KINDS = ["numbers", "other words", "--answers", *dict.fromkeys(a.scale for a in ANSWERS.values())]
NUMBER, TEXT, GIVEN = range(3)
_NUMERIC = (pa.float64(), pa.int64())


class Values(NamedTuple):
    """A table's filled cells, column after column: where each stands, and what it says."""

    table: Table
    rows: Ints
    columns: Ints
    numbers: Floats  # NaN where there is no rating, infinite for other text; a word is its step
    kinds: Ints  # places in KINDS

    def at(self, kept: Bools) -> "Values":
        fields: list[Any] = [each if kept.all() else each[kept] for each in self[1:]]
        return Values(self.table, *fields)

    def rated(self) -> "Values":
        return self.at(~np.isnan(self.numbers))

    def texts(self) -> list[str]:
        """Some of what these cells say, each once."""
        columns = np.unique(self.columns)[:TOP].tolist()
        cells = (self.table[n].at(self.rows[self.columns == n]) for n in columns)
        return sorted({masked(text) for each in cells for text in each.distinct()[:13]})

    def ask(self, wrong: Bools, problem: str, readings: Readings | None = None) -> None:
        """Stop at the first of these cells, if there is one."""
        if not wrong.any():
            return
        odd, rest = np.unique(self.columns[wrong]).tolist(), {*np.unique(self.columns).tolist()}
        if len(odd) <= max(1, len(rest) / 4) < len(rest):
            without = {"item_columns": as_option(self.table, sorted(rest - {*odd}))}
            readings = {**(readings or {}), f"{self.table.headings(odd)} should go": without}
        raise self.table.fault(self.rows[wrong][0], self.columns[wrong][0], problem, readings)


def read_values(table: Table, columns: Sequence[int], plain: bool = False) -> Values:
    if len(columns) == 1 and (cells := table.columns[columns[0]]).type in _NUMERIC:
        filled = np.asarray(cells.is_valid())
    else:
        texts = (as_text(table.columns[n]) if table.typed else table.columns[n] for n in columns)
        chunks = [chunk for cells in texts for chunk in getattr(cells, "chunks", [cells])]
        cells = pa.chunked_array(chunks, None if chunks else pa.string())
        filled = np.asarray(pc.binary_length(cells).fill_null(0)) > 0
    cells = cells if filled.all() else cells.filter(filled)
    rows = np.flatnonzero(filled)
    sizes = np.diff(rows.searchsorted(len(table) * np.arange(len(columns) + 1)))
    rows = rows % len(table) if len(columns) > 1 else rows
    numbers, kinds, table.unmatched = as_numbers(cells, None if plain else table.source)
    return Values(table, rows, np.repeat(np.array(columns, np.int32), sizes), numbers, kinds)


def as_numbers(cells: Cells, source: Source | None = None) -> tuple[Floats, Ints, list[str]]:
    """Each cell's number and kind, and the missing codes and answers that no cell holds."""
    missing, answers = (source.listed(n) if source else [] for n in ("missing", "answers"))
    given = {text: _spellings(text)[0] for text in (*missing, *answers)}
    if cells.type in (pa.string(), pa.large_string(), *_NUMERIC) and not answers:
        with suppress(pa.ArrowInvalid):
            numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
            unmatched = [text for text, code in given.items() if not np.any(numbers == code)]
            for text in {*given} - {*unmatched}:
                numbers = np.where(numbers == given[text], np.nan, numbers)
            return numbers, np.isinf(numbers).view(np.int8), unmatched
    column = coded(cells)
    own = {given[text]: (step + 1.0, GIVEN) for step, text in enumerate(answers)}
    own |= {given[text]: (np.nan, NUMBER) for text in missing}
    read, stepped, seen = [], [], set[object]()
    for text in column.texts.to_pylist():
        spellings = _, value, label = _spellings(text)
        seen.update(spellings)
        word = ANSWERS.get(label)
        if (match := next((each for each in spellings if each in own), None)) is not None:
            read.append(own[match])
        elif not text or (label and label in NO_RATING):
            read.append((np.nan, NUMBER))
        elif value is not None:
            read.append((value, NUMBER))
            stepped += [(word.step, value)] if word else []
        else:
            read.append((word.step, KINDS.index(word.scale)) if word else (np.inf, TEXT))
    numbers, kinds = np.array(read, float).reshape(-1, 2).T
    # Agreement is the high end, even where a survey numbers it '1 - Strongly agree'.
    if stepped and not answers and (worst := min(stepped)[1]) > (best := max(stepped)[1]):
        numbers = np.where(kinds == NUMBER, worst + best - numbers, numbers)
    unmatched = [text for text, spelling in given.items() if spelling not in seen]
    return numbers[column.codes], kinds.astype(np.int8)[column.codes], unmatched


def _spellings(text: str) -> tuple[float | str, float | None, str]:
    """All of a cell such as `4 - Agree`, its number, and its words."""
    value, label = labelled(folded(text))
    return (label if value is None else folded(text) if label else value), value, label


def holds_ratings(table: Table, column: int) -> bool:
    """Whether it starts with known words, or with numbers that a scale could have."""
    sizes = np.abs(as_numbers(table.columns[column][:TOP])[0])
    return bool((sizes <= 100).any() and not (sizes > 100).any())
