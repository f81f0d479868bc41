"""Where worlds come from: the generator, files, tables and downloads.

Real ratings pass through one pipeline, which `reading` drives:

    files      a path → bytes, unpacked
    tables     bytes → a table of cells under a header
    layouts    a table → parsed ratings: who gave what to which item, on what scale
    privacy    addresses → numbers
    assemble   parsed ratings → a world: repeats settled, ids in order, camps found

Statements with no ratings go from `statements` to `topic`, which simulates a crowd for them.
"""

from typing import Any

from paris_tui.engine.progress import Watcher
from paris_tui.engine.world import World
from paris_tui.settings import GENERATED, Source
from paris_tui.worlds.catalogue import WorldOnOffer, named_worlds
from paris_tui.worlds.generated import generate

__all__ = ["WorldOnOffer", "load_world", "named_worlds", "world_from_table"]


def load_world(
    source: Source,
    *,
    download: bool = True,
    progress: Watcher | None = None,
    unrated: bool = False,
) -> World:
    """The world that `source.world` names. Without `download`, nothing is fetched.

    `progress(done, total)` hears of each file's bytes as they arrive, and may raise to cancel.
    With `unrated`, a plain list of statements gives a world with no users, for people to vote in.
    """
    if source.world == GENERATED:
        return generate(source)
    from paris_tui.worlds.reading import read_world

    return read_world(source, download, progress, unrated)


def world_from_table(table: Any, source: Source, name: str = "table") -> World:
    """A world from a pandas, Polars or Arrow table, read as a file with its columns would be."""
    from paris_tui.worlds.reading import read_frame

    return read_frame(table, source, name)
