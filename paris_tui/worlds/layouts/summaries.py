"""Rows and columns that a spreadsheet works out from the ratings."""

import numpy as np
import pyarrow.compute as pc

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.worlds.layouts.headings import SUMMARY
from paris_tui.worlds.tables.table import CodedColumn


def summary_rows(side: CodedColumn) -> list[str]:
    """The ids that name a statistic."""
    return sorted(side.texts.filter(pc.match_substring_regex(side.texts, SUMMARY)).to_pylist())


def extremes(
    names: CodedColumn, along: Ints, across: Ints, ratings: Floats, others: bool
) -> list[str]:
    """Max and Min are people, unless they hold exactly that, beside each other or `others`."""
    found = []
    for name in names.texts.filter(pc.match_substring_regex(names.texts, r"(?i)^m(ax|in)\.?$")):
        own, sign = names.among([text := name.as_py()])[along], 1 if "x" in text.lower() else -1
        peaks = np.full(across.max(initial=0) + 1, -np.inf)
        np.maximum.at(peaks, across[~own], sign * ratings[~own])
        # Among very few others, a person could match by chance.
        telling = 3 <= own.sum() == np.isfinite(peaks).sum() <= np.sum(~own) / 4
        if telling and np.array_equal(peaks[across[own]], sign * ratings[own]):
            found.append(text)
    return sorted(found) if others or len(found) > 1 else []
