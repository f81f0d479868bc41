"""The options that say which world to load, and how to read it."""

import csv
import re
from dataclasses import dataclass
from typing import cast

from paris_tui.camps import BLUE, RED
from paris_tui.errors import ParisError
from paris_tui.settings.option import Options, option

GENERATED = "paper"
MAX_SEED = 2**32 - 1
MAX_USERS = 5_000_000
MAX_ITEMS = 2_000_000
MAX_RATINGS = 100_000_000
LONGEST_CAMP_NAME = 40

WORLD, GENERATOR, READING = "World", "The generated world", "Reading your own ratings"

ROLES = ("user", "item", "rating", "time", "title", "user_camp", "item_camp")
LAYOUTS = {  # and the roles that a column can have in each
    "long": ROLES,
    "matrix": ("user", "time", "user_camp"),
    "transposed": ("item", "title", "item_camp"),
    "grid": (),
}
_END = r"\s*([-+]?\d{1,9}(?:\.\d+)?)\s*"
_SCALE = re.compile(rf"{_END}(?:\.\.|to|[-:,]){_END}")


@dataclass(frozen=True, kw_only=True)
class Source(Options):
    """Everything that decides a world."""

    world: str = option(GENERATED, "A name from `paris worlds`, a file or a folder.", WORLD)
    seed: int = option(0, "The root of every random choice.", WORLD, limits=(0, MAX_SEED))
    threshold: float | None = option(
        None, "The lowest rating that is a like (δ). Default: the scale's midpoint.", WORLD
    )
    camp_names: str | None = option(None, 'What to call red and blue: "Build,Conserve".', WORLD)
    fill: bool = option(False, "Let a model supply the ratings that were never given.", WORLD)
    common: float = option(
        0.0, "The share of items that both camps like.", GENERATOR, limits=(0, 1)
    )
    n_users: int = option(50, "Users.", GENERATOR, limits=(1, MAX_USERS))
    n_items: int = option(200, "Items.", GENERATOR, limits=(1, MAX_ITEMS))
    gap: float = option(2.0, "The empty band between likes and dislikes.", GENERATOR, limits=(0, 9))
    min_ratings: int = option(
        1, "Keep only users and items with this many ratings.", READING, limits=(1, MAX_RATINGS)
    )
    layout: str | None = option(
        None,
        "A row for each rating, user or item, or a grid with no column of ids. Default: guessed.",
        READING,
        choices=tuple(LAYOUTS),
    )
    user_column: str | None = option(None, "The column of user ids: its name or number.", READING)
    item_column: str | None = option(None, "The column of item ids.", READING)
    rating_column: str | None = option(None, "The column of ratings.", READING)
    time_column: str | None = option(None, "The column that says which rating is latest.", READING)
    title_column: str | None = option(None, "The column of item titles.", READING)
    user_camp_column: str | None = option(None, "The column of users' camps.", READING)
    item_camp_column: str | None = option(None, "The column of items' camps.", READING)
    ignore_columns: str | None = option(
        None, "Columns to leave out: names or numbers, between commas.", READING
    )
    scale: str | None = option(None, "The scale's ends, such as 1..5. Default: guessed.", READING)
    missing: str | None = option(None, "A code that means no rating, such as 99.", READING)
    sheet: str | None = option(None, "The sheet of a workbook that holds the ratings.", READING)
    keep_ids: bool = option(
        False, "Keep addresses, and a form's names, as user ids. Default: number them.", READING
    )
    unapproved: bool = option(False, "Keep Polis statements that were never approved.", READING)

    def __post_init__(self) -> None:
        # Python users give several values as such, and the command line as one text.
        if isinstance(ends := cast(object, self.scale), tuple | list):
            object.__setattr__(self, "scale", "..".join(map(str, ends)))
        if isinstance(names := cast(object, self.ignore_columns), tuple | list):
            quoted = ('"' + str(name).replace('"', '""') + '"' for name in names)
            object.__setattr__(self, "ignore_columns", ",".join(quoted) or None)
        if isinstance(names := cast(object, self.camp_names), tuple | list):
            object.__setattr__(self, "camp_names", ",".join(map(str, names)))
        super().__post_init__()
        self.names_of_camps()
        for unused in self.changed(READING if self.world == GENERATED else GENERATOR):
            raise ParisError(f"{unused.flag} does not apply to the world {self.world!r}.")
        span = self.scale_ends()
        if span and self.threshold is not None and not span[0] < self.threshold <= span[1]:
            raise ParisError(
                f"--threshold must be above the low end of --scale {self.scale} and at most "
                f"its high end, not {self.threshold:g}."
            )
        self._check_columns()

    def _check_columns(self) -> None:
        roles: dict[str, str] = {}
        for role, column in self.columns().items():
            if (first := roles.setdefault(column.casefold(), role)) != role and role != "title":
                raise ParisError(
                    f"{column_flag(first)} and {column_flag(role)} both name {column!r}; "
                    "give each its own column."
                )
            if role not in LAYOUTS[self.layout or "long"]:
                raise ParisError(f"{column_flag(role)} does not apply to --layout {self.layout}.")

    def columns(self) -> dict[str, str]:
        """The columns that were named, by role."""
        return {role: name for role in ROLES if (name := getattr(self, f"{role}_column"))}

    def ignored(self) -> list[str]:
        """The columns to leave out. A name that holds a comma is in double quotes."""
        rows = csv.reader((self.ignore_columns or "").splitlines(True), skipinitialspace=True)
        return [name.strip() for row in rows for name in row if name.strip()]

    def names_of_camps(self) -> dict[int, str]:
        if self.camp_names is None:
            return {}
        names = [" ".join(name.split()) for name in self.camp_names.split(",")]
        fitting = {name.casefold() for name in names if 0 < len(name) <= LONGEST_CAMP_NAME}
        if len(names) != 2 or len(fitting) != 2:
            raise ParisError(
                f"--camp-names takes two different names of up to {LONGEST_CAMP_NAME} characters, "
                f'red first, such as "Build,Conserve", not {self.camp_names!r}.'
            )
        return {RED: names[0], BLUE: names[1]}

    def scale_ends(self) -> tuple[float, float] | None:
        if self.scale is None:
            return None
        ends = _SCALE.fullmatch(self.scale)
        if not ends or float(ends[1]) >= float(ends[2]):
            raise ParisError(
                f"--scale must run from low to high, such as 1..5, not {self.scale!r}."
            )
        return float(ends[1]), float(ends[2])


def column_flag(role: str) -> str:
    return Source.options()[f"{role}_column"].flag
