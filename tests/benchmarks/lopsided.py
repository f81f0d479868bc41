"""Real and heavy-tailed ratings: a few huge items, and many users with one or two ratings."""

import time
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa

import paris_tui
from paris_tui.engine.recommenders import DIALS
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.play import Play
from paris_tui.engine.run.simulation import Simulation
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.benchmarks import engine, peers
from tests.support import DATA

REAL = {
    "MovieTweetings 100K": (DATA / "movietweetings" / "100K", {"known": 0.8, "top_k": 2}),
    "Bowling Green": (DATA / "polis" / "american-assembly.bowling-green", {}),
}


def real():
    for name, (path, options) in REAL.items():
        settings = Settings(world=path, **options)
        world = load_world(settings)
        ours = engine.steps_per_second(world=path, **options)
        theirs = max(peers.implicit_on_record(Simulation(world, settings)) for _ in range(3))
        yield (f"A step at a time, {name}: implicit", ours, theirs, "steps/s")
        for scorer, peer in (("nmf", "NMF"), ("mf", "MF")):
            yield from engine.fits(name, peer, world, known=0.8, recommender=scorer)


def dials():
    path = REAL["Bowling Green"][0]
    plain, filled = (timed(partial(paris_tui.load_world, path, fill=on))[0] for on in (False, True))
    yield ("Opening Bowling Green with --fill: without", filled, plain, "s")
    options = {"world": path, "fill": True, "order": "round", "steps": 10}
    alone = engine.steps_per_second(1, recommender="nmf", **options)
    for dial in DIALS:
        rate = engine.steps_per_second(1, recommender=dial, **options)
        yield (f"… rounds under {dial}: under nmf", rate, alone, "steps/s")


def heavy_tailed(n_users=20_000, n_items=340_000, extra=800_000):
    """Two camps. Each item has one rating, and the rest fall on users and items by a power law."""
    rng = np.random.default_rng(0)
    items = np.append(np.arange(n_items), (n_items * rng.random(extra) ** 3).astype(int))
    users = (n_users * rng.random(len(items)) ** 2).astype(int)
    ratings = np.where((users + items) % 2, 3, 8) + rng.integers(-2, 3, len(items))
    return pa.table({"user": users, "item": items, "rating": ratings})


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def rating_ms(play):
    """With the response curve, as the app draws it."""

    def rate():
        play.rate(0, 9 if play.now.shown[0].camp > 0 else 2)
        play.curve()

    for _ in range(10):  # until placed
        rate()
    assert play.now.camp
    return 1000 * float(np.median([timed(rate)[0] for _ in range(15)]))


def catalogue():
    table, million = heavy_tailed(), Settings(user="new", **engine.SIZES["1M"])
    even, _ = timed(lambda: Play(load_world(million), million))
    reading, world = timed(lambda: paris_tui.load_world(table))
    fitting, play = timed(lambda: Play(world, Settings(recommender="nmf")))
    yield ("340,000 items: reading and finding camps", reading, None, "s")
    yield ("… opening as yourself: a generated million", fitting, even, "s")
    plain = rating_ms(play)
    yield ("… switching to bridge", timed(lambda: play.switch("bridge"))[0], None, "s")
    play.turn(0.5)
    yield ("… a rating under bridge: under nmf", rating_ms(play), plain, "ms")


def many_users():
    shapes = {"n_users": 200_000, "n_items": 40}, {"n_users": 6000, "n_items": 4000, "known": 0.1}
    tall, even = (engine.simulation(**shape).fit_seconds for shape in shapes)
    yield ("First fit, 200,000 users × 40 items: 6,000 × 4,000, as many ratings", tall, even, "s")

    def step_ms(n_users):
        options = {"n_users": n_users, "n_items": 60, "scenario": "b", "discovery": 0.5}
        batches = iter(Autoplay(engine.simulation(**options)))
        next(batches)
        seconds, steps = timed(lambda: sum(each.answered().sum() for each in islice(batches, 8)))
        return 1000 * seconds / steps

    yield (
        "Scenario (b), a step at 200,000 users: at 20,000",
        step_ms(200_000),
        step_ms(20_000),
        "ms",
    )


def run():
    if DATA.is_dir():
        yield from real()
        yield from dials()
    yield from catalogue()
    yield from many_users()
