"""Drives the pipeline for a name, a path or a table in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from paris_tui.engine.progress import Watcher
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import GENERATOR, READING
from paris_tui.shell import command_line, expanded
from paris_tui.worlds.assemble import assemble
from paris_tui.worlds.catalogue import Named, lookup
from paris_tui.worlds.files import TABLE, File, locate
from paris_tui.worlds.layouts import ALWAYS, parse_ratings, refuse_reading_options
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.layouts.scales import VOTES
from paris_tui.worlds.messages import listed, masked
from paris_tui.worlds.privacy import hide_addresses
from paris_tui.worlds.statements import column_of_statements, listed_statements, sided_statements
from paris_tui.worlds.tables import read_cells
from paris_tui.worlds.tables.header import find_header
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.tables.typed import fill_from_frame
from paris_tui.worlds.topic import simulate_crowd, unrated_world

# What the ratings are called in a folder, from the surest name to the least sure.
RATINGS_FILES = (
    rf"ratings?( \(\d+\))?{TABLE}|u\.data|.*\.inter",
    rf"(?!.*participants?-votes)(.*[-_])?votes( ?\(\d+\))?{TABLE}",
    rf".*(ratings?|votes).*{TABLE}",
    rf"(?!(readme|license|movies|items|titles|books)\.).*{TABLE}",
)


def read_world(source: Source, download: bool, progress: Watcher | None, unrated: bool) -> World:
    if named := lookup(source.world):
        return _read_named(named, source, download, progress)
    place = locate(source.world)
    file = _ratings_in(place) if place.path.is_dir() else place
    name, address = place.name or file.name, _address(source.world)
    with _without_addresses(source):
        data = file.read()
        statements = listed_statements(file.name, data, source.encoding) if _as_is(source) else []
        if not statements:
            table = read_cells(file, data, source)
            del data
            if not (statements := column_of_statements(table) if _as_is(source) else []):
                return _finish(_parse(table), source, name, address)
    if not unrated:
        raise ParisError(
            f"{file.name} is a list of statements, with no ratings or sides. A class can vote on "
            f"them with `{command_line('paris', 'host', '--world', source.world)}`. For a "
            "simulated crowd, save them as a CSV with the columns statement and side."
        )
    _refuse_generator(source)
    if source.fill:
        raise ParisError(f"--fill needs some ratings, and {file.name} has none.")
    return unrated_world(statements, source, name, address)


def read_frame(frame: Any, source: Source, name: str) -> World:
    if source.sheet or source.encoding:
        raise ParisError("--sheet and --encoding apply only to a file.")
    with _without_addresses(source):
        fill_from_frame(table := Table(name, source), frame)
        return _finish(_parse(table), source, name, name)


def read_file(file: File, source: Source) -> ParsedRatings:
    return _parse(read_cells(file, file.read(), source))


def _parse(table: Table) -> ParsedRatings:
    source = table.source
    if _as_is(source) and (topic := sided_statements(table)):
        _refuse_generator(source, but=("n_users", "gap"))
        return simulate_crowd(table, topic, source)
    _refuse_generator(source)
    return parse_ratings(find_header(table))


def _as_is(source: Source) -> bool:
    """Any option about columns or values says that the file holds ratings."""
    return all(option.name in ALWAYS for option in source.changed(READING))


def _refuse_generator(source: Source, but: tuple[str, ...] = ()) -> None:
    for option in source.changed(GENERATOR):
        if option.name not in but:
            raise ParisError(f"{option.flag} does not apply to the world {source.world!r}.")


def _finish(parsed: ParsedRatings, source: Source, name: str, address: str) -> World:
    if (encoding := parsed.table.encoding) != "utf_8":
        hint = "" if source.encoding else " (if the letters look wrong, give --encoding)"
        parsed.understood["Check text"] = f"read as {encoding.replace('_', '-')}{hint}"
    for option in ("missing", "answers"):
        if unused := [each for each in source.listed(option) if each in parsed.table.unmatched]:
            parsed.understood[f"Check --{option}"] = f"no rating matches {listed(unused)}"
    if source.unapproved and "Polis" not in parsed.understood["Layout"]:
        parsed.understood["--unapproved"] = "changes nothing, as these are not Polis's votes"
    if source.keep_ids:
        return assemble(parsed, source, name, address)
    hide_addresses(parsed)
    world = assemble(parsed, source, name, address)
    understood = {label: masked(text) for label, text in world.understood.items()}
    return replace(world, understood=understood, left_out=[*map(masked, world.left_out)])


@contextmanager
def _without_addresses(source: Source) -> Iterator[None]:
    """Whatever an error quotes. The path, which can hold one too, must stay as it was typed."""
    try:
        yield
    except ParisError as error:
        path = source.world if "@" in source.world else "\0"
        raise ParisError(path.join(map(masked, str(error).split(path)))) from None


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


def _read_named(world: Named, source: Source, download: bool, progress: Watcher | None) -> World:
    from paris_tui.worlds.download import fetch, is_cached

    # Options are checked first, so that a mistake costs no download.
    refuse_reading_options(source, f"the world {world.name!r}", ("user_camp_column",))
    _refuse_generator(source)
    replace(VOTES, threshold=source.threshold)
    votes = next(iter(world.files))
    needed = list(world.files) if source.user_camp_column else world.essential

    def check(folder: Path) -> None:
        if not read_file(File(folder / votes), Source(world=world.name)).credit:
            raise ParisError("These are some other ratings.")

    if not is_cached(world, needed):
        if not download:
            raise ParisError(
                f"The world {world.name!r} is not on this computer; "
                f"`paris inspect {world.name}` downloads it."
            )
        fetch(world, needed, progress, check)
    return _finish(read_file(File(world.home / votes), source), source, world.name, world.name)
