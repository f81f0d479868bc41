"""Which column is which, and whether a row is one rating or one user."""

from collections.abc import Sequence

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import column_flag
from paris_tui.worlds.tables.rows import TOP
from paris_tui.worlds.tables.table import Table, coded
from paris_tui.worlds.vocabulary import CORE, is_rating, key, number, roles_of


def ignore_columns(table: Table, source: Source) -> None:
    """Leave out the columns that --ignore-columns names."""
    whole = source.ignore_columns or ""
    names = [whole] if whole and whole in (table.header or ()) else source.ignored()
    if not (columns := {_given(table, "--ignore-columns", name) for name in names}):
        return
    table.ignored |= columns
    table.left_out.append(f"ignored: {listing(table, sorted(columns))}")
    if not table.in_use():
        raise ParisError(f"--ignore-columns leaves nothing of {table.name}; name fewer columns.")


def guess_layout(table: Table, source: Source) -> str:
    if {"item", "rating"} & set(source.columns()):
        return "long"
    if len(table.in_use()) < 2:
        raise ParisError(
            f"{table.name} has one column; it needs users, items and ratings, set apart by "
            "commas, semicolons, tabs or spaces."
        )
    if table.header is None:
        if _could_be_matrix(table):
            raise ParisError(
                f"{table.name} has no header that tells its layout; give --layout long "
                "(user, item, rating), --layout matrix (ids along the top and the side) "
                "or --layout grid (no ids)."
            )
        return "long"
    named = [{*roles_of(table.header[column])} & {*CORE} for column in table.in_use()]
    found = set().union(*named, {*source.columns()} & {*CORE})
    # Among a wide matrix's many titles, one may well be "Stars" or "Question".
    beyond_corner = found - named[0] - {"user"}
    if len(found) == 3 or (len(named) <= 12 and (len(found) == 2 or beyond_corner)):
        return "long"
    return "transposed" if "item" in named[0] else "matrix"


def _could_be_matrix(table: Table) -> bool:
    """Whether all but the first column could be ratings, in a shape unlike a list of them."""
    for cells in table.columns[1:TOP]:
        for text in coded(cells.slice(0, TOP)).texts.to_pylist():
            if text and (not is_rating(text) or abs(number(text) or 0) > 1000):
                return False
    return len(table.columns) > 4 or 2 < len(table) == len(table[0].texts)


def find_roles(
    table: Table, source: Source, roles: Sequence[str], among: Sequence[int] | None = None
) -> dict[str, int]:
    """Each role's column: the one that an option names, or else the one with the surest name."""
    found = {
        role: _given(table, column_flag(role), name) for role, name in source.columns().items()
    }
    for role in found:
        if found[role] in table.ignored:
            raise ParisError(f"{column_flag(role)} names a column that is ignored; keep it in.")
        if role not in roles:
            raise ParisError(
                f"{column_flag(role)} does not apply to a matrix, which {table.name} seems to be; "
                "if it is not, give --layout long."
            )
    core = [found[role] for role in CORE if role in found]
    if len(set(core)) < len(core):
        raise ParisError("--user-column, --item-column and --rating-column must all differ.")
    for role in roles:
        ranks = {
            column: rank
            for column in (table.in_use() if among is None else among)
            if (rank := roles_of(table.heading(column)).get(role)) is not None
            and column not in found.values()
        }
        best = [column for column, rank in ranks.items() if rank == min(ranks.values())]
        if role in found or not best:
            continue
        if len(best) > 1 and role in CORE:
            raise ParisError(
                f"{table.name} has several columns that could be the {role} "
                f"({listing(table, best)}); pick one with {column_flag(role)}."
            )
        found[role] = best[0]
    return found


def _given(table: Table, flag: str, name: str) -> int:
    for same in (str, key):
        for column, heading in enumerate(table.header or ()):
            if same(heading) and same(heading) == same(name):
                return column
    if name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(table.columns):
        return int(name) - 1
    raise ParisError(
        f"{flag} {name!r} is not a column of {table.name}; "
        f"give the name or number of one of {listing(table)}."
    )


def listing(table: Table, columns: Sequence[int] | None = None) -> str:
    columns = columns or range(len(table.columns))
    shown = ", ".join(table.heading(column)[:30] for column in columns[:12])
    return shown + (f" and {len(columns) - 12:,} more" if len(columns) > 12 else "")


def describe(table: Table, roles: dict[str, int]) -> str:
    return ", ".join(f"{role.replace('_', ' ')} ← {table.heading(n)}" for role, n in roles.items())


def attribute(table: Table, ids: int, column: int) -> tuple[dict[str, str], int | None]:
    """What a column says of each id, and the first row, if any, that a later one contradicts."""
    owners, values = table[ids], table[column]
    rows = np.flatnonzero(~values.among([""]) & ~owners.among([""]))
    owner, value = owners.codes[rows], values.codes[rows]
    said = np.full(len(owners.texts), -1)
    said[owner] = value
    known = np.flatnonzero(said >= 0)
    pairs = zip(
        owners.texts.take(known).to_pylist(),
        values.texts.take(said[known]).to_pylist(),
        strict=True,
    )
    differing = rows[said[owner] != value]
    return dict(pairs), int(differing[0]) if len(differing) else None
