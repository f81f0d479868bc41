"""From the options of `paris host` to a room and its socket, which the stack will close."""

import socket
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from paris_tui.cli.loading import load
from paris_tui.cli.options import find_own_modules
from paris_tui.cli.output import progress, say
from paris_tui.engine.progress import watching
from paris_tui.engine.run.components import check_names
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination
from paris_tui.recording.resume import same_settings
from paris_tui.recording.room_files import STUDY
from paris_tui.settings import NEWCOMER, Settings
from paris_tui.views.tour import RECOMMENDER
from paris_tui.web.address import listen
from paris_tui.web.opening import OpenedWith, new_room, resumed_room
from paris_tui.web.room import Room
from paris_tui.web.store import Store
from paris_tui.web.study import Study
from paris_tui.web.study_file import own_code_in, parse_study, study_text


def new_room_for(
    stack: ExitStack,
    out: Path | None,
    given: dict[str, Any],
    study_file: Path | None,
    port: int | None,
    lan: bool,
    led: bool,
) -> tuple[Room, socket.socket]:
    settings = Settings.of({"recommender": RECOMMENDER, "user": NEWCOMER, "scenario": "b"} | given)
    check_names(settings)
    study = _study(study_text(study_file), settings) if study_file else None
    listener = stack.enter_context(listen(port, lan))
    world = _world(settings, download=True)
    if not world.users:
        if "recommender" in given:
            raise ParisError(
                f"{world.name} has only statements, which everyone votes on, so there is no "
                "--recommender. Give each statement a side, which makes it a topic file."
            )
        settings = replace(settings, recommender="random")
    for doubt in study.doubts(world) if study and world.users else ():
        say(doubt)
    path = out or Destination.for_session(f"room-{world.name}").path.with_suffix("")
    with progress("Fitting") as advance, watching(advance):
        room = new_room(path, world, settings, study, led, listener.getsockname()[1])
    stack.callback(room.store.close)
    return room, listener


def resumed_room_for(
    stack: ExitStack,
    path: Path,
    given: dict[str, Any],
    study_file: Path | None,
    port: int | None,
    lan: bool,
    led: bool,
) -> tuple[Room, socket.socket]:
    """It listens on the port that the phones know. A folder may be a stranger's."""
    store = Store.open(path)
    stack.callback(store.close)
    stored = OpenedWith.read(store)
    settings = same_settings(stored.settings, given)
    if study_file and study_text(study_file) != stored.study:
        raise ParisError("A study cannot change when its room is resumed; leave out --study.")
    if stored.study and not study_file and (named := own_code_in(stored.study)):
        raise ParisError(
            f"This study runs somebody's own code, {named}. If you trust it, resume with "
            f"--study {store.path / STUDY}"
        )
    study = _study(stored.study, settings) if stored.study else None
    listener = stack.enter_context(listen(stored.port if port is None else port, lan))
    world = _world(settings, download="world" in given)
    if world.fingerprint != stored.fingerprint:
        raise ParisError(
            f"The world {world.name} has changed since this room was opened. If the original is "
            "elsewhere, name it with --world."
        )
    with progress("Resuming"):
        room = resumed_room(store, world, settings, study, led, listener.getsockname()[1])
    return room, listener


def _study(source: str, settings: Settings) -> Study:
    find_own_modules(own_code_in(source))
    return parse_study(source, settings)


def _world(settings: Settings, download: bool) -> World:
    world = load(settings, download, unrated=True)
    if arrow := sys.modules.get("pyarrow"):  # a room lives long, and reads no more
        arrow.default_memory_pool().release_unused()
    return world
