"""From ratings to their scale."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.scale import HIGH, LOW, Scale
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.layouts.parsed import VOTES
from paris_tui.worlds.layouts.values import Values
from paris_tui.worlds.vocabulary import AGAINST, FOR, NEUTRAL

Fault: TypeAlias = Callable[[int, str], ParisError]  # of an entry's place and its problem

# The first of these that holds every rating is the guess.
USUAL = (
    *((0, 1), (1, 5), (0.5, 5), (0, 5), (1, 7), (1, 10), (0, 10), (0, 20), (0, 100)),
    *((-1, 1), (-2, 2), (-3, 3), (-5, 5), (-10, 10), (-100, 100)),
)
WELL_USED = 20  # ratings at each end, which show that a scale such as 1..4 stops there


def on_scale(
    values: Values, source: Source, fault: Fault, full: bool = False
) -> tuple[Floats, Scale]:
    """Ratings with no blanks among them, and their scale. A `full` matrix had no blank at all."""
    ratings = values.numbers
    for at in np.flatnonzero(np.isinf(ratings))[:1]:
        raise fault(
            at,
            "is not a rating like the others; write it as they are written, or, only if it "
            "means 'not rated', give it as --missing",
        )
    if values.worded and source.scale:
        raise fault(0, "is a word, so --scale does not apply; leave that option out")
    if ends := source.scale_ends():
        for at in np.flatnonzero((ratings < ends[0]) | (ratings > ends[1]))[:1]:
            raise fault(at, f"is outside --scale {source.scale}; widen that, or give --missing")
        return ratings, Scale(*ends)
    levels, counts = np.unique(ratings, return_counts=True)
    if not len(levels):
        return ratings, VOTES
    if values.worded and not set(levels) <= {AGAINST, FOR}:
        return _agreement(ratings, levels)
    if values.worded or levels[:3].tolist() in ([0, 1], [-1, 1]):
        return np.where(ratings == (FOR if values.worded else 1), HIGH, LOW), VOTES
    return ratings, _guess(
        levels, counts, full, lambda level, why: fault(int(np.argmax(ratings == level)), why)
    )


def _agreement(ratings: Floats, levels: Floats) -> tuple[Floats, Scale]:
    """Plain 'agree' is step 4 of 5 beside 'strongly', 5 of 5 beside 'somewhat', 6 of 7 by both."""
    strengths = np.setdiff1d(np.abs(levels - NEUTRAL), [0])
    if strengths.min(initial=np.inf) >= FOR - NEUTRAL:
        return ratings, Scale(1, 5)
    steps = np.searchsorted(strengths, np.abs(ratings - NEUTRAL)) + 1
    middle = max(2, len(strengths)) + 1
    return middle + np.sign(ratings - NEUTRAL) * steps, Scale(1, 2 * middle - 1)


def _guess(
    levels: Floats, counts: Ints, full: bool, fault: Callable[[float, str], ParisError]
) -> Scale:
    low, high = float(levels[0]), float(levels[-1])
    if low == high:
        raise fault(
            low, "is the only rating given, so the scale is unknown; give it, as in --scale 1..5"
        )
    if levels[:4].tolist() == [-1, 0, 1]:
        raise fault(
            0,
            "among -1 and 1 may be a pass or a neutral rating; give --missing 0 for passes, "
            "or --scale -1..1 for a neutral rating, which counts as a like",
        )
    if (code := _likely_code(levels, counts, full)) is not None:
        raise fault(
            code,
            f"may be a slip, or a code for no rating; if a code, give --missing {code:g}, "
            "and if a real rating, give the scale, as in --scale 0..10",
        )
    if min(counts[0], counts[-1]) >= WELL_USED and low in (0, 1, -high) and high in range(21):
        return Scale(low, high)
    for lowest, highest in USUAL:
        if lowest <= low and high <= highest:
            if _too_wide(lowest, highest, levels, counts):
                raise fault(
                    high,
                    f"is the highest rating, so on the nearest usual scale, {lowest}..{highest}, "
                    "all or nearly all would fall on one side; give --scale LOW..HIGH",
                )
            return Scale(float(lowest), float(highest))
    problem = "fits no usual scale; give --scale LOW..HIGH, or another --rating-column"
    raise fault(max(low, high, key=abs), problem)


def _too_wide(lowest: float, highest: float, levels: Floats, counts: Ints) -> bool:
    """Generous raters come near the top of their scale. Ratings that do not may have another."""
    middle, wide = (lowest + highest) / 2, highest > 10
    if not wide and counts.sum() < 10:  # a handful can fall anywhere
        return False
    if levels[0] >= middle:
        return bool(levels[-1] < (middle + highest) / 2)
    above = counts[levels > middle].sum() / counts.sum()  # a slip such as 11 widens 1..10 too
    return bool(levels[-1] < middle or (wide and above < 0.01))


def _likely_code(levels: Floats, counts: Ints, full: bool) -> float | None:
    """A value such as 99, −1 or 0 that would stretch the scale if it only means 'not rated'."""
    for end, rest in ((levels[-1], levels[:-1]), (levels[0], levels[1:])):
        apart = min(abs(end - rest[0]), abs(end - rest[-1])) >= rest[-1] - rest[0] > 0
        if apart and end != -rest[-1] and (abs(end) > 10 or (end == 9 and len(rest) > 3)):
            return float(end)
    low, following, high = levels[0], levels[1], levels[-1]
    if low < 0 <= following and low != -high:
        return float(low)
    if low == 0 and following >= 0.5 and len(levels) > 3:
        return 0 if counts[0] > counts[1:].sum() or (full and high == 5) else None
    return None
