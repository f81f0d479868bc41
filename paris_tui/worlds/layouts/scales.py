"""From ratings to their scale."""

import re

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import HIGH, LOW, Scale
from paris_tui.settings.source import comma_list
from paris_tui.worlds.answers import ORDINAL
from paris_tui.worlds.layouts.values import GIVEN, NUMBER, TEXT, Values, as_numbers

Scaled = tuple[Floats, Scale]  # ratings, and the scale that they are on
VOTES = Scale(LOW, HIGH, votes=True)
# The first of these that holds every rating is the guess.
USUAL = (
    *((0, 1), (1, 5), (0.5, 5), (0, 5), (1, 7), (1, 10), (0, 10), (0, 20), (0, 100)),
    *((-1, 1), (-2, 2), (-3, 3), (-5, 5), (-10, 10), (-100, 100)),
)
WELL_USED = 20  # ratings at each end, which show that a scale such as 1..4 stops there
_CODE = re.compile(r"-[12]|-?([789]|9+[6-9]|66+|77+|88+)")  # what surveys write for no answer


def on_scale(values: Values, full: bool = False) -> Scaled:
    """Ratings with no blanks among them, and their scale. A `full` matrix had no blank at all."""
    ratings, kinds, source = values.numbers, values.kinds, values.table.source
    worded = np.count_nonzero(kinds > TEXT) > np.count_nonzero(kinds == NUMBER)
    # Words and numbers share no scale, so whichever are fewer cannot be read.
    wrong = kinds != GIVEN if source.answers else kinds <= TEXT if worded else kinds != NUMBER
    if wrong.any():
        _ask_about_words(values, wrong)
    if ends := source.scale_ends():
        values.ask(kinds > TEXT, "is a word, so --scale does not apply; leave that option out")
        outside = (ratings < ends[0]) | (ratings > ends[1])
        values.ask(outside, f"is outside --scale {source.scale}", _as_codes(ratings[outside]))
        return ratings, Scale(*ends)
    if source.answers:
        return _ranked(ratings, len(source.listed("answers")))
    levels, counts = np.unique(ratings, return_counts=True)
    if {*levels} <= {-1, 1} if worded else levels[:3].tolist() in ([0, 1], [-1, 1], []):
        return _ranked(1.0 + (ratings == 1), 2)
    return _steps(ratings, levels) if worded else (ratings, _guess(values, levels, counts, full))


def _ask_about_words(values: Values, wrong: Bools) -> None:
    odd, used, readings = values.at(wrong).texts(), values.texts(), {}
    if len(odd) < min(6, len(used)):
        readings["that is no rating"] = {"missing": comma_list(odd)}
    if len(used) < 12 and not (values.table.source.scale or values.table.source.answers):
        # Known words keep their order, and the rest are offered as the middle of the scale.
        steps = np.nan_to_num(as_numbers(pa.array(used))[0], posinf=0)
        ordered = comma_list(used[n] for n in steps.argsort(kind="stable"))
        readings["these are the steps (put them in order, worst first)"] = {"answers": ordered}
    known = "one of --answers" if values.table.source.answers else "a rating that fits the scale"
    values.ask(wrong, f"is not {known}", readings)


def _steps(ratings: Floats, levels: Floats) -> Scaled:
    """Plain 'agree' is step 4 of 5 beside 'strongly', 5 of 5 beside 'somewhat', 6 of 7 by both."""
    if levels[0] < ORDINAL and levels[-1] > 0 and (levels[levels < 0] < ORDINAL).all():
        return _ranked(np.searchsorted(levels, ratings) + 1.0, len(levels))
    ratings = np.where(ratings < ORDINAL, ratings - ORDINAL, ratings)
    strengths = np.setdiff1d(np.abs(ratings), [0])
    if len(strengths) == 1 and strengths[0] > 1:
        strengths = np.append(1, strengths)
    middle, away = max(2, len(strengths)) + 1, np.searchsorted(strengths, np.abs(ratings)) + 1.0
    return _ranked(middle + np.sign(ratings) * away, 2 * middle - 1)


def _ranked(places: Floats, steps: int) -> Scaled:
    """From places that start at 1. A scale of two steps is a vote."""
    return (places, Scale(1, steps)) if steps > 2 else (np.where(places == 2, HIGH, LOW), VOTES)


