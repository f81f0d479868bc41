"""From ratings to their scale."""

import math
import re
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import HIGH, LOW, Scale
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import comma_list
from paris_tui.worlds.answers import ORDINAL
from paris_tui.worlds.layouts.parsed import VOTES
from paris_tui.worlds.layouts.values import GIVEN, NUMBER, TEXT, Values
from paris_tui.worlds.messages import Readings, listed, masked
from paris_tui.worlds.tables.table import Cells, coded

# Makes the error about the cells that are marked, from their problem and how they could be read.
Ask: TypeAlias = Callable[[Bools, str, Readings], ParisError]

# The first of these that holds every rating is the guess.
USUAL = (
    *((0, 1), (1, 5), (0.5, 5), (0, 5), (1, 7), (1, 10), (0, 10), (0, 20), (0, 100)),
    *((-1, 1), (-2, 2), (-3, 3), (-5, 5), (-10, 10), (-100, 100)),
)
WELL_USED = 20  # ratings at each end, which show that a scale such as 1..4 stops there
_CODE = re.compile(r"-[12]|-?([789]|9+[6-9]|66+|77+|88+)")  # what surveys write for no answer


def on_scale(
    values: Values, texts: Cells, source: Source, ask: Ask, full: bool = False
) -> tuple[Floats, Scale]:
    """Ratings with no blanks among them, and their scale. A `full` matrix had no blank at all."""
    ratings, kinds = values.numbers, values.kinds
    worded = np.count_nonzero(kinds > TEXT) > np.count_nonzero(kinds == NUMBER)
    # Words and numbers share no scale, so whichever are fewer cannot be read.
    wrong = kinds != GIVEN if source.answers else kinds <= TEXT if worded else kinds != NUMBER
    if wrong.any():
        raise _unreadable(wrong, texts, source, ask)
    if worded and source.scale:
        raise ask(kinds > TEXT, "is a word, so --scale does not apply; leave that option out", {})
    if ends := source.scale_ends():
        if (outside := (ratings < ends[0]) | (ratings > ends[1])).any():
            readings = _as_codes(np.unique(ratings[outside]))
            raise ask(outside, f"is outside --scale {source.scale}", readings)
        return ratings, Scale(*ends)
    levels, counts = np.unique(ratings, return_counts=True)
    if (steps := len(source.listed("answers"))) > 2:
        return ratings, Scale(1, steps)
    two_ways = {*levels} <= {-1, 1} if worded else levels[:3].tolist() in ([0, 1], [-1, 1], [])
    if steps or two_ways:
        return _votes(ratings == (steps or 1))
    if worded:
        return _steps(ratings, levels)
    return ratings, _guess(levels, counts, full, lambda odd, *why: ask(np.isin(ratings, odd), *why))


def _votes(in_favour: Bools) -> tuple[Floats, Scale]:
    return np.where(in_favour, HIGH, LOW), VOTES


def _unreadable(wrong: Bools, texts: Cells, source: Source, ask: Ask) -> ParisError:
    odd, used = (coded(cells).texts[:13].to_pylist() for cells in (texts.filter(wrong), texts))
    readings = {}
    if not wrong.all() and len(odd) < 6:
        readings["that means no rating"] = {"missing": comma_list(map(masked, odd))}
    if len(used) < 12 and not source.scale:
        readings[f"the scale is made of {listed(used)}"] = {"answers": "WORST,...,BEST"}
    known = "a known rating" if wrong.all() else "a rating like the others"
    return ask(wrong, f"is not {'one of --answers' if source.answers else known}", readings)


def _steps(ratings: Floats, levels: Floats) -> tuple[Floats, Scale]:
    """Plain 'agree' is step 4 of 5 beside 'strongly', 5 of 5 beside 'somewhat', 6 of 7 by both."""
    if levels[0] < ORDINAL and levels[-1] > 0 and (levels[levels < 0] < ORDINAL).all():
        places: Floats = np.searchsorted(levels, ratings).astype(np.float64) + 1.0
        return (places, Scale(1, len(levels))) if len(levels) > 2 else _votes(places == 2)
    ratings = np.where(ratings < ORDINAL, ratings - ORDINAL, ratings)
    strengths = np.setdiff1d(np.abs(ratings), [0])
    if len(strengths) == 1 and strengths[0] > 1:
        strengths = np.append(1, strengths)
    middle = max(2, len(strengths)) + 1
    steps: Floats = middle + np.sign(ratings) * (np.searchsorted(strengths, np.abs(ratings)) + 1.0)
    return steps, Scale(1, 2 * middle - 1)


