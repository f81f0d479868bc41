"""Columns of a matrix whose values are unlike its ratings, wherever they stand."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.settings import Source
from paris_tui.worlds.layouts.headings import about_row
from paris_tui.worlds.layouts.values import Values
from paris_tui.worlds.tables.table import Cells, Table, coded
from paris_tui.worlds.vocabulary import AGAINST, FOR, VOTE_WORDS, folded

TOPS = (1, 5, 7, 10, 20, 100)  # where scales end
PLENTY = 50  # ratings, which show where a scale ends even if a column only just passes it


class Filled(NamedTuple):
    """A matrix's cells."""

    rows: Ints
    columns: Ints
    places: Ints  # among the texts that the values were read from
    values: Values

    def at(self, where: Bools) -> "Filled":
        if where.all():
            return self
        return Filled(
            self.rows[where], self.columns[where], self.places[where], self.values.at(where)
        )

    def without(self, columns: list[int]) -> "Filled":
        return self.at(~np.isin(self.columns, columns)) if columns else self


def stray_columns(table: Table, filled: Filled, texts: Cells, source: Source) -> list[int]:
    strays = _other_kind(filled, texts)
    filled = filled.at(np.isfinite(filled.values.numbers)).without(strays)
    if not len(filled.rows):
        return strays
    # A fact about a person is there for most of them, which a rare item's ratings are not.
    dense = 2 * np.bincount(filled.columns) > np.count_nonzero(np.bincount(filled.rows))
    for test in (_named, _counts, _other_range):
        if dense.any() and (found := list(test(table, filled, dense, source))):
            strays += found
            dense[found] = False
            filled = filled.without(found)
    return strays


def _other_kind(filled: Filled, texts: Cells) -> list[int]:
    """Prose, words among numbers, numbers among words, or yes and no among steps of agreement."""
    numbers = filled.values.numbers
    usual = np.isfinite(numbers)
    if filled.values.worded and not np.isin(numbers[usual], (AGAINST, FOR)).all():
        cells = coded(texts).at(filled.places)
        votes = cells.among([t for t in cells.texts.to_pylist() if folded(t) in VOTE_WORDS])
        usual &= votes if 2 * votes.sum() > usual.sum() else ~votes
        # 'Neutral' is at home beside yes and no.
        usual |= numbers == (AGAINST + FOR) / 2
    if usual.all():
        return []
    lacking = np.bincount(filled.columns, usual) == 0
    return np.flatnonzero(lacking & (np.bincount(filled.columns) > 0)).tolist()


def _named(table: Table, filled: Filled, dense: Bools, source: Source) -> Iterator[int]:
    """Party or Year is an item only if its values span much what the other ratings do."""
    named = [n for n in np.flatnonzero(dense).tolist() if about_row(table.heading(n))]
    numbers = filled.values.numbers
    if not named or not len(rest := numbers[~np.isin(filled.columns, named)]):
        return
    top = min((top for top in TOPS[1:] if top >= np.median(np.abs(rest))), default=np.inf)
    for column in named:
        own = numbers[filled.columns == column]
        spanned = np.mean((own.min() <= rest) & (rest <= own.max()))
        beyond = np.abs(own).max() > max(top, np.quantile(np.abs(rest), 0.9) * 2)
        if beyond or (len(own) > 4 and spanned ** len(own) < 0.01):
            yield column


def _counts(table: Table, filled: Filled, dense: Bools, source: Source) -> Iterator[int]:
    """A column that says how many ratings its row has, as Jester's first does."""
    numbers, columns = filled.values.numbers, filled.columns
    differing = np.bincount(columns, numbers != np.bincount(filled.rows)[filled.rows] - 1)
    for column in np.flatnonzero(dense[: len(differing)] & (differing == 0)).tolist():
        own, rest = numbers[columns == column], numbers[columns != column]
        # Everyone may well give 5 to one film of six.
        if len(own) > 4 and own.max() > 2 and (np.ptp(own) or _uneven(rest).mean() > 0.5):
            yield column


def _other_range(table: Table, filled: Filled, dense: Bools, source: Source) -> list[int]:
    """A few columns that pass a scale's end, or fall between its steps, where no other does."""
    numbers, columns = filled.values.numbers, filled.columns
    sizes, counts = np.abs(numbers), np.bincount(columns, minlength=len(dense))
    ends = source.scale_ends()
    for top in (*([max(map(abs, ends))] if ends else TOPS), None):
        unusual = _uneven(numbers) if top is None else sizes > top
        if not 0 < np.count_nonzero(unusual) < len(unusual) / 2:
            continue
        odd = np.bincount(columns[unusual], minlength=len(dense))
        found = np.flatnonzero(odd)
        if not (dense & (4 * odd > counts))[found].all():
            continue
        theirs = np.isin(columns, found)
        rest, others = numbers[~theirs], np.count_nonzero(counts) - len(found)
        if len(rest) < 6 or not np.ptp(rest):
            continue
        if _apart(sizes[theirs], np.abs(rest), top, others / len(found)):
            return found.tolist()
    return []


def _apart(own: Floats, rest: Floats, top: float | None, ratio: float) -> bool:
    """Whether this is more than a favourite item. There are `ratio` other columns for each."""
    if top in (1, 5, 10, 100) and np.median(own) > max(2 * top, 10) and ratio > 1:
        return True
    # The rest must show that their scale ends here: by crowding its end, or by a clear gap.
    ends = top is None or np.mean(rest == top) >= 0.1 or own.min() > top + 1
    return bool(ends and len(rest) >= PLENTY and ratio > 3)


def _uneven(numbers: Floats) -> Bools:
    uneven: Bools = 2 * numbers != np.rint(2 * numbers)
    return uneven
