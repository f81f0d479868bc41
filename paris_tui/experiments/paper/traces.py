"""What Figures 1 and 2 show: one red user's steps under `sgd`, at several gaps."""

import copy
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints, generator
from paris_tui.engine.events import Events
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.objective import Fit, Objective
from paris_tui.engine.model.sgd import Sgd
from paris_tui.engine.progress import Watcher
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.runs import Failure, Task, Workers
from paris_tui.settings import Settings

GAPS = (0.0, 2.0, 4.0, 6.0)
FIGURES = {"nmf": "Figure 1. NMF", "paris": "Figure 2. PaRIS at λ = 1"}
USER = "1"
EPOCHS = 20


@dataclass(frozen=True)
class Trace:
    """Each array has a row for each step."""

    recommender: str
    gap: float
    camps: Ints  # of the items listed
    picked: Bools
    mse_test: Floats  # with one more row, the first, for the start
    threads: Floats  # J per known rating, before the first epoch and after each
    ovhr_tk: float


def trace_all(base: Settings, workers: Workers, progress: Watcher) -> list[Trace]:
    base = replace(base, solver="sgd", user=USER)
    tasks = [
        Task(replace(base, recommender=name, discovery=float(name == "paris"), gap=gap))
        for name in FIGURES
        for gap in GAPS
    ]
    traces = {}
    with closing(workers.map(trace, tasks)) as results:
        for number, result in results:
            if isinstance(result, Failure):
                raise ParisError(f"A run of the figures failed. {result.reason}")
            traces[number] = result
            progress(len(traces), len(tasks))
    return [traces[number] for number in sorted(traces)]


def trace(world: World, settings: Settings) -> Trace:
    events = Events.join(list(Autoplay(Simulation(world, settings))))
    steps = events.take(events.answered())
    again, threads = Simulation(world, settings), []
    model = again.state.recommender.factor_model()
    assert model
    fit = model.objective.fit
    for step in range(steps.size):
        again.redo(steps.take(slice(step, step + 1)))
        threads.append(thread(again.state.known, fit, settings, step))
    return Trace(
        settings.recommender,
        settings.gap,
        steps.shown_camp,
        steps.picked(),
        events.mse_test,
        np.array(threads),
        steps.ovhr_tk.item(-1),
    )


def thread(known: Known, fit: Fit, settings: Settings, step: int) -> Floats:
    """Algorithm 1's line 3 from a new random start, on the ratings known after this step."""
    known = copy.copy(known)
    known.seed = int(generator(settings.seed, "thread", step).integers(1 << 32))
    objective = Objective(known, fit)
    model = Sgd(objective, settings.rank, settings.learning_rate)
    values = [objective.value(model.p, model.q)]
    for _ in range(EPOCHS):
        model.epoch()
        values.append(objective.value(model.p, model.q))
    return np.array([value / known.count for value in values])
