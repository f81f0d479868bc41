"""Loading a world from the command line."""

from paris_tui.cli.output import progress, say
from paris_tui.engine.world import World
from paris_tui.settings import Source
from paris_tui.worlds import load_world


def load(source: Source) -> World:
    with progress("Loading") as advance:
        world = load_world(source, progress=advance)
    account_for(world)
    return world


def account_for(world: World) -> None:
    """The data's credit, its scale, what its owner should check, and what was left out."""
    if world.credit:
        say(world.credit)
    for note in world.reading_notes():
        say(note)
