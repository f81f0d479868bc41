"""Small worlds and runs for tests."""

import numpy as np

from paris_tui.engine.events import Events
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.scale import Scale
from paris_tui.engine.truth import RecordedTruth
from paris_tui.engine.world import World
from paris_tui.recording import headless
from paris_tui.settings import Settings
from paris_tui.worlds import load_world


def run(loaded=None, /, **options):
    """The summary and the events of an autoplay."""
    settings = Settings(**options)
    simulation = Simulation(loaded or load_world(settings), settings)
    batches = []
    summary = headless.run(Autoplay(simulation), watch=batches.append)
    return summary, Events.join(batches)


def recorded(matrix, camps=None, scale=None):
    """A world from a users × items array on 1..10, with NaN where nothing is on record."""
    matrix = np.asarray(matrix, float)
    users, items = np.nonzero(~np.isnan(matrix))
    n_users, n_items = matrix.shape
    return World(
        name="made up",
        address="made up",
        scale=scale or Scale(),
        users=[f"u{n}" for n in range(n_users)],
        items=[f"i{n}" for n in range(n_items)],
        titles=[f"Title {n}" for n in range(n_items)],
        truth=RecordedTruth(users, items, matrix[users, items], n_users, n_items),
        camps=camps,
        no_camps="" if camps else "It has one camp.",
        fingerprint="made up",
    )


def patchy(seed=0, n_users=24, n_items=120):
    """A two-camp record in which users have rated very different numbers of items."""
    world = load_world(Settings(seed=seed, n_users=n_users, n_items=n_items))
    matrix = world.truth.rows(np.arange(n_users)).ratings
    rng = np.random.default_rng(seed)
    matrix[rng.random(matrix.shape) > np.linspace(0.08, 1, n_users)[:, None]] = np.nan
    return matrix, world.camps


def assert_same(one, other, ignoring=("time",), tolerance=0):
    for name in set(Events._fields) - set(ignoring):
        a, b = getattr(one, name), getattr(other, name)
        if a.dtype.kind == "f":
            np.testing.assert_allclose(a, b, rtol=0, atol=tolerance, err_msg=name)
        else:
            np.testing.assert_array_equal(a, b, err_msg=name)
