"""Titles from the file beside the ratings, as MovieLens and its look-alikes keep them."""

import re

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.worlds.files import TABLE, File
from paris_tui.worlds.layouts.columns import attribute, find_roles
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.tables import AS_GUESSED, read_table
from paris_tui.worlds.vocabulary import roles_of

TITLES = rf"(movies|items|titles|books){TABLE}"


def add_titles(parsed: ParsedRatings, ratings: File) -> None:
    """The ratings stand without titles, so a file that does not fit is only noted."""
    stem = re.escape(ratings.name.split(".")[0])
    try:
        file = ratings.beside(rf"{stem}\.item|u\.item") or ratings.beside(TITLES)
        if file is None:
            return
        titles = _read(file)
    except ParisError as error:
        parsed.left_out.append(f"titles, because {error}")
        return
    if np.mean(parsed.items.among(list(titles))) >= 0.5:
        parsed.titles, parsed.understood["Titles"] = titles, f"from {file.name}"
    else:
        parsed.left_out.append(f"the titles in {file.name}, which are of other items")


def _read(file: File) -> dict[str, str]:
    """By the columns' names, or else an id and then its title."""
    table = read_table(file)
    if len(table.columns) < 2:
        raise ParisError(f"{file.name} has one column")
    roles = find_roles(table, AS_GUESSED, ["title"])
    title = roles.get("title", table.index("name") if table.has("name") else 1)
    others = [n for n in range(len(table.columns)) if n != title]
    ids = min(others, key=lambda n: roles_of(table.heading(n)).get("item", 9))
    titles, _ = attribute(table, ids, title)
    # With ids that are not numbers, the first item can pass for a header.
    return {table.heading(ids): table.heading(title)} | titles
