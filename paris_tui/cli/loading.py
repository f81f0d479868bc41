"""Loading a world from the command line."""

from paris_tui.cli.output import progress, say
from paris_tui.engine.world import World
from paris_tui.settings import Source
from paris_tui.worlds import load_world


def load(source: Source, download: bool = True, unrated: bool = False) -> World:
    """It says the data's credit, its scale, what its owner should check, and what was left out."""
    with progress("Loading") as advance:
        world = load_world(source, download=download, progress=advance, unrated=unrated)
    for note in filter(None, [world.credit, *world.reading_notes()]):
        say(note)
    return world
