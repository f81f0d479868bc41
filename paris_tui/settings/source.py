"""The options that say which world to load, and how to read it."""

import csv
import re
from collections.abc import Iterable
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
    "grid": ("user_camp",),
}
LIST_OPTIONS = ("item_columns", "ignore_columns", "answers", "missing")  # and can be repeated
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
    item_columns: str | None = option(
        None, "A matrix's columns of ratings: names, numbers or ranges, such as 4-9,12.", READING
    )
    ignore_columns: str | None = option(
        None, "Columns to leave out: names, numbers or ranges.", READING
    )
    scale: str | None = option(None, "The scale's ends, such as 1..5. Default: guessed.", READING)
    answers: str | None = option(
        None, "The words of a scale, from worst to best, such as No,Maybe,Yes.", READING
    )
    missing: str | None = option(None, "Codes that mean no rating, such as 8,9.", READING)
    encoding: str | None = option(None, "A text file's encoding, such as cp1251.", READING)
    sheet: str | None = option(None, "The sheet of a workbook that holds the ratings.", READING)
    keep_ids: bool = option(
        False, "Keep addresses, and a form's names, as user ids. Default: number them.", READING
    )
    unapproved: bool = option(False, "Keep Polis statements that were never approved.", READING)

    def __post_init__(self) -> None:
        # Python users give several values as such, and the command line as one text.
        if isinstance(ends := cast(object, self.scale), tuple | list):
            object.__setattr__(self, "scale", "..".join(map(str, ends)))
        for name in LIST_OPTIONS:
            if isinstance(values := getattr(self, name), tuple | list | range):
                object.__setattr__(self, name, comma_list(values) or None)
        if isinstance(names := cast(object, self.camp_names), tuple | list):
            object.__setattr__(self, "camp_names", ",".join(map(str, names)))
        super().__post_init__()
        self._check_camp_names()
        for unused in self.changed(READING) if self.world == GENERATED else ():
            if unused.name not in ("keep_ids", "unapproved"):
                raise ParisError(f"{unused.flag} does not apply to the world {self.world!r}.")
        span = self.scale_ends()
        if span and self.threshold is not None and not span[0] < self.threshold <= span[1]:
            raise ParisError(
                f"--threshold must be above the low end of --scale {self.scale} and at most "
                f"its high end, not {self.threshold:g}."
            )
        self._check_columns()
        self._check_values()

    def _check_camp_names(self) -> None:
        names = self._camp_names()
        fitting = {name.casefold() for name in names if 0 < len(name) <= LONGEST_CAMP_NAME}
        if names and not len(names) == len(fitting) == 2:
            raise ParisError(
                f"--camp-names takes two different names of up to {LONGEST_CAMP_NAME} characters, "
                f'red first, such as "Build,Conserve", not {self.camp_names!r}.'
            )

    def _check_values(self) -> None:
        for name in LIST_OPTIONS:
            if getattr(self, name) and not self.listed(name):
                raise ParisError(f"{self.options()[name].flag} names nothing.")
        answers = [each.casefold() for each in self.listed("answers")]
        missing = {each.casefold() for each in self.listed("missing")}
        if self.answers and (len(answers) < 2 or len(set(answers) - missing) < len(answers)):
            raise ParisError(
                "--answers must be two or more different answers, from worst to best and none of "
                f"them --missing, not {self.answers!r}."
            )
        if self.answers and self.scale:
            raise ParisError("--answers and --scale both give the scale; give one.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ParisError(
                f"--encoding must be a name such as cp1251 or shift_jis, not {self.encoding!r}."
            ) from None

    def _check_columns(self) -> None:
        if self.item_columns and (self.layout == "long" or self.rating_column):
            raise ParisError("--item-columns is for a matrix, not for a row for each rating.")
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

    def listed(self, name: str) -> list[str]:
        """The values of one of LIST_OPTIONS. One that holds a comma is in double quotes."""
        rows = csv.reader((getattr(self, name) or "").splitlines(True), skipinitialspace=True)
        return [value.strip() for row in rows for value in row if value.strip()]

    def names_of_camps(self) -> dict[int, str]:
        return dict(zip((RED, BLUE), self._camp_names(), strict=False))

    def _camp_names(self) -> list[str]:
        typed = self.camp_names.split(",") if self.camp_names else []
        return [" ".join(name.split()) for name in typed]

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


def comma_list(values: Iterable[object]) -> str:
    """As `Source.listed` reads it."""
    texts = map(str, values)
    return ",".join('"' + t.replace('"', '""') + '"' if {*t} & {*',"'} else t for t in texts)
