"""Loading a world from the command line."""

from paris_tui.cli.output import progress, say
from paris_tui.engine.world import World
from paris_tui.settings import Source
from paris_tui.worlds import load_world


def load(source: Source) -> World:
    """With a progress bar, the data's credit, and word of any rows that were left out."""
    with progress("Loading") as advance:
        world = load_world(source, progress=advance)
    if world.credit:
        say(world.credit)
    if world.left_out:
        say(f"Left out of {world.name}: {'; '.join(world.left_out)}.")
    return world
