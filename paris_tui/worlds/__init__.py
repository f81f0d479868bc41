"""Where worlds come from: the generator, files, tables and downloads."""

from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import GENERATED, Source
from paris_tui.worlds.generated import generate


def load_world(source: Source) -> World:
    if source.world == GENERATED:
        return generate(source)
    raise ParisError(f"There is no world, file or folder called {source.world!r}.")
