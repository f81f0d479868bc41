"""A world's camps in figures, and what to try where they are weak or missing."""

from collections import Counter
from typing import Any

import numpy as np

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.measures.camp_quality import agreement, strength
from paris_tui.engine.model.split import ENOUGH, Tally
from paris_tui.engine.people.camps import DEFINING, find_camps
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import Camps, World

WEAK = 0.08  # strength, for equal camps: Polis conversations with clear groups have 0.1 to 0.3
MOST_GROUPS = 12  # listed by name


def portray_camps(world: World, users: Ints, items: Ints, ratings: Floats) -> dict[str, Any]:
    """From the recorded ratings, or from a sample of a generated world's."""
    camps = world.camps and _figures(world, world.camps, users, items, ratings)
    groups = Counter(filter(None, world.groups or ()))
    return {
        "camps": camps,
        "no_camps": world.no_camps or None,
        "group_count": len(groups),
        "groups": dict(groups.most_common(MOST_GROUPS)),
        "advice": [] if camps and not camps["weak"] else _advice(world),
    }


def _figures(
    world: World, camps: Camps, users: Ints, items: Ints, ratings: Floats
) -> dict[str, Any]:
    colours = {CAMPS[camp].name: camp for camp in (RED, BLUE)}
    tally = Tally.of(camps.users[users], items, ratings, len(world.items))
    means = world.scale.outward(tally.means())

    def statement(item: int) -> dict[str, Any]:
        rated = {
            f"{colour}_mean": round(float(means[row, item]), 6) if tally.counts[row, item] else None
            for row, colour in enumerate(colours)
        }
        return {"item": world.items[item], "title": world.titles[item], **rated}

    gain = round(strength(users, items, ratings, camps.users, len(world.items)), 6)
    # However deep the divide, the error that camps can remove goes by the product of their shares.
    balance = 4 * tally.counts.sum(1).prod() / max(tally.counts.sum(), 1) ** 2
    return {
        **{
            f"{colour}_{kind}": int(np.sum(sides == camp))
            for kind, sides in (("users", camps.users), ("items", camps.items))
            for colour, camp in colours.items()
        },
        "given": camps.given,
        "common_items": 0 if camps.common is None else int(camps.common.sum()),
        "names": {colour: camps.names.get(camp, colour) for colour, camp in colours.items()},
        "defining": {
            colour: [statement(item) for item in camps.defining[camp][:DEFINING]]
            for colour, camp in colours.items()
        },
        "strength": gain,
        "weak": bool(gain <= WEAK * balance),
        "agreement": world.groups and round(agreement(camps.users, world.groups), 6),
    }


def _advice(world: World) -> list[str]:
    truth, advice = world.recorded, []
    if not isinstance(truth, RecordedTruth):
        return ["More users, or a lower --common, make the camps clearer."]
    if np.median(truth.counts) < min(ENOUGH, len(world.items) / 2):
        advice.append(f"Most users rated too little to be placed: --min-ratings {ENOUGH}.")
    if world.camps is None and not world.scale.votes:
        # Where nearly every rating is a like, no item can be liked by one camp alone.
        threshold = float(f"{world.scale.outward(float(truth.ratings.mean())):.3g}")
        if find_camps(truth, len(world.items), world.scale.inward(threshold))[0]:
            advice.append(
                f"There are camps if a like is the mean rating: --threshold {threshold:g}."
            )
    if not (world.camps and world.camps.given):
        advice.append("If you know the sides, name them: --user-camp-column or --item-camp-column.")
    return [
        *advice,
        "Ask more people, or add items that some of them would strongly oppose.",
        "To play on these items with a simulated crowd, list them in a topic file, with the "
        "columns statement and side.",
    ]
