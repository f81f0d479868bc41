"""The statements that divide a group most, and those that it most shares."""

from typing import NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Bools, Floats
from paris_tui.views.group import Group

LEAST_RATERS = 2  # in each camp, or one more where the group counts as one
CLEAR_MAJORITY = 2 / 3
ONLY_SIDED = "None: every statement that was listed takes a side."


class Votes(NamedTuple):
    liked: int
    rated: int

    @property
    def share(self) -> float:
        return self.liked / self.rated


class Statement(NamedTuple):
    item: int
    votes: dict[int, Votes]  # by camp, or under 0 alone where the group counts as one


class Statements(NamedTuple):
    divisive: list[Statement]
    shared: list[Statement]
    by_camp: bool
    with_bots: bool  # whether their ratings are counted
    only_sided: bool  # no statement was listed that the world's own camps share


def statements(group: Group, most: int) -> Statements:
    """Bots' ratings count only where the people's own are too few to say anything."""
    found = _among(group, ~group.bots, most)
    if group.bots.any() and not (found.divisive or found.shared):
        return _among(group, np.ones(group.size, bool), most)
    return found


def _among(group: Group, counted: Bools, most: int) -> Statements:
    """Each is ranked by its figure less a standard error, so that a few votes do not top many."""
    people, items, liking = group.ratings
    members = {camp: counted & (group.camps == camp) for camp in (RED, BLUE)}
    by_camp = all(each.sum() >= LEAST_RATERS for each in members.values())
    members = members if by_camp else {0: counted}
    liked, rated = (
        np.array(
            [
                np.bincount(items[m[people] & wanted], minlength=len(group.item_camps))
                for m in members.values()
            ]
        )
        for wanted in (liking >= 0, True)
    )
    share, chance = liked / np.maximum(rated, 1), (liked + 1) / (rated + 2)
    variance = chance * (1 - chance) / (rated + 3)
    enough = (rated >= LEAST_RATERS + (not by_camp)).all(0)

    def best(score: Floats, fits: Bools) -> list[Statement]:
        fitting = np.flatnonzero(fits & enough)
        return [
            Statement(
                n,
                {camp: Votes(liked.item(c, n), rated.item(c, n)) for c, camp in enumerate(members)},
            )
            for n in fitting[np.argsort(-score[fitting], kind="stable")][:most].tolist()
        ]

    shared = (share >= 0.5).all(0) & (share > 0.5).any(0) if by_camp else share[0] >= CLEAR_MAJORITY
    if by_camp:
        apart = (share.max(0) > 0.5) & (share.min(0) < 0.5)
        divisive = best(np.ptp(chance, axis=0) - np.sqrt(variance.sum(0)), apart)
    else:
        apart = share[0] > 1 - CLEAR_MAJORITY - 1e-9
        divisive = best(-abs(chance[0] - 0.5) - np.sqrt(variance[0]), apart & ~shared)
    agreed = best((chance - np.sqrt(variance)).min(0), shared)
    with_bots, only_sided = group.bots[counted].any(), group.item_camps[items].all()
    return Statements(divisive, agreed, by_camp, bool(with_bots), by_camp and bool(only_sided))
