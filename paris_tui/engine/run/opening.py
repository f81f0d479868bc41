"""How a run stands before its first step: what is known, and what is on offer."""

import math
import time

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, generator, grown, sample
from paris_tui.engine.model.known import Known
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.state import State
from paris_tui.engine.world import World
from paris_tui.settings import NEWCOMER, Settings


def starting_state(world: World, components: Components) -> tuple[State, float]:
    """And the seconds from the known ratings to the first model."""
    settings = components.settings
    starting = _starting_ratings(world, settings)
    spare = [""] * (settings.user == NEWCOMER)  # a row for the first to join
    n_users = len(world.users) + len(spare)
    began = time.perf_counter()
    known = Known(
        *starting,
        (n_users, len(world.items)),
        like=world.scale.like,
        discovery=settings.discovery if settings.scenario == "a" else 0.0,
        phi=settings.phi,
        seed=int(generator(settings.seed, "recommender").integers(1 << 32)),
    )
    del starting
    known.user_ids = [*world.users, *spare] if spare else world.users
    known.item_ids, known.titles = world.items, world.titles
    recommender = components.recommender(settings.recommender)
    recommender.fit(known)
    seconds = time.perf_counter() - began

    camps = grown(world.camps.users, n_users) if world.camps else np.zeros(n_users, np.int8)
    state = State(
        known,
        recommender,
        settings.recommender,
        dial=known.discovery.copy(),
        passed=None,
        left=grown(world.truth.counts, n_users) - known.by_user.counts,
        camps=camps,
        opinions=camps * (1.0 if world.camps else np.nan),
    )
    return state, seconds


def offered_items(world: World, settings: Settings) -> Bools | None:
    """The items that lists come from, or None if that is all of them."""
    wanted = settings.items or ("sided" if settings.user == NEWCOMER else "all")
    if wanted == "all" or world.camps is None or world.camps.items.all():
        return None
    sided: Bools = world.camps.items != 0
    return sided


def _starting_ratings(world: World, settings: Settings) -> tuple[Ints, Ints, Floats]:
    total, share = int(world.recorded.counts.sum()), settings.known_share(world.generated)
    users, items, ratings = world.recorded.entries(
        sample(total, share, generator(settings.seed, "known"))
    )
    if not settings.cold:
        return users, items, ratings
    kept = ~_cold_users(world, settings)[users]
    return users[kept], items[kept], ratings[kept]


def _cold_users(world: World, settings: Settings) -> Bools:
    """A user who is named is always one of them, since theirs is the bubble to be watched."""
    places = generator(settings.seed, "cold").permutation(len(world.users))
    if settings.user not in (None, NEWCOMER):
        places[world.users.index(settings.user)] = -1
    count = math.ceil(round(settings.cold * len(places), 9))
    cold: Bools = places.argsort().argsort() < count
    return cold
