"""Worlds, single runs and saved sessions."""

import os
import signal
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from paris_tui import worlds
from paris_tui.api.instances import named_instances
from paris_tui.engine.events import Events
from paris_tui.engine.run.autoplay import Autoplay
from paris_tui.engine.run.components import Components
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.recording import headless
from paris_tui.recording.destination import Destination
from paris_tui.recording.own_measures import Measures
from paris_tui.recording.reader import Session
from paris_tui.recording.table import Codec
from paris_tui.settings import GENERATED, Settings, Source
from paris_tui.signals import on_stop_signals

Name = str | os.PathLike[str]


@dataclass(frozen=True)
class Run:
    summary: dict[str, Any]  # as `--json` prints it
    events: pa.Table = field(repr=False)  # as a session file holds them


def load_world(world: Any = GENERATED, **options: Any) -> World:
    """A world from a name, a file, a folder, or a pandas, Polars or Arrow table.

    `options` are the command line's, such as `rating_column="stars"` or `gap=4`.
    """
    source = Source.of({**options, "world": _name_of(world)})
    return replace(_load(world, source), source=source)


def autoplay(
    world: Any = GENERATED,
    *,
    out: Name | None = None,
    force: bool = False,
    measures: Measures | None = None,
    **options: Any,
) -> Run:
    """Run Algorithm 1 on a World, or on anything that `load_world` takes.

    `options` are the command line's, with `discovery` for `--lambda`. `recommender`, `choice`
    and `drift_model` also take an instance. `measures` adds to the summary, by name, functions
    of the events' table. Nothing is saved unless `out` names a file.
    """
    options, own = named_instances(options)
    if isinstance(world, World) and world.source:
        refuse_reading_again(options)
        options = asdict(world.source) | options
        world = GENERATED if world.generated else world  # the seed decides the generated world too
    else:
        options["world"] = _name_of(world)
    settings = Settings.of(options)
    components = Components.named_in(settings, own)
    with nullcontext() if out is None else Destination(path_of(out, "out"), force) as destination:
        if not isinstance(world, World):
            world = _load(world, settings)
        driver = Autoplay(Simulation(world, settings, components))
        batches: list[Events] = []
        with on_stop_signals(driver.stop) as caught:
            summary = headless.run(driver, destination, batches.append, measures)
    for number in caught:
        signal.raise_signal(number)  # the steps done are saved; now let it take its course
    return Run(summary, Codec(world).table(Events.join(batches)))


def open_session(path: Name) -> Run:
    """A saved session. This runs no simulation and needs no world."""
    session = Session(path_of(path, "path"))
    events = session.events()
    return Run(session.summary(events), Codec(session.header).table(events))


def refuse_reading_again(options: Mapping[str, Any]) -> None:
    if names := sorted(options.keys() & Source.options().keys() - {"seed"}):
        raise ParisError(f"This world is already loaded; give {names[0]} to load_world instead.")


def _name_of(world: Any) -> Name:
    return world if isinstance(world, str | os.PathLike) else "table"


def _load(world: Any, source: Source) -> World:
    if isinstance(world, str | os.PathLike):
        return worlds.load_world(source)
    return worlds.world_from_table(world, source)


def path_of(name: Name, argument: str) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise ParisError(f"{argument} must be a file's name, not {name!r}.")
    return Path(name)
