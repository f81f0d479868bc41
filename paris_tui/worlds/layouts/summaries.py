"""Rows and columns that a spreadsheet works out from the ratings."""

import numpy as np
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.worlds.tables.table import CodedColumn
from paris_tui.worlds.vocabulary import SUMMARY


def statistics_among(names: CodedColumn, along: Ints, across: Ints, numbers: Floats) -> Bools:
    """Those named as a statistic. Max and Min are, if they hold just that and have company."""
    found: Bools = np.asarray(pc.match_substring_regex(names.texts, SUMMARY))[names.codes]
    extremes = np.zeros_like(found)
    doubted = np.asarray(pc.match_substring_regex(names.texts, r"(?i)^m(ax|in)\.?$"))[names.codes]
    for line in np.flatnonzero(doubted)[:4]:
        sign = 1 if "x" in names.texts[names.codes[line]].as_py().lower() else -1
        own = (along == line) & np.isfinite(numbers)
        rest = (along != line) & ~found[along] & np.isin(across, across[own])
        peaks = np.full(across.max(initial=0) + 1, -np.inf)
        np.maximum.at(peaks, across[rest], np.nan_to_num(sign * numbers[rest], posinf=-np.inf))
        # Among very few others, a person could match by chance.
        telling = 3 <= own.sum() <= rest.sum() / 4
        extremes[line] = telling and np.array_equal(peaks[across[own]], sign * numbers[own])
    return found | extremes if found.any() or extremes.sum() > 1 else found


def ends_in_statistic(rows: Ints, columns: Ints, numbers: Floats) -> bool:
    """Whether the last row, however it is named, has its columns' sums or uneven means."""
    last = rows == rows.max(initial=0)
    own = numbers[last]
    if len(own) < 2 or not np.isfinite(numbers).all():
        return False
    if not ((own % 1).any() or own.max() > numbers[~last].max(initial=0)):
        return False
    sums, counts = (np.bincount(columns, ~last * each)[columns[last]] for each in (numbers, 1))
    return counts.min() > 2 and any(np.allclose(own, s, 0, 0.051) for s in (sums, sums / counts))
