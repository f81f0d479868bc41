"""A world in figures: what `paris inspect` prints."""

from typing import Any

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.polarization import MIN_RATINGS, measure
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import World
from paris_tui.worlds.camp_portrait import portray_camps

SHOWN = 5  # items at each end
BINS = 10  # at most, in a histogram
SAMPLE = 1000  # users, and items, of a generated world: it can hold 10¹³ ratings


def portray(world: World) -> dict[str, Any]:
    counts, scale = world.recorded.counts, world.scale
    users, items, ratings = _ratings(world)
    return {
        "world": world.name,
        "users": len(world.users),
        "items": len(world.items),
        "ratings": int(counts.sum()),
        "median_ratings": float(np.median(counts)),
        "scale": [scale.low, scale.high],
        "votes": scale.votes,
        "threshold": float(scale.outward(scale.like)),
        **portray_camps(world, users, items, ratings),
        "fill": world.fill,
        "understood": world.understood,
        "left_out": world.left_out,
        **_extremes(world, items, ratings),
        "users_to_try": _users_to_try(world),
        "credit": world.credit or None,
        "fingerprint": world.fingerprint,
    }


def _ratings(world: World) -> tuple[Ints, Ints, Floats]:
    if isinstance(truth := world.recorded, RecordedTruth):
        return truth.users, truth.items, truth.ratings
    users, items = (np.arange(min(len(ids), SAMPLE)) for ids in (world.users, world.items))
    return world.truth.entries((users[:, None] * len(world.items) + items).ravel())


def _extremes(world: World, items: Ints, ratings: Floats) -> dict[str, Any]:
    """Of the items with enough ratings to have a Φ."""
    counts = np.bincount(items)
    phi, gap = measure(items, ratings, len(counts), world.scale.like)
    bins = _bins(ratings)

    def describe(item: int) -> dict[str, Any]:
        steps = np.round((ratings[items == item] - LOW) / (HIGH - LOW) * (bins - 1))
        return {
            "item": world.items[item],
            "title": world.titles[item],
            "camp": int(world.camps.items[item]) if world.camps else 0,
            "ratings": int(counts[item]),
            "phi": round(float(phi[item]), 6),
            "gap": round(float(gap[item] * world.scale.unit), 6),
            "histogram": np.bincount(steps.astype(int), minlength=bins).tolist(),
        }

    rated = np.flatnonzero(counts >= MIN_RATINGS)
    # Among items that look alike, the one with more ratings is the better example.
    most = rated[np.lexsort((-counts[rated], -phi[rated].round(3)))]
    most, rest = np.split(most, [min(SHOWN, (len(most) + 1) // 2)])
    least = rest[np.lexsort((-counts[rest], phi[rest].round(3)))][:SHOWN]
    return {
        "most_polarized": [describe(item) for item in most],
        "least_polarized": [describe(item) for item in least],
        "sampled": len(ratings) < int(world.recorded.counts.sum()),
    }


def _bins(ratings: Floats) -> int:
    """One for each step of the scale, where it has few."""
    places = (np.unique(ratings) - LOW) / (HIGH - LOW)
    fitting = (
        n for n in range(2, BINS + 2) if np.allclose(places * (n - 1), np.round(places * (n - 1)))
    )
    return next(fitting, BINS) if len(places) <= BINS + 1 else BINS


def _users_to_try(world: World) -> list[dict[str, Any]]:
    """Those with the most ratings have the longest game. Each camp gets its share."""
    counts = world.recorded.counts
    sides = world.camps.users if world.camps else np.zeros(len(counts), np.int8)
    chosen = []
    for side, count in ((RED, 2), (BLUE, 2)) if world.camps else ((0, 4),):
        members = np.flatnonzero(sides == side)
        chosen += members[np.argsort(-counts[members], kind="stable")[:count]].tolist()
    return [
        {
            "user": world.users[user],
            "name": world.user_names[user] if world.user_names else None,
            "camp": int(sides[user]),
            "ratings": int(counts[user]),
        }
        for user in chosen
    ]
