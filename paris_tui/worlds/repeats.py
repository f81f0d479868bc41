"""Where a user rated an item more than once, the latest rating stands."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.tables.table import Table, as_text, coded
from paris_tui.worlds.vocabulary import NO_RATING, folded, number

_WAY_OUT = "write dates as 2024-01-31"
_GROUPED = re.compile(r"\d{1,3}([,.\s]\d{3})+")  # 1,500,232,652
_OVER_12 = r"(1[3-9]|2\d|3[01])"
_DAY_FIRST = rf"^\s*({_OVER_12}[-/]\d\d?[-/]|\d\d?\.\d\d?\.)"
_MONTH_FIRST = rf"^\s*\d\d?[-/]{_OVER_12}[-/]"


def latest(parsed: ParsedRatings, pairs: Ints) -> tuple[Ints, Ints | slice]:
    """The distinct pairs in order, and the entry that stands for each. This uses `pairs` up.

    With no times, or equal ones, the later row stands.
    """
    if (pairs[1:] > pairs[:-1]).all():  # as MovieLens and most exports come
        return pairs, slice(None)
    pairs, order = _sorted(pairs)
    last: Bools = np.append(pairs[1:] != pairs[:-1], True)
    if last.all():
        return pairs, order
    parsed.table.left_out.append(f"earlier ratings of an item rated again: {np.sum(~last):,}")
    repeated = ~(last & np.roll(last, 1))
    rivals, ends = order[repeated], last[repeated]
    winners = [
        rivals[np.lexsort((rivals, times, pairs[repeated]))][ends]
        for times in _times(parsed.table, parsed.roles.get("time"), parsed.rows[rivals])
    ]
    first, second = (
        np.nan_to_num(parsed.ratings[winners[0]]),
        np.nan_to_num(parsed.ratings[winners[-1]]),
    )
    for at in winners[0][first != second][:1]:
        problem = f"could be day or month first, which decides the latest rating; {_WAY_OUT}"
        raise parsed.table.fault(parsed.rows[at], parsed.roles["time"], problem)
    order[repeated & last] = winners[0]
    return pairs[last], order[last]


def _sorted(pairs: Ints) -> tuple[Ints, Ints]:
    """Where a pair and its place fit in one number, sorting that is far faster than argsort."""
    bits = len(pairs).bit_length()
    if int(pairs.max()).bit_length() + bits > 63:
        order = np.argsort(pairs)
        return pairs[order], order
    order = np.arange(len(pairs))
    pairs <<= bits
    pairs |= order
    pairs.sort()
    np.bitwise_and(pairs, (1 << bits) - 1, out=order)
    pairs >>= bits
    return pairs, order


def _times(table: Table, column: int | None, rows: Ints) -> list[Floats | Ints]:
    """The rows' times under each reading of dates such as 01/02/2024 that the column allows."""
    if column is None:
        return [rows]
    cells = table.columns[column].take(rows)
    if pa.types.is_timestamp(cells.type):
        cells = cells.cast(pa.int64())
    with suppress(pa.ArrowInvalid):
        whole = pa.types.is_integer(cells.type) and not cells.null_count
        return [
            (cells if whole else as_text(cells)).cast(pa.int64()).to_numpy(zero_copy_only=False)
        ]
    everything = as_text(table.columns[column])
    shown = [
        day_first
        for day_first, pattern in ((True, _DAY_FIRST), (False, _MONTH_FIRST))
        if pc.any(pc.match_substring_regex(everything, pattern)).as_py()
    ]
    written, readings = coded(cells), []
    for day_first in shown or (True, False):
        seconds = np.array([_seconds(text, day_first) for text in written.texts.to_pylist()])
        for row in rows[np.isnan(seconds)[written.codes]][:1]:
            problem = f"is not a time, and this item is rated twice; {_WAY_OUT}"
            raise table.fault(row, column, problem)
        readings.append(seconds[written.codes])
    return [*readings]


def _seconds(text: str, day_first: bool) -> float:
    """NaN if unreadable. A rating with no time is older than any that has one."""
    from dateutil.parser import parse

    if folded(text) in NO_RATING:
        return -np.inf
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if (count := number(text)) is not None:
        return count
    with suppress(ValueError, ArithmeticError), warnings.catch_warnings(action="ignore"):
        try:
            time = datetime.fromisoformat(text)
        except ValueError:
            year_first = bool(re.match(r"\d{4}", text))
            time = parse(text, default=datetime(2000, 1, 1), dayfirst=day_first and not year_first)
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
    return np.nan
