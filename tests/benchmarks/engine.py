"""Our fits and loops beside the peers', on the same ratings. The loops have the dial at 0.5."""

import time

import numpy as np

from paris_tui.engine.arrays import generator, sample
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.recording import headless
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.benchmarks import peers

SIZES = {
    "3k": {"n_users": 50, "n_items": 200, "known": 0.3},
    "100k": {"n_users": 1000, "n_items": 2000, "known": 0.05},
    "1M": {"n_users": 6000, "n_items": 4000, "known": 1 / 24},
}


def simulation(**options):
    settings = Settings(**options)
    return Simulation(load_world(settings), settings)


def steps_per_second(tries=3, **options):
    """With the metrics, the events and the summary."""
    rates = []
    for _ in range(tries):
        autoplay = Autoplay(simulation(**{"discovery": 0.5, **options}))
        began = time.process_time()
        steps = headless.run(autoplay)["steps"]
        rates.append(steps / (time.process_time() - began))
    return max(rates)


def fits(name, peer, world, **options):
    """Our first fit beside one of Cornac's, and both errors on ratings that neither has seen."""
    tries = [Simulation(world, Settings(**options)) for _ in range(3)]
    known, model = tries[0].state.known, tries[0].state.recommender.factor_model()
    train, cells = known.ratings(), int(world.truth.counts.sum())
    users, items, ratings = world.truth.entries(
        sample(cells, min(1, 200_000 / cells), generator(0, "test"))
    )
    unseen = ~np.isin(users * known.n_items + items, train[0] * known.n_items + train[1])
    unseen &= (known.by_user.counts[users] > 0) & (known.by_item.counts[items] > 0)
    test = users[unseen], items[unseen], ratings[unseen]
    error = peers.rmse(np.vecdot(model.p[test[0]], model.q[test[1]]), test[2])
    seconds, theirs = peers.cornac_fit(peer, train, test)
    ours = tries[0].settings.recommender
    yield (
        f"First fit of {ours}, {name}: Cornac {peer}",
        min(t.fit_seconds for t in tries),
        seconds,
        "s",
    )
    yield ("… its test error", error, theirs, "RMSE")


def loops(size):
    start = simulation(**SIZES[size])
    train = start.state.known.ratings()
    truth = start.world.truth.rows(np.arange(len(start.world.users))).ratings
    river, implicit = (
        max(loop(train, truth) for _ in range(3))
        for loop in (peers.river_loop, peers.implicit_loop)
    )
    stepwise, rounds = (steps_per_second(order=each, **SIZES[size]) for each in ("user", "round"))
    yield (f"A step at a time, {size}: river", stepwise, river, "steps/s")
    yield (f"A step at a time, {size}: implicit", stepwise, implicit, "steps/s")
    yield (f"Rounds, {size}: the faster of the two", rounds, max(river, implicit), "steps/s")


def variants():
    base = SIZES["100k"]
    # Both runs are long enough to include full sweeps.
    few, many = (steps_per_second(1, **base | {"n_users": n}) for n in (1000, 10_000))
    yield ("A step at 1M ratings: ours at 100k, same catalogue", many, few, "steps/s")
    for name, options in {
        "bridge": {"recommender": "bridge"},
        "drift and taste": {"drift": 0.05, "choice": "taste"},
    }.items():
        for size, order in (("3k", "user"), ("100k", "round")):
            rate = steps_per_second(1, order=order, **SIZES[size], **options)
            yield (f"{name}, {size}, --order {order}", rate, None, "steps/s")


def run():
    for size in ("3k", "100k"):
        yield from loops(size)
    yield from variants()
    for size in SIZES:
        for ours, peer in (("nmf", "NMF"), ("mf", "MF")):
            options = SIZES[size] | {"recommender": ours}
            yield from fits(size, peer, load_world(Settings(**options)), **options)