def _guess(values: Values, levels: Floats, counts: Ints, full: bool) -> Scale:
    ratings, low, high = values.numbers, float(levels[0]), float(levels[-1])
    used = low if low % 0.5 == 0 else float(np.floor(low)), float(np.ceil(high))
    usual = next((ends for ends in USUAL if ends[0] <= low and high <= ends[1]), None)
    lowest, highest = usual or used
    if levels[:4].tolist() == [-1, 0, 1]:
        readings = {"it is a pass": {"missing": "0"}, "it counts as a like": {"scale": "-1..1"}}
        values.ask(ratings == 0, "among -1 and 1 may be a pass or a neutral rating", readings)
    if len(codes := likely_codes(levels, counts, full)):
        readings = _as_codes(codes) | _as_scale((lowest, highest))
        values.ask(np.isin(ratings, codes), "stands apart, as a slip or a code would", readings)
    well_used = min(counts[0], counts[-1]) >= WELL_USED and low < high
    if well_used and low in (0, 0.5, 1, -high) and high in range(21):
        return Scale(low, high)
    # Generous raters come near the top of their scale. Ratings that do not may have another.
    middle, wide = (lowest + highest) / 2, highest > 10
    above = counts[levels > middle].sum() / counts.sum()
    short = high < (middle + highest) / 2 if low >= middle else high < middle
    one_sided = (short and (wide or counts.sum() >= 10)) or (wide and above < 0.01)
    one_sided |= highest == 100 and counts[np.abs(levels) > 10].sum() < counts.sum() / 5
    moved = ((levels >= (lowest + used[1]) / 2) & (levels < middle)).any()
    if not usual or low == high or one_sided or (moved and counts[-1] >= WELL_USED / 2):
        problem = "is the highest rating, and where the scale ends decides what is a like"
        values.ask(ratings == high, problem, _as_scale((lowest, used[1]), (lowest, highest)))
    return Scale(float(lowest), float(highest))


def likely_codes(levels: Floats, counts: Ints, full: bool = False) -> Floats:
    """Values that would stretch the scale, if they are only slips or codes for 'not rated'."""
    negative, high = levels[levels < 0], levels[-1]
    # Real negative ratings mirror the positive ones, so codes lie beyond that.
    mirrored = -high in negative and high != 9
    odd = negative[negative < -high] if mirrored else negative
    marked = (levels[0] == -9 and high < 8) or ((mirrored or high > 3) and are_codes(odd))
    start = len(odd) if (marked or len(negative) == 1) and not (odd % 1).any() else 0
    for end in range(max(start + 2, len(levels) - 4), len(levels)):
        top, over, inside = levels[end - 1], levels[end:], counts[start:end].sum()
        gap, width, codes = over[0] > top + 1, top - levels[start], are_codes(over)
        # As far from the rest as the rest are wide, as 99 is.
        far = over[0] - top >= width and over[0] > 10 and over[0] != -levels[0]
        far &= len(over) == 1 or codes
        # Past the end of a usual scale, and far rarer than that end, as a mistyped 6 is.
        rare = counts[end:].max() * (2 if high in (8, 9) else 4) < counts[end - 1]
        slip = rare and top in (5, 7, 10, 100) and (gap or high not in (7, 10))
        # After a step that nobody used, and not just the likes of a divided crowd.
        aside = gap and inside >= WELL_USED and (top > 3 or 2 * counts[end:].sum() < inside)
        if far or (slip and levels[start] >= 0) or (aside and top <= 10 and codes):
            return np.append(levels[:start], over)
    if levels[0] == 0 and len(levels) > 3 and levels[1] >= 0.5:
        start = int(2 * counts[0] > counts.sum() or (full and high in (5, 7)))
    return levels[:start]


def are_codes(values: Floats) -> bool:
    return all(_CODE.fullmatch(f"{value:g}") for value in values)


def _as_codes(codes: Floats) -> dict[str, dict[str, str]]:
    written = [f"{code:.15g}" for code in np.unique(codes)[:13]]
    return {"that is no rating": {"missing": ",".join(written)}} if len(written) < 13 else {}


def _as_scale(*scales: tuple[float, float]) -> dict[str, dict[str, str]]:
    written = (f"{low:.15g}..{high:.15g}" for low, high in scales if low < high)
    return {f"the scale is {scale}": {"scale": scale} for scale in written}
