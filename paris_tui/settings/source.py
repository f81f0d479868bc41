"""The options that say which world to load, and how to read it."""

from dataclasses import dataclass

from paris_tui.errors import ParisError
from paris_tui.settings.option import Options, option

GENERATED = "paper"
MAX_USERS = 5_000_000
MAX_ITEMS = 2_000_000
MAX_RATINGS = 100_000_000

WORLD, GENERATOR, READING = "World", "The generated world", "Reading your own ratings"


@dataclass(frozen=True, kw_only=True)
class Source(Options):
    """Everything that decides a world."""

    world: str = option(GENERATED, "A name from `paris worlds`, a file or a folder.", WORLD)
    seed: int = option(0, "The root of every random choice.", WORLD, limits=(0, 2**32 - 1))
    threshold: float | None = option(
        None, "The lowest rating that is a like (δ). Default: the scale's midpoint.", WORLD
    )
    n_users: int = option(50, "Users.", GENERATOR, limits=(1, MAX_USERS))
    n_items: int = option(200, "Items.", GENERATOR, limits=(1, MAX_ITEMS))
    gap: float = option(2.0, "The empty band between likes and dislikes.", GENERATOR, limits=(0, 9))
    min_ratings: int = option(
        1, "Keep only users and items with this many ratings.", READING, limits=(1, MAX_RATINGS)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for unused in self.changed(READING if self.world == GENERATED else GENERATOR):
            raise ParisError(f"{unused.flag} does not apply to the world {self.world!r}.")
