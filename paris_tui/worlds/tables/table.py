"""A table as it was written, and its columns as text."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Ints
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.text import counted
from paris_tui.worlds.files import File
from paris_tui.worlds.messages import Readings, listed, shown, unclear
from paris_tui.worlds.vocabulary import key, roles_of

Cells: TypeAlias = Any  # an Arrow array or chunked array
TOP = 100  # rows that are looked at to tell a table's shape


class CodedColumn(NamedTuple):
    """A column that repeats itself: its distinct texts, and each cell's place among them."""

    texts: Cells
    codes: Ints

    def at(self, where: Ints | Bools | slice) -> "CodedColumn":
        return CodedColumn(self.texts, self.codes[where])

    def among(self, texts: list[str]) -> Bools:
        found: Bools = np.asarray(pc.is_in(self.texts, pa.array(texts, self.texts.type)))
        return found[self.codes] if found.any() else np.zeros(len(self.codes), bool)

    def blank(self) -> Bools:
        return self.among([""])

    def matching(self, pattern: str) -> Bools:
        return self.among(self.texts.filter(pc.match_substring_regex(self.texts, pattern)).tolist())

    def distinct(self, times: int = 1) -> list[str]:
        """The texts that stand at least so many times."""
        found = self.texts.take(np.flatnonzero(np.bincount(self.codes) >= times))
        return [text for text in found.to_pylist() if text]

    def repeats(self) -> bool:
        """Whether over a quarter of its filled cells say what another has said."""
        return bool(4 * len(self.distinct()) < 3 * np.sum(~self.blank()))

    def whole(self) -> "CodedColumn":
        """Ids that are numbers, which a round trip through pandas can turn into 7.0."""
        return coded(pc.replace_substring_regex(self.texts, r"\.0+$", "")).at(self.codes)

    def described(self, texts: "CodedColumn") -> dict[str, str]:
        """What another column says of each of these ids. The last row that says anything stands."""
        rows, last = np.flatnonzero(~texts.blank() & ~self.blank()), np.full(len(self.texts), -1)
        last[self.codes[rows]] = rows
        rows = last[last >= 0]
        return dict(zip(self.at(rows).tolist(), texts.at(rows).tolist(), strict=True))

    def tolist(self) -> list[str]:
        return list(map(self.texts.to_pylist().__getitem__, self.codes.tolist()))


@dataclass
class Table:
    name: str
    source: Source  # the options that it is read by
    file: File | None = None
    header: list[str] = field(default_factory=list)
    columns: list[Cells] = field(default_factory=list)
    first_row: int = 1  # the number that a spreadsheet gives the first row of `columns`
    left_out: list[str] = field(default_factory=list)  # on the way here
    ignored: set[int] = field(default_factory=set)  # columns that keep only their number
    questions: dict[int, str] = field(default_factory=dict)  # where a heading is only a code
    uncalculated: set[int] = field(default_factory=set)  # columns with formulas that lack a value
    unmatched: list[str] = field(default_factory=list)  # of --missing and --answers
    widths: dict[int, int] = field(default_factory=dict)  # of a text file's rows, as written
    encoding: str = "utf_8"
    typed: bool = False  # its header, if it has one, is stored apart from its rows

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def __getitem__(self, column: int | str) -> CodedColumn:
        return coded(self.columns[self.index(column) if isinstance(column, str) else column])

    def top(self, count: int = TOP, width: int | None = None) -> list[list[str]]:
        parts = (cells.slice(0, count) for cells in self.columns[:width])
        columns = ((as_text(part) if self.typed else part).to_pylist() for part in parts)
        return [[(cell or "").strip() for cell in row] for row in zip(*columns, strict=True)]

    def cell(self, row: int, column: int) -> str:
        return coded(self.columns[column].slice(row, 1)).tolist()[0]

    def skip(self, count: int) -> None:
        self.columns = [cells.slice(count) for cells in self.columns]
        self.first_row += count

    def ignore(self, columns: list[int], why: str) -> None:
        self.ignored.update(columns)
        self.left_out += [f"{why}: {self.headings(columns)}"] if columns else []

    def leave_out(self, count: int | np.integer[Any], thing: str, why: str) -> None:
        self.left_out += [f"{counted(int(count), thing)} {why}"] if count > 0 else []

    def in_use(self) -> list[int]:
        return [column for column in range(len(self.columns)) if column not in self.ignored]

    def heading(self, column: int) -> str:
        return (self.header[column] if self.header else "") or f"column {column + 1}"

    def headings(self, columns: Sequence[int] | None = None) -> str:
        return listed([self.heading(n) for n in columns or range(len(self.columns))])

    def question(self, column: int) -> str:
        return self.questions.get(column) or self.heading(column)

    def roles(self, column: int) -> dict[str, int]:
        return roles_of(self.heading(column))

    def has(self, *names: str) -> bool:
        return set(map(key, names)) <= set(map(key, self.header))

    def index(self, name: str) -> int:
        """Where a column is that this kind of file always has."""
        if not self.has(name):
            raise self.error(f"lacks its column {name!r}; export it again")
        return [*map(key, self.header)].index(key(name))

    def error(self, problem: str, ways: Readings | None = None) -> ParisError:
        return unclear(self.source, f"{self.name} {problem}", ways or {})

    def fault(self, row: int, column: int, why: str, ways: Readings | None = None) -> ParisError:
        where = f"{self.name}, row {self.first_row + row}, {self.headings([column])}"
        return unclear(self.source, f"{where}: {shown(self.cell(row, column))!r} {why}", ways or {})


def as_text(cells: Cells) -> Cells:
    """Any type as it would stand in a CSV file. A whole number has no '.0', and NaN is blank."""
    if pa.types.is_dictionary(cells.type) and pa.types.is_string_view(cells.type.value_type):
        cells = cells.cast(pa.dictionary(pa.int32(), pa.string()))  # Arrow cannot unpack views
    if pa.types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    with suppress(pa.ArrowException):  # it cannot cast lists or UUIDs
        return cells.cast(pa.large_string()).fill_null("")
    return pa.array(["" if c is None else str(c) for c in cells.to_pylist()], pa.large_string())


def coded(cells: Cells) -> CodedColumn:
    """Text is tidied once for each distinct value: no outer spaces, and one spelling of é."""
    direct = pa.types.is_dictionary, pa.types.is_string, pa.types.is_integer
    if cells.null_count or not any(is_kind(cells.type) for is_kind in direct):
        cells = as_text(cells)
    coded = cells.dictionary_encode()
    coded = coded.combine_chunks() if isinstance(coded, pa.ChunkedArray) else coded
    tidy = pc.utf8_trim(pc.utf8_trim_whitespace(as_text(coded.dictionary)), "\0\ufeff")
    if not pc.all(pc.string_is_ascii(tidy), min_count=0).as_py():
        spaced = pc.replace_substring(tidy, "\xa0", " ").to_pylist()
        tidy = pa.array([unicodedata.normalize("NFC", text) for text in spaced], tidy.type)
    merged = tidy.dictionary_encode()
    return CodedColumn(merged.dictionary, merged.indices.take(coded.indices).to_numpy())
