"""What a file's labels say of its camps: who is in them, or only what to call them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.people.camps import find_camps, given_users, side_of_users
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import LONGEST_CAMP_NAME
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.vocabulary import NO_RATING, folded

MOSTLY = 0.8  # of a camp must be in one of the file's groups, for it to take that name

_UNNAMED = {"red": RED, "1": RED, "+1": RED, "blue": BLUE, "-1": BLUE}
_COLOURS = {
    **_UNNAMED,
    **dict.fromkeys(["r", "rep", "republican", "republicans", "gop"], RED),
    **dict.fromkeys(["d", "dem", "democrat", "democrats", "democratic"], BLUE),
}
_NEITHER = NO_RATING | {"neither", "neutral", "independent", "other", "both"}


def choose_camps(
    parsed: ParsedRatings,
    source: Source,
    truth: RecordedTruth,
    users: list[str],
    items: list[str],
    like: float,
) -> tuple[Camps | None, str]:
    """The camps that the file gives, or else those in its ratings, or None and the reason."""
    camps, why_not = _given(parsed, source, truth, users, items, like), ""
    if camps is None:
        camps, why_not = _found(parsed, truth, users, len(items), like)
    return camps and camps.named(source.names_of_camps()), why_not


def groups_of(parsed: ParsedRatings, users: list[str]) -> list[str] | None:
    """Each user's group by the file, or "", if it has two or more."""
    labels = parsed.groups or parsed.user_camps
    if not labels:
        return None
    spellings = _spellings(Counter(labels.values()))
    groups = [spellings.get(folded(labels.get(id, "")), "") for id in users]
    return groups if len(set(groups) - {""}) > 1 else None


def _given(
    parsed: ParsedRatings,
    source: Source,
    truth: RecordedTruth,
    users: list[str],
    items: list[str],
    like: float,
) -> Camps | None:
    of_users = [parsed.user_camps.get(id, "") for id in users] if parsed.user_camps else []
    of_items = [parsed.item_camps.get(id, "") for id in items] if parsed.item_camps else []
    spellings = _spellings(Counter(of_users + of_items))
    of_users, of_items = ([folded(label) for label in each] for each in (of_users, of_items))
    sides = _sides(Counter(of_users + of_items))
    if not sides:
        if column := source.user_camp_column or source.item_camp_column:
            raise ParisError(
                f"The column {column!r} of {parsed.table.name} does not name two camps: it holds "
                f"{_listed(sorted(spellings)) or 'no labels'}."
            )
        if of_users or of_items:
            parsed.table.left_out.append("the camp column, which does not name two camps")
        return None
    user_sides, item_sides = (
        np.array([sides.get(label, 0) for label in each], np.int8) for each in (of_users, of_items)
    )
    if of_users and of_items and not (user_sides.any() and item_sides.any()):
        raise ParisError(
            f"{parsed.table.name} calls its users' camps and its items' camps by different names; "
            "use the same two in both columns."
        )
    if not of_users:
        user_sides = side_of_users(truth, like, item_sides)
    camps = given_users(truth, len(items), like, user_sides, item_sides if of_items else None)
    if others := sorted(spellings.keys() - sides.keys()):
        parsed.table.left_out.append(f"labels that count as neither camp: {_listed(others)}")
    if not camps.items.any():
        # With no item on a side, nobody could ever hear the other one, whatever was recommended.
        named = " and ".join(map(repr, sides))
        parsed.table.left_out.append(f"the file's camps, {named}, as no item divides them")
        return None
    parsed.understood["Camps"] = "as named in the file: " + ", ".join(
        f"{label!r} is {CAMPS[side].name}" for label, side in sides.items()
    )
    names = {side: _name(spellings[label]) for label, side in sides.items()}
    return replace(camps, names={} if sides.keys() <= _UNNAMED.keys() else names, given=True)


def _found(
    parsed: ParsedRatings, truth: RecordedTruth, users: list[str], n_items: int, like: float
) -> tuple[Camps | None, str]:
    camps, why_not = find_camps(truth, n_items, like)
    if camps is None:
        return None, why_not
    parsed.understood["Camps"] = "found from the ratings"
    if "Republican" in parsed.groups.values():
        parsed.understood["Camps"] += "; the one with more Republicans is red"
        if camps.users[[parsed.groups.get(id) == "Republican" for id in users]].sum() < 0:
            camps = given_users(truth, n_items, like, -camps.users)
    if groups := groups_of(parsed, users):
        names = {side: _main_group(np.array(groups)[camps.users == side]) for side in (RED, BLUE)}
        if all(names.values()) and names[RED] != names[BLUE]:
            camps = replace(camps, names=names)
    return camps, ""


def _main_group(groups: Iterable[str]) -> str:
    """The group that most of these users are in, if it has a name and not just a number."""
    counts = Counter(filter(None, groups))
    for group, count in counts.most_common(1):
        if count >= MOSTLY * counts.total() and not group.isdecimal():
            return _name(str(group))
    return ""


def _sides(counts: Counter[str]) -> dict[str, int]:
    """The labels that name a colour, or else the two commonest. Any other is neither."""
    named = {label: _COLOURS[label] for label in sorted(counts) if label in _COLOURS}
    if set(named.values()) == {RED, BLUE}:
        return named
    labels = sorted(counts.keys() - _NEITHER, key=lambda label: (-counts[label], label))[:2]
    labels.sort(key=lambda label: (-_COLOURS.get(label, 0), label))
    return dict(zip(labels, (RED, BLUE), strict=True)) if len(labels) == 2 else {}


def _spellings(counts: Counter[str]) -> dict[str, str]:
    """From each folded label to the way it is most often written."""
    rarest_first = sorted(counts, key=lambda label: (counts[label], label))
    return {folded(label): label for label in rarest_first if folded(label) not in NO_RATING}


def _name(label: str) -> str:
    return f"Group {label}" if label.isdecimal() else label.strip()[:LONGEST_CAMP_NAME]


def _listed(labels: list[str]) -> str:
    more = f" and {len(labels) - 8:,} more" if len(labels) > 8 else ""
    return ", ".join(repr(label[:30]) for label in labels[:8]) + more
