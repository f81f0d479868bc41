"""Tables of means, with every cell already text."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from paris_tui.experiments.runs import CAMP_NAMES
from paris_tui.experiments.sweep import Row
from paris_tui.experiments.wording import difference, interval, p_value, title

Columns = dict[str, list[str]]
CAMP_COLUMNS = [f"{name}_{camp}" for name in ("ovhr_tk", "opposite_reach") for camp in CAMP_NAMES]


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int  # this many columns come first, and are words; the rest are figures

    def only(self, kept: Iterable[bool]) -> "TextTable":
        return self._replace(rows=list(compress(self.rows, kept)))


def text_table(name: str, columns: Columns, labels: int) -> TextTable:
    return TextTable(name, list(columns), [*zip(*columns.values(), strict=True)], labels)


def measure_columns(rows: Sequence[Row], measures: Iterable[str]) -> Columns:
    """Of the measures that are defined in any row."""
    defined = (name for name in measures if any(row[name] is not None for row in rows))
    return {title(name): [interval(row, name) for row in rows] for name in defined}


def tested_columns(rows: Sequence[Row], metric: str, p: str) -> Columns:
    """The metric and, if anything was compared, its difference and the p under this key."""
    columns = {title(metric): [interval(row, metric) for row in rows]}
    if any(row["difference"] is not None for row in rows):
        columns["Δ"] = [difference(row, metric) for row in rows]
        columns["p"] = [p_value(row[p]) for row in rows]
    return columns
