"""A world's camps: the ones that its file names, or else the ones in its ratings."""

from collections import Counter

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.people.camps import find_camps, given_users, side_of_users
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps
from paris_tui.errors import ParisError
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.vocabulary import NO_RATING, folded

_COLOURS = {
    **dict.fromkeys(["red", "r", "rep", "republican", "republicans", "gop", "1", "+1"], RED),
    **dict.fromkeys(["blue", "d", "dem", "democrat", "democrats", "democratic", "-1"], BLUE),
}
_NEITHER = NO_RATING | {"neither", "neutral", "independent", "other"}


def choose_camps(
    parsed: ParsedRatings, truth: RecordedTruth, users: list[str], items: list[str], like: float
) -> tuple[Camps | None, str]:
    """The camps, or None and the reason."""
    of_users = [folded(parsed.user_camps.get(id, "")) for id in users] if parsed.user_camps else []
    of_items = [folded(parsed.item_camps.get(id, "")) for id in items] if parsed.item_camps else []
    counts = Counter(of_users) + Counter(of_items)
    sides = _sides(counts)
    if not sides:
        if of_users or of_items:
            parsed.left_out.append("the camp column, which does not name two camps")
        return _found(parsed, truth, users, len(items), like)
    user_sides, item_sides = (
        np.array([sides.get(label, 0) for label in each], np.int8) for each in (of_users, of_items)
    )
    if of_users and of_items and not (user_sides.any() and item_sides.any()):
        raise ParisError(
            f"{parsed.name} calls its users' camps and its items' camps by different names; "
            "use the same two in both columns."
        )
    if not of_users:
        user_sides = side_of_users(truth, like, item_sides)
    camps = given_users(truth, len(items), like, user_sides)
    if others := sorted(counts.keys() - sides.keys() - NO_RATING):
        shown = ", ".join(repr(label[:30]) for label in others[:8])
        more = f" and {len(others) - 8:,} more" if len(others) > 8 else ""
        parsed.left_out.append(f"labels that count as neither camp: {shown}{more}")
    if not of_items and not camps.items.any():
        # With no item on a side, nobody could ever hear the other one, whatever was recommended.
        named = " and ".join(map(repr, sides))
        parsed.left_out.append(f"the file's camps, {named}, as no item divides them")
        return _found(parsed, truth, users, len(items), like)
    parsed.understood["Camps"] = "as named in the file: " + ", ".join(
        f"{label!r} is {'red' if side == RED else 'blue'}" for label, side in sides.items()
    )
    return Camps(user_sides, item_sides if of_items else camps.items, camps.lean), ""


def _sides(counts: Counter[str]) -> dict[str, int]:
    """The labels that name a colour, or else the two commonest. Any other is neither."""
    named = {label: _COLOURS[label] for label in sorted(counts) if label in _COLOURS}
    if set(named.values()) == {RED, BLUE}:
        return named
    labels = sorted(counts.keys() - _NEITHER, key=lambda label: (-counts[label], label))[:2]
    labels.sort(key=lambda label: (-_COLOURS.get(label, 0), label))
    return dict(zip(labels, (RED, BLUE), strict=True)) if len(labels) == 2 else {}


def _found(
    parsed: ParsedRatings, truth: RecordedTruth, users: list[str], n_items: int, like: float
) -> tuple[Camps | None, str]:
    camps, why_not = find_camps(truth, n_items, like)
    if camps:
        parsed.understood["Camps"] = "found from the ratings"
    if camps and parsed.reds:
        parsed.understood["Camps"] += "; the one with more Republicans is red"
        if camps.users[[id in parsed.reds for id in users]].sum() < 0:
            camps = Camps(-camps.users, -camps.items, -camps.lean)
    return camps, why_not
