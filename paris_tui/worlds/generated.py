"""The paper's world: two camps of users and of items, at any size and gap."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, Ints, generator
from paris_tui.engine.scale import HIGH, MIDDLE, Scale
from paris_tui.engine.truth import TrueRows
from paris_tui.engine.world import Camps, World
from paris_tui.settings import GENERATED, Source
from paris_tui.worlds.headlines import CAMP_NAMES, common_headlines, headlines

TASTE_RANK = 3
# Standard deviations, in half-widths of a band: 0.5, 0.6 and 0.5 points at gap 2.
QUALITY, TASTE, NOISE = 0.29, 0.35, 0.29


class GeneratedTruth:
    """rating = δ ± centre + half-width × clip(quality + taste + noise, −1, 1), on demand.

    The sign is + for an item of the user's own camp, and for an item of neither: common ground.
    """

    def __init__(self, user_camps: Ints, item_camps: Ints, gap: float, seed: int) -> None:
        n_users, n_items = len(user_camps), len(item_camps)
        rng = generator(seed, "world")
        self.counts: Ints = np.full(n_users, n_items)
        # At gap 0 the bands would share δ itself, which is a like.
        edge = max(gap / 2, 1e-6)
        self._half_width = (HIGH - MIDDLE - edge) / 2
        self._user_camps = user_camps.astype(float)
        self.lean = item_camps * (edge + self._half_width)
        # Of each item, between the two camps.
        self.means: Floats = MIDDLE + (item_camps == 0) * (edge + self._half_width)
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

    def rows(self, users: Ints) -> TrueRows:
        place = self._tastes[users] @ self._traits
        place += self._noise[self._stretch[users]]
        ratings = self._rating(place, self._user_camps[users][:, None] * self.lean, self.means)
        return TrueRows(self._catalogue, ratings, None)

    def columns(self, users: Ints, items: Ints) -> Ints:
        return items

    def entries(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        users, items = np.divmod(positions, len(self.lean))
        place = self._noise[self._stretch[users], items]
        for taste, trait in zip(self._tastes.T, self._traits, strict=True):
            place += taste[users] * trait[items]
        side = self._user_camps[users] * self.lean[items]
        return users, items, self._rating(place, side, self.means[items])

    def _rating(self, place: Floats, side: Floats, mean: Floats) -> Floats:
        ratings = place.clip(-1, 1, out=place)
        ratings *= self._half_width
        ratings += side
        ratings += mean
        return ratings


def generate(source: Source) -> World:
    """Odd ids are red and even ids are blue, for users and items alike."""
    user_camps, item_camps = (
        np.resize(np.array([RED, BLUE], np.int8), n) for n in (source.n_users, source.n_items)
    )
    titles, common = headlines(source.n_items), _common_items(source.n_items, source.common)
    for item, title in zip(common.tolist(), common_headlines(len(common)), strict=True):
        titles[item] = title
    item_camps[common] = 0
    scale = Scale(threshold=source.threshold)
    truth = GeneratedTruth(user_camps, item_camps, source.gap, source.seed)
    recipe = (source.n_users, source.n_items, source.gap, source.seed, source.threshold)
    camps = Camps(
        user_camps,
        item_camps,
        truth.lean,
        CAMP_NAMES,
        # All of a camp's items lean alike, and the first headlines were written to introduce it.
        {camp: np.flatnonzero(item_camps == camp).tolist() for camp in (RED, BLUE)},
        (item_camps == 0) & (truth.means >= scale.like),
    )
    return World(
        name=GENERATED,
        address=GENERATED,
        scale=scale,
        users=[str(n + 1) for n in range(source.n_users)],
        items=[str(n + 1) for n in range(source.n_items)],
        titles=titles,
        truth=truth,
        camps=camps.named(source.names_of_camps()),
        fingerprint=":".join(
            map(str, (GENERATED, *recipe, *([len(common)] if len(common) else [])))
        ),
        generated=True,
    )


def _common_items(n_items: int, share: float) -> Ints:
    """Evenly spaced neighbours, a red and a blue, so that the camps stay the same size."""
    count = round(share * n_items)
    wanted = -(-count // 2)
    # The last of each stretch, so that the first headlines stay the camps' own.
    firsts = np.arange(1, wanted + 1) * n_items // max(wanted, 1) - 2
    return np.unique((firsts[:, None] + np.arange(2)).clip(0))[:count]
