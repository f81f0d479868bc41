"""The columns that options and headings name."""

import re
from collections.abc import Sequence

import numpy as np

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.settings.source import column_flag, comma_list
from paris_tui.worlds.messages import unclear
from paris_tui.worlds.tables.table import CodedColumn, Table
from paris_tui.worlds.vocabulary import CORE, is_summary, key, roles_of


def ignore_columns(table: Table, source: Source) -> None:
    """Leave out what --ignore-columns names. What remains must have its values."""
    ignored, items = (named_columns(table, source, n) for n in ("ignore_columns", "item_columns"))
    if both := sorted({*ignored} & {*items, *named_roles(table, source).values()}):
        raise ParisError(f"--ignore-columns and another option both name {table.headings(both)}.")
    if ignored:
        table.ignored.update(ignored)
        table.left_out.append(f"ignored: {table.headings(ignored)}")
    if not table.in_use():
        raise ParisError(f"--ignore-columns leaves nothing of {table.name}; name fewer columns.")
    used = items or [n for n in table.in_use() if not is_summary(table.heading(n))]
    if lacking := sorted(table.uncalculated.intersection(used)):
        problem = (
            f"{table.name} has formulas with no stored value in {table.headings(lacking)}; open "
            "it in a spreadsheet and save it again"
        )
        readings = {"they are not ratings": {"ignore_columns": as_option(table, lacking)}}
        raise unclear(source, problem, {} if items else readings)


def named_roles(table: Table, source: Source) -> dict[str, int]:
    found = {r: column_named(table, column_flag(r), name) for r, name in source.columns().items()}
    core = [found[role] for role in CORE if role in found]
    if len(set(core)) < len(core):
        raise ParisError("--user-column, --item-column and --rating-column must all differ.")
    return found


def named_columns(table: Table, source: Source, option: str) -> list[int]:
    """The columns in a list of names, numbers and ranges, such as `2-7,Q1-Q4`."""
    flag, whole, found = Source.options()[option].flag, getattr(source, option), set()
    for name in [whole] if whole and _find(table, whole, exactly=True) else source.listed(option):
        cuts = () if _find(table, name, exactly=True) else re.finditer(r"-|–|\.\.|:", name)
        spans = ((_find(table, name[: c.start()]), _find(table, name[c.end() :])) for c in cuts)
        if ends := next((first + last for first, last in spans if first and last), None):
            found |= {*range(min(ends), max(ends) + 1)}
        else:
            found |= {*(_find(table, name) or [column_named(table, flag, name)])}
    return sorted(found)


def column_named(table: Table, flag: str, name: str) -> int:
    if found := _find(table, name):
        return found[0]
    raise ParisError(
        f"{flag} {name!r} is not a column of {table.name}; "
        f"give the name or number of one of {table.headings()}."
    )


def _find(table: Table, name: str, *, exactly: bool = False) -> list[int]:
    """By heading or title, then in any spelling, then by number."""
    names = [*enumerate(table.header or ()), *table.questions.items()]
    names += [(n, text[text.rfind("[") + 1 : -1]) for n, text in names if text.endswith("]")]
    for same in (str.strip,) if exactly or re.fullmatch(r"[\W\d]+", name) else (str.strip, key):
        if found := [n for n, text in names if same(text) and same(text) == same(name)]:
            return found
    numbered = name.strip().isdecimal() and len(name) < 9 and 0 < int(name) <= len(table.columns)
    return [int(name) - 1] if numbered else []


def as_option(table: Table, columns: Sequence[int]) -> str:
    """As `named_columns` reads them: by number, unless a heading is that number."""
    taken = set(table.header or ())
    runs = np.split(np.array(columns), np.flatnonzero(np.diff(columns) > 1) + 1)
    ends = (dict.fromkeys(run[[0, -1]].tolist()) for run in runs)
    return comma_list(
        "-".join(table.heading(n) if str(n + 1) in taken else str(n + 1) for n in each)
        for each in ends
    )


def find_roles(
    table: Table, source: Source, roles: Sequence[str], among: Sequence[int], found: dict[str, int]
) -> dict[str, int]:
    """Add, for each role that has no column yet, the one with the surest name."""
    for role in (role for role in roles if role not in found):
        ranks = {
            column: rank
            for column in among
            if (rank := roles_of(table.heading(column)).get(role)) is not None
            and column not in found.values()
        }
        best = [column for column, rank in ranks.items() if rank == min(ranks.values())]
        if len(best) > 1 and role in CORE:
            readings = {
                f"it is {table.headings([n])}": {f"{role}_column": as_option(table, [n])}
                for n in best[:3]
            }
            problem = f"{table.name} has several columns that could be the {role}"
            raise unclear(source, f"{problem} ({table.headings(best)})", readings)
        if best:
            found[role] = best[0]
    return found


def attribute(owners: CodedColumn, values: CodedColumn) -> tuple[dict[str, str], int | None]:
    """What a column says of each id, and the first row, if any, that a later one contradicts."""
    rows = np.flatnonzero(~values.among([""]) & ~owners.among([""]))
    owner, value = owners.codes[rows], values.codes[rows]
    said = np.full(len(owners.texts), -1)
    said[owner] = value
    known = np.flatnonzero(said >= 0)
    ids, texts = owners.texts.take(known).to_pylist(), values.texts.take(said[known]).to_pylist()
    differing = rows[said[owner] != value]
    return dict(zip(ids, texts, strict=True)), int(differing[0]) if len(differing) else None
