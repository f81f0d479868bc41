"""The one migration: what it takes to open and resume a session of release 0.1.0.

The rules in here are that release's, frozen, so they do not follow the engine's.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Ints, generator
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import World
from paris_tui.settings import GENERATED

LACKING = ("opposite_left", "ideal_dcg", "shown_common", "placing", "condition")
PROBING = "These items best tell the camps apart."  # how the note of a placing list begins
NO_CAMPS = "This session was begun by an earlier release, which found no camps here."


def upgraded_header(stored: dict[str, Any]) -> dict[str, Any]:
    """That release had none of these options, and always did as they say."""
    settings = stored["settings"] | {"items": "all"}
    if settings["world"] != GENERATED:
        settings |= {"keep_ids": True, "unapproved": True}
    added: dict[str, Any] = {"camps": {}, "fill": None, "conditions": [], "last": None}
    return stored | added | {"settings": settings}


def upgraded_rows(batch: Any) -> Any:
    """A record batch with the columns that it lacks: null, where the file cannot tell."""
    size, shown = batch.num_rows, batch["shown"]
    added = {
        "opposite_left": pa.nulls(size, pa.int64()),
        "ideal_dcg": pa.nulls(size, pa.float64()),
        "shown_common": pa.ListArray.from_arrays(
            shown.offsets, pa.nulls(len(shown.values), pa.bool_())
        ),
        "placing": pc.starts_with(batch["note"].cast(pa.string()), PROBING).fill_null(False),
        "condition": pa.nulls(size, pa.string()).dictionary_encode(),
    }
    for name in LACKING:
        batch = batch.append_column(name, added[name])
    return batch


def with_old_camps(world: World, fingerprint: str) -> World | None:
    """The world as that release saw it, or None if its ratings are not the ones that it saw.

    The fingerprint covers the camps too, and camps are now found in another way. So this tries
    each pair of camps that the release could have made of these ratings.
    """
    from paris_tui.engine.people.camps import given_users

    truth, scale = world.truth, world.scale
    if not isinstance(truth, RecordedTruth):
        return None
    ids = list(world.users), list(world.items)
    about = (*ids, scale.low + 0.0, scale.high + 0.0, scale.votes, scale.like)
    ratings = hashlib.sha256(ascii(about).encode())
    for array in (truth.counts.astype("<i4"), truth.items.astype("<i4"), truth.ratings):
        ratings.update(array.data)
    if ratings.hexdigest()[:32] == fingerprint:
        return replace(world, camps=None, no_camps=NO_CAMPS, fingerprint=fingerprint)
    for users, items in _possible_camps(world, truth):
        digest = ratings.copy()
        digest.update(users.astype(np.int8).tobytes() + items.astype(np.int8).tobytes())
        if digest.hexdigest()[:32] == fingerprint:
            camps = given_users(truth, len(items), scale.like, users, items)
            return replace(world, camps=camps, no_camps="", fingerprint=fingerprint)
    return None


def _possible_camps(world: World, truth: RecordedTruth) -> Iterator[tuple[Ints, Ints]]:
    """The users' sides and the items': as the file names them, or found. Either can be red."""
    from paris_tui.engine.people.camps import given_users

    n_items, like = len(world.items), world.scale.like
    named = [(world.camps.users, world.camps.items)] if world.camps else []
    found = _split_at_zero(truth, n_items)
    for users, items in [*named, (found, given_users(truth, n_items, like, found).items)]:
        yield from ((users, items), (-users, -items))


def _split_at_zero(truth: RecordedTruth, n_items: int) -> Ints:
    """By the sign of each user's place on the first singular vector."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_users, counts = len(truth.counts), np.bincount(truth.items, minlength=n_items)
    means = np.bincount(truth.items, truth.ratings, n_items) / np.maximum(counts, 1)
    centred = truth.ratings - means[truth.items]
    if n_users < 2 or np.abs(centred).max() < 1e-6:
        return np.zeros(n_users, np.int8)
    matrix = csr_array((centred, (truth.users, truth.items)), (n_users, n_items)).tocsc()
    gram = LinearOperator((n_users, n_users), lambda x: matrix @ (matrix.T @ x), dtype=float)
    start = generator(0, "camps").normal(size=n_users)
    axis = eigsh(gram, 1, v0=start, ncv=min(n_users, 10), tol=1e-6)[1][:, 0]
    sides = np.sign(axis) * (np.abs(axis) > 1e-9)
    larger = np.sign(sides.sum()) or sides[sides != 0][0]
    return np.where(sides == -larger, BLUE, RED).astype(np.int8)
