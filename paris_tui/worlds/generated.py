"""The paper's world: two camps of users and of items, at any size and gap."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.engine.scale import HIGH, MIDDLE, Scale
from paris_tui.engine.truth import Record
from paris_tui.engine.world import Camps, World
from paris_tui.settings import GENERATED, Source
from paris_tui.worlds.headlines import headlines

TASTE_RANK = 3
# Standard deviations, in half-widths of a band: 0.5, 0.6 and 0.5 points at gap 2.
QUALITY, TASTE, NOISE = 0.29, 0.35, 0.29


class GeneratedTruth:
    """rating = δ ± centre + half-width × clip(quality + taste + noise, −1, 1), on demand."""

    def __init__(self, user_camps: Ints, item_camps: Ints, gap: float, seed: int) -> None:
        n_users, n_items = len(user_camps), len(item_camps)
        rng = generator(seed, "world")
        self.counts: Ints = np.full(n_users, n_items)
        # At gap 0 the bands would share δ itself, which is a like.
        edge = max(gap / 2, 1e-6)
        self._half_width = (HIGH - MIDDLE - edge) / 2
        self._user_camps = user_camps.astype(float)
        self.lean = item_camps * (edge + self._half_width)
        self._catalogue = np.arange(n_items)[None, :]
        tastes = rng.normal(0, TASTE / TASTE_RANK**0.5, (n_users, TASTE_RANK))
        self._tastes = np.column_stack([np.ones(n_users), tastes])
        self._traits = np.vstack(
            [rng.normal(0, QUALITY, n_items), rng.normal(size=(TASTE_RANK, n_items))]
        )
        # Each user reads a different stretch of one long tape, so noise costs no users × items.
        stretches = n_users + (1 << 16)
        self._noise = sliding_window_view(rng.normal(0, NOISE, stretches + n_items), n_items)
        self._stretch = rng.choice(stretches, n_users, replace=False)

    def rows(self, users: Ints) -> Record:
        place = self._tastes[users] @ self._traits
        place += self._noise[self._stretch[users]]
        ratings = self._rating(place, self._user_camps[users][:, None] * self.lean)
        return Record(self._catalogue, ratings, None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return items

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        users, items = np.divmod(positions, len(self.lean))
        place = self._noise[self._stretch[users], items]
        for taste, trait in zip(self._tastes.T, self._traits, strict=True):
            place += taste[users] * trait[items]
        return users, items, self._rating(place, self._user_camps[users] * self.lean[items])

    def _rating(self, place: Floats, side: Floats) -> Floats:
        ratings = place.clip(-1, 1, out=place)
        ratings *= self._half_width
        ratings += side
        ratings += MIDDLE
        return ratings


def generate(source: Source) -> World:
    """Odd ids are red and even ids are blue, for users and items alike."""
    user_camps, item_camps = (
        np.resize(np.array([RED, BLUE], np.int8), n) for n in (source.n_users, source.n_items)
    )
    truth = GeneratedTruth(user_camps, item_camps, source.gap, source.seed)
    recipe = (source.n_users, source.n_items, source.gap, source.seed, source.threshold)
    return World(
        name=GENERATED,
        address=GENERATED,
        scale=Scale(threshold=source.threshold),
        users=[str(n + 1) for n in range(source.n_users)],
        items=[str(n + 1) for n in range(source.n_items)],
        titles=headlines(source.n_items),
        truth=truth,
        camps=Camps(user_camps, item_camps, truth.lean),
        fingerprint=":".join(map(str, (GENERATED, *recipe))),
        generated=True,
    )
