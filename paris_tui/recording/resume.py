"""Which settings a session may be resumed with. A session is data, and may be a stranger's."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.recording.header import Header
from paris_tui.settings import Settings
from paris_tui.settings.run import OWN_CODE


def resumed_settings(header: Header, given: Mapping[str, Any]) -> Settings:
    """The session's own settings. `given`, the options typed, may only move its world.

    Code is imported only if the person names it too. Load the world with downloads off
    unless they gave --world, and then call `check_world`.
    """
    settings, options = header.settings, Settings.options()
    for name, value in given.items():
        if name != "world" and value != getattr(settings, name):
            raise ParisError(f"{options[name].flag} cannot change when a session is resumed.")
    for name in OWN_CODE:
        if ":" in (getattr(settings, name) or "") and name not in given:
            raise ParisError(
                f"This session used somebody's own code. If you trust it, resume with "
                f"{options[name].flag} {getattr(settings, name)}"
            )
    if "world" not in given and PureWindowsPath(settings.world).drive.startswith("\\\\"):
        raise ParisError("This session's world is on another machine; name it with --world.")
    return replace(settings, world=given.get("world", settings.world))


def check_world(header: Header, world: World) -> None:
    if world.fingerprint != header.fingerprint:
        raise ParisError(
            f"The world {world.name} has changed since this session was saved, so it can only be "
            "replayed. If the original is elsewhere, name it with --world."
        )
