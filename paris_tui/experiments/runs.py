"""One run, wherever it is done."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from threadpoolctl import threadpool_limits

from paris_tui.engine.measures.population import DistanceTrack
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.recording import headless
from paris_tui.settings import Settings
from paris_tui.worlds.generated import generate

Work = Callable[[World, Settings], Any]
Finished = Generator[tuple[int, Any], None, None]


class Task(NamedTuple):
    settings: Settings
    world: World | None = None  # None for the generated world, which each seed makes anew


@dataclass(frozen=True)
class Failure:
    reason: str


class Workers(Protocol):
    def map(self, work: Work, tasks: Sequence[Task]) -> Finished:
        """Each task's number with its result or a Failure, as they finish."""


def attempt(work: Work, settings: Settings, world: World | None) -> Any:
    # Threads split a sum differently, so one thread everywhere gives the same digits everywhere.
    threadpool_limits(1)
    try:
        return work(world or generate(settings), settings)
    except ParisError as error:
        return Failure(str(error))
    except (Exception, SystemExit) as error:  # somebody's own recommender can raise anything
        return Failure(f"{type(error).__name__}: {error}")


def summarise(world: World, settings: Settings) -> dict[str, Any]:
    """What `paris autoplay` reports, and in rounds, the camps' distance after each."""
    driver = Autoplay(Simulation(world, settings))
    track = DistanceTrack(world.camps.users) if world.camps and settings.order == "round" else None
    summary = headless.run(driver, watch=track.add) if track else headless.run(driver)
    shown, baseline = summary["opposite_rating"], summary["opposite_baseline"]
    return summary | {
        "opposite_gain": None if None in (shown, baseline) else shown - baseline,
        "camp_distances": track.distances if track else None,
    }
