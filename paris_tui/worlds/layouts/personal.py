"""One person's own ratings, which are no world however they are read."""

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import roles_of

# Letterboxd, Goodreads and IMDb. Letterboxd's "Name" is the film's.
_EXPORTS = (("Letterboxd URI",), ("Book Id", "My Rating"), ("Const", "Your Rating"))


def refuse_known_export(table: Table, source: Source) -> None:
    """Unless several people's exports were joined, with a column for whose each row is."""
    if not source.user_column and any(table.has(*names) for names in _EXPORTS):
        headings = (heading for heading in table.header or () if heading != "Name")
        if not any("user" in roles_of(heading) for heading in headings):
            raise _no_users(table)


def refuse_one_list(table: Table, roles: dict[str, int]) -> None:
    """For ratings beside one column of names, if each name is there once."""
    named = [roles[role] for role in ("user", "item") if role in roles]
    if "rating" in roles and len(named) == 1:
        names = table[named[0]]
        of_items = "item" in roles or table.heading(named[0]).casefold() == "name"
        if of_items and np.bincount(names.codes[~names.among([""])], minlength=1).max() == 1:
            raise _no_users(table)


def _no_users(table: Table) -> ParisError:
    return ParisError(
        f"{table.name} has no user column and seems to be one person's own ratings, while a world "
        "needs many people's; join several people's in one file, with a column called user "
        "(or named by --user-column) that says whose each row is."
    )
