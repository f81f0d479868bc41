"""Drives the pipeline for a name, a path or a table in memory."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.shell import expanded
from paris_tui.worlds.assemble import assemble
from paris_tui.worlds.catalogue import Named, Progress, lookup
from paris_tui.worlds.files import TABLE, File, locate
from paris_tui.worlds.layouts import parse_ratings, refuse_reading_options
from paris_tui.worlds.layouts.parsed import VOTES, ParsedRatings
from paris_tui.worlds.tables import AS_GUESSED, read_table
from paris_tui.worlds.tables.typed import from_frame

# What the ratings are called in a folder, from the surest name to the least sure.
RATINGS_FILES = (
    rf"ratings?{TABLE}|u\.data|.*\.inter",
    rf"(?!.*participants?-votes)(.*[-_])?votes{TABLE}",
    rf".*(ratings?|votes).*{TABLE}",
    rf"(?!(readme|license|movies|items|titles|books)\.).*{TABLE}",
)


def read_world(source: Source, download: bool, progress: Progress | None) -> World:
    if named := lookup(source.world):
        return _read_named(named, source, download, progress)
    place = locate(source.world)
    file = _ratings_in(place) if place.path.is_dir() else place
    return assemble(
        read_file(file, source), source, place.name or file.name, _address(source.world)
    )


def read_frame(frame: Any, source: Source, name: str) -> World:
    return assemble(parse_ratings(from_frame(name, frame), source), source, name, name)


def read_file(file: File, source: Source = AS_GUESSED) -> ParsedRatings:
    return parse_ratings(read_table(file, source), source, file)


def _address(given: str) -> str:
    path, home = expanded(given).resolve(), Path.home().resolve()
    return (Path("~") / path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def _ratings_in(folder: File) -> File:
    found = next(filter(None, map(folder.find, RATINGS_FILES)), [])
    if len(found) == 1:
        return found[0]
    names = ", ".join(file.name for file in found[:6])
    held = f"several files that could be its ratings ({names})" if found else "no file of ratings"
    raise ParisError(
        f"{folder.name or 'The archive'} holds {held}; give the path of one such file."
    )


def _read_named(world: Named, source: Source, download: bool, progress: Progress | None) -> World:
    from paris_tui.worlds.download import fetch, is_cached

    # Options are checked first, so that a mistake costs no download.
    refuse_reading_options(source, f"the world {world.name!r}")
    replace(VOTES, threshold=source.threshold)
    votes = next(iter(world.files))

    def check(folder: Path) -> None:
        if not read_file(File(folder / votes)).credit:
            raise ParisError("These are some other ratings.")

    if not is_cached(world):
        if not download:
            raise ParisError(
                f"The world {world.name!r} is not on this computer; "
                f"`paris inspect {world.name}` downloads it."
            )
        fetch(world, progress, check)
    return assemble(read_file(File(world.home / votes), source), source, world.name, world.name)
