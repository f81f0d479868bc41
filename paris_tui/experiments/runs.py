"""One run, wherever it is done."""

import copy
import traceback
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from threadpoolctl import threadpool_limits

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.measures.population import DistanceTrack
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import OUT_OF_MEMORY, ParisError
from paris_tui.recording import headless
from paris_tui.recording.own_measures import Measures
from paris_tui.settings import Settings
from paris_tui.worlds.generated import generate

CAMP_NAMES = [CAMPS[camp].name for camp in (RED, BLUE)]
BY_CAMP = ("users", "ovhr_u", "ovhr_tk", "opposite_reach", "unreached", "consumed_rating")

Work = Callable[[World, Settings], Any]
Finished = Generator[tuple[int, Any], None, None]


class Task(NamedTuple):
    settings: Settings
    world: World | None = None  # None for the generated world, which each seed makes anew


@dataclass(frozen=True)
class OwnCode:
    """What a Python user hands over as objects, under the names that rows give them."""

    instances: Mapping[str, Any] = field(default_factory=dict)
    measures: Measures = field(default_factory=dict)

    def components(self, settings: Settings) -> Components:
        return Components.named_in(settings, self.instances)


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
    except MemoryError:
        return Failure(OUT_OF_MEMORY)
    except (Exception, SystemExit) as error:  # somebody's own recommender can raise anything
        return Failure(f"{type(error).__name__}: {error}{_where(error)}")


def _where(error: BaseException) -> str:
    """The line of the user's own code that paris-tui called, since no traceback is shown."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] != "paris_tui":
            return f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return ""


def summarise(own: OwnCode, world: World, settings: Settings) -> dict[str, Any]:
    """What `paris autoplay` reports, and in rounds, the camps' distance after each."""
    own = copy.deepcopy(own)  # as a worker's would be, so that no run sees another's traces
    driver = Autoplay(Simulation(world, settings, own.components(settings)))
    track = DistanceTrack(world.camps.users) if world.camps and settings.order == "round" else None
    watch = track.add if track else lambda events: None
    summary = headless.run(driver, watch=watch, measures=own.measures)
    shown, baseline = summary["opposite_rating"], summary["opposite_baseline"]
    camps = summary["by_camp"] or {}
    return summary | {
        **{f"{n}_{camp}": (camps.get(camp) or {}).get(n) for n in BY_CAMP for camp in CAMP_NAMES},
        **{f"fill_{n}": (summary["fill"] or {}).get(n) for n in ("error", "baseline_error")},
        "opposite_gain": None if None in (shown, baseline) else shown - baseline,
        "camp_distances": track.distances if track else None,
    }
