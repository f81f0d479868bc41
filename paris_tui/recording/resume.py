"""What a session may be resumed with. A session is data, and may be a stranger's."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any

from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.settings.run import OWN_CODE, names_own_code
from paris_tui.settings.source import READING
from paris_tui.shell import command_line

if TYPE_CHECKING:
    from paris_tui.recording.header import Header


def resumed_settings(header: "Header", given: Mapping[str, Any]) -> Settings:
    """Load the world with downloads off unless they gave --world, then call `resumed_world`."""
    if header.kind == "room":
        raise ParisError(
            "This is a room's session; go on with `paris host --resume` and its folder."
        )
    return same_settings(header.settings, given)


def same_settings(settings: Settings, given: Mapping[str, Any]) -> Settings:
    """`given`, the options typed, may only say where and how to read the world.

    Code is imported only if the person names it too.
    """
    options = Settings.options()
    for name, value in given.items():
        if name != "world" and options[name].panel != READING and value != getattr(settings, name):
            raise ParisError(f"{options[name].flag} cannot change when a session is resumed.")
    for name in OWN_CODE:
        if names_own_code(getattr(settings, name)) and name not in given:
            raise ParisError(
                f"This session used somebody's own code. If you trust it, resume with "
                f"{command_line(options[name].flag, getattr(settings, name))}"
            )
    if "world" not in given and PureWindowsPath(settings.world).drive.startswith("\\\\"):
        raise ParisError("This session's world is on another machine; name it with --world.")
    return replace(settings, **given)


def resumed_world(header: "Header", world: World) -> World:
    """The world as the session knew it. One whose ratings have changed is refused."""
    if world.fingerprint == header.fingerprint:
        return world
    from paris_tui.recording import format1  # it loads Arrow

    # Whatever the format: a session that was begun in format 1 keeps its camps when it goes on.
    if as_it_was := format1.with_old_camps(world, header.fingerprint):
        return as_it_was
    raise ParisError(
        f"The world {world.name} has changed since this session was saved, or is now read in "
        "another way, so the session can only be replayed. To resume it, name the original with "
        "--world, or give the options that read it as before, such as --scale."
    )