def _guess(
    levels: Floats, counts: Ints, full: bool, ask: Callable[[Floats, str, Readings], ParisError]
) -> Scale:
    low, high = float(levels[0]), float(levels[-1])
    used = low if low % 0.5 == 0 else math.floor(low), math.ceil(high)
    usual = next((ends for ends in USUAL if ends[0] <= low and high <= ends[1]), None)
    lowest, highest = usual or used
    if low == high:
        problem = "is the only rating given, so the scale is unknown"
        raise ask(levels, problem, _as_scale(usual if usual and low > 1 else (min(low, 1), 5)))
    if levels[:4].tolist() == [-1, 0, 1]:
        readings = {"it is a pass": {"missing": "0"}, "it counts as a like": {"scale": "-1..1"}}
        raise ask(levels[1:2], "among -1 and 1 may be a pass or a neutral rating", readings)
    if len(codes := likely_codes(levels, counts, full)):
        problem = "stands apart from the other ratings, as a slip or a code would"
        raise ask(codes, problem, {**_as_codes(codes), **_as_scale((lowest, highest))})
    if min(counts[0], counts[-1]) >= WELL_USED and low in (0, 0.5, 1, -high) and high in range(21):
        return Scale(low, high)
    if not usual:
        problem = "fits no usual scale; check that this column holds ratings"
        raise ask(np.array([max(low, high, key=abs)]), problem, _as_scale(used))
    # Generous raters come near the top of their scale. Ratings that do not may have another.
    middle, wide = (lowest + highest) / 2, highest > 10
    above = counts[levels > middle].sum() / counts.sum()
    short = high < (middle + highest) / 2 if low >= middle else high < middle
    one_sided = (short and (wide or counts.sum() >= 10)) or (wide and above < 0.01)
    one_sided |= highest == 100 and counts[np.abs(levels) > 10].sum() < counts.sum() / 5
    moved = ((levels >= (lowest + high) / 2) & (levels < middle)).any()
    if one_sided or (moved and counts[-1] >= WELL_USED / 2):
        problem = "is the highest rating, and where the scale ends decides what is a like"
        raise ask(levels[-1:], problem, {**_as_scale((lowest, used[1])), **_as_scale(usual)})
    return Scale(float(lowest), float(highest))


def likely_codes(levels: Floats, counts: Ints, full: bool = False) -> Floats:
    """Values that would stretch the scale, if they are only slips or codes for 'not rated'."""
    start, high = _negative_codes(levels, counts), levels[-1]
    for end in range(max(start + 2, len(levels) - 4), len(levels)):
        top, over, inside = levels[end - 1], levels[end:], counts[start:end].sum()
        gap, width = over[0] > top + 1, top - levels[start]
        # As far from the rest as the rest are wide, as 99 is.
        far = over[0] - top >= width and over[0] > 10 and over[0] != -levels[0]
        # Past the end of a usual scale, and far rarer than that end, as a mistyped 6 is.
        rare = counts[end:].max() * (2 if high in (8, 9) else 4) < counts[end - 1]
        # After a step that nobody used, and not just the likes of a divided crowd.
        aside = gap and inside >= WELL_USED and (top > 3 or 2 * counts[end:].sum() < inside)
        if (
            (far and (len(over) == 1 or are_codes(over)))
            or (rare and top in (5, 7, 10, 100) and (gap or high not in (7, 10)))
            or (aside and top <= 10 and are_codes(over))
        ):
            return np.append(levels[:start], over)
    if levels[0] == 0 and len(levels) > 3 and levels[1] >= 0.5:
        start = int(2 * counts[0] > counts.sum() or (full and high in (5, 7)))
    return levels[:start]


def _negative_codes(levels: Floats, counts: Ints) -> int:
    """How many of the lowest values are codes. Real negative ratings mirror the positive ones."""
    negative, high = levels[levels < 0], levels[-1]
    if not len(negative) or (negative % 1).any() or (levels[0] == -high and high != 9):
        return 0
    if 0 < high < 4 and -high in negative and are_codes(beyond := negative[negative < -high]):
        return len(beyond)
    few = 3 * counts[: len(negative)].sum() < counts.sum() and high > 3 and are_codes(negative)
    return len(negative) if len(negative) == 1 or few or (levels[0] == -9 and 0 < high <= 7) else 0


def are_codes(values: Floats) -> bool:
    return all(_CODE.fullmatch(f"{value:g}") for value in values)


def _as_codes(codes: Floats) -> Readings:
    written = [f"{code:.15g}" for code in codes]
    return {"that is no rating": {"missing": ",".join(written)}} if len(codes) < 13 else {}


def _as_scale(ends: tuple[float, float]) -> Readings:
    low, high = (f"{end:.15g}" for end in ends)
    return {f"ratings run from {low} to {high}": {"scale": f"{low}..{high}"}}
