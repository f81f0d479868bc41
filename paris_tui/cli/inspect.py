from typing import Annotated, Any

import typer

from paris_tui.cli.options import Json, with_options
from paris_tui.cli.output import print_json
from paris_tui.errors import ParisError
from paris_tui.settings import Source

EXAMPLE = "Example: paris inspect ratings.csv --scale 1..5 --min-ratings 20"


@with_options(Source)
def inspect(
    given: dict[str, Any],
    name: Annotated[
        str | None, typer.Argument(metavar="[WORLD]", help="The same as --world.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show how a world was read: its size, scale, camps and most polarized items."""
    if name is not None and given.setdefault("world", name) != name:
        raise ParisError(f"{name!r} and --world {given['world']!r} are two worlds; give one.")
    source = Source(**given)

    from paris_tui.cli.loading import load
    from paris_tui.cli.printing.portrait import print_portrait
    from paris_tui.worlds.portrait import portray

    portrait = portray(load(source))
    if as_json:
        print_json(portrait)
    else:
        print_portrait(portrait, source)
