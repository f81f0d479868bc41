"""Refuses a run that cannot work on this world, before any time is spent on it."""

from paris_tui.engine.run.components import Components
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER

MOST_CELLS = 200_000_000  # of the rank × rank systems that one sweep solves


def preflight(world: World, components: Components) -> None:
    settings = components.settings
    if settings.user not in (None, NEWCOMER) and settings.user not in world.users:
        hint = _like(world, str(settings.user))
        raise ParisError(f"There is no user {settings.user!r} in {world.name}; {hint}.")
    if (rows := max(len(world.users), len(world.items))) * settings.rank**2 > MOST_CELLS:
        most = int((MOST_CELLS / rows) ** 0.5)
        raise ParisError(f"--rank can be at most {most} in a world of this size.")
    if settings.items == "sided" and world.camps is None:
        raise ParisError(f"--items sided needs two camps. {world.no_camps}")
    if components.drift and world.camps is None:
        raise ParisError(f"Opinions can drift only between two camps. {world.no_camps}")
    if components.drift and settings.user == NEWCOMER:
        raise ParisError("Only a simulated user's opinion drifts; give --user an id.")


def _like(world: World, typed: str) -> str:
    named = zip(world.users, world.user_names or (), strict=False)
    if alike := [f"{id} is {name}" for id, name in named if typed.casefold() in name.casefold()]:
        return "give an id: " + "; ".join(alike[:3])
    return f"its ids begin {', '.join(world.users[:3])}, and `paris inspect` suggests some"
