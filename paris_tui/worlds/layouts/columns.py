"""The columns that options and headings name."""

import re
from collections.abc import Sequence

from paris_tui.errors import ParisError
from paris_tui.settings.source import column_flag, comma_list
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import CORE, is_summary, key

Roles = dict[str, int]  # the column of the users, of the items, of their titles…


def ignore_columns(table: Table) -> None:
    """Leave out what --ignore-columns names. What remains must have its values."""
    ignored, items = (named_columns(table, n) for n in ("ignore_columns", "item_columns"))
    if both := sorted({*ignored} & {*items, *named_roles(table).values()}):
        raise ParisError(f"--ignore-columns and another option both name {table.headings(both)}.")
    table.ignore(ignored, "ignored")
    used = items or [n for n in table.in_use() if not is_summary(table.heading(n))]
    if lacking := sorted(table.uncalculated.intersection(used)):
        hint = "open it in a spreadsheet and save it again, or name them in --ignore-columns"
        raise table.error(f"has formulas with no stored value in {table.headings(lacking)}; {hint}")


def named_roles(table: Table) -> Roles:
    given = table.source.columns()
    found = {role: column_named(table, column_flag(role), given[role]) for role in given}
    if len({found.get(role, role) for role in CORE}) < len(CORE):
        raise ParisError("--user-column, --item-column and --rating-column must all differ.")
    return found


def named_columns(table: Table, option: str) -> list[int]:
    """The columns in a list of names, numbers and ranges, such as `2-7,Q1-Q4`."""
    source, whole, found = table.source, getattr(table.source, option), set()
    for name in [whole] if whole and _find(table, whole, exactly=True) else source.listed(option):
        cuts = () if _find(table, name, exactly=True) else re.finditer(r"-|–|\.\.|:", name)
        spans = ((_find(table, name[: c.start()]), _find(table, name[c.end() :])) for c in cuts)
        if ends := next((first + last for first, last in spans if first and last), None):
            found |= {*range(min(ends), max(ends) + 1)}
        else:
            found |= {column_named(table, source.options()[option].flag, name), *_find(table, name)}
    return sorted(found)


def column_named(table: Table, flag: str, name: str) -> int:
    if not (found := _find(table, name)):
        raise ParisError(f"{flag} {name!r} is not a column of {table.name} ({table.headings()}).")
    return found[0]


def _find(table: Table, name: str, *, exactly: bool = False) -> list[int]:
    """By heading or title, then in any spelling, then by number."""
    names = [*enumerate(table.header), *table.questions.items()]
    names += [(n, text[text.rfind("[") + 1 : -1]) for n, text in names if text.endswith("]")]
    for same in (str.strip,) if exactly or re.fullmatch(r"[\W\d]+", name) else (str.strip, key):
        if found := [n for n, text in names if same(text) and same(text) == same(name)]:
            return found
    numbered = name.strip().isdecimal() and len(name) < 9 and 0 < int(name) <= len(table.columns)
    return [int(name) - 1] if numbered else []


def as_option(table: Table, columns: Sequence[int]) -> str:
    """As `named_columns` reads them: by number, unless a heading is that number."""
    taken, given = {*table.header}, {*columns}
    names = {n: table.heading(n) if str(n + 1) in taken else str(n + 1) for n in columns}
    runs = zip(*([n for n in columns if n + step not in given] for step in (-1, 1)), strict=True)
    return comma_list(names[a] if a == b else f"{names[a]}-{names[b]}" for a, b in runs)


def as_reading(table: Table, roles: Roles) -> tuple[str, dict[str, str]]:
    said = ", ".join(f"the {role} is {table.headings([n])}" for role, n in roles.items())
    return said, {f"{role}_column": as_option(table, [n]) for role, n in roles.items()}


def find_roles(table: Table, roles: Sequence[str], among: list[int], found: Roles) -> Roles:
    """Add, for each role that has no column yet, the one with the surest name."""
    for role in (role for role in roles if role not in found):
        free = (n for n in among if role in table.roles(n) and n not in found.values())
        ranks = {n: table.roles(n)[role] for n in free}
        best = [column for column, rank in ranks.items() if rank == min(ranks.values())]
        if len(best) > 1 and role in CORE:
            readings = dict(as_reading(table, {role: n}) for n in best[:3])
            raise table.error(f"has several columns that could be the {role}", readings)
        if best:
            found[role] = best[0]
    return found
