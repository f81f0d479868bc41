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
from paris_tui.worlds.messages import listed, shown
from paris_tui.worlds.vocabulary import key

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

    def filled(self) -> int:
        return int(np.count_nonzero(~self.among([""])))

    def repeats(self) -> bool:
        """Whether over a quarter of its filled cells say what another has said."""
        codes = self.codes[~self.among([""])]
        return bool(4 * np.count_nonzero(np.bincount(codes)) < 3 * len(codes))

    def tolist(self) -> list[str]:
        return list(map(self.texts.to_pylist().__getitem__, self.codes.tolist()))


@dataclass
class Table:
    name: str
    header: list[str] | None
    columns: list[Cells]
    first_row: int = 1  # the number that a spreadsheet gives the first row of `columns`
    left_out: list[str] = field(default_factory=list)  # on the way here
    ignored: set[int] = field(default_factory=set)  # columns that keep only their number
    questions: dict[int, str] = field(default_factory=dict)  # where a heading is only a code
    uncalculated: set[int] = field(default_factory=set)  # columns with formulas that lack a value
    encoding: str = "utf_8"
    usual_width: int = 0  # of a text file's rows, as they were written
    widths: dict[int, int] = field(default_factory=dict)  # of the rows that differ from it
    typed: bool = False  # its header, if it has one, is stored apart from its rows

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def top(self, count: int = TOP) -> list[list[str]]:
        parts = (cells.slice(0, count) for cells in self.columns)
        columns = ((as_text(part) if self.typed else part).to_pylist() for part in parts)
        return [[(cell or "").strip() for cell in row] for row in zip(*columns, strict=True)]

    def skip(self, count: int) -> None:
        self.columns = [cells.slice(count) for cells in self.columns]
        self.first_row += count

    def in_use(self) -> list[int]:
        return [column for column in range(len(self.columns)) if column not in self.ignored]

    def heading(self, column: int) -> str:
        return (self.header and self.header[column]) or f"column {column + 1}"

    def headings(self, columns: Sequence[int] | None = None) -> str:
        return listed([self.heading(n) for n in columns or range(len(self.columns))])

    def has(self, *names: str) -> bool:
        return set(map(key, names)) <= set(map(key, self.header or ()))

    def index(self, name: str) -> int:
        """Where a column is that this kind of file always has."""
        if not self.has(name):
            raise ParisError(f"{self.name} lacks its column {name!r}; export it again.")
        return [key(each) for each in self.header or ()].index(key(name))

    def __getitem__(self, column: int | str) -> CodedColumn:
        return coded(self.columns[self.index(column) if isinstance(column, str) else column])

    def cell(self, row: int, column: int) -> str:
        return coded(self.columns[column].slice(row, 1)).tolist()[0]

    def point_at(self, row: int, column: int) -> str:
        value = repr(shown(text)) if (text := self.cell(row, column)) else "an empty cell"
        return f"{self.name}, row {self.first_row + row}, {shown(self.heading(column))}: {value}"

    def fault(self, row: int, column: int, problem: str) -> ParisError:
        return ParisError(f"{self.point_at(row, column)} {problem}.")


def as_text(cells: Cells) -> Cells:
    """Any type as it would stand in a CSV file. A whole number has no '.0', and NaN is blank."""
    if pa.types.is_dictionary(cells.type):
        texts = pa.types.is_string_view(cells.type.value_type)  # Arrow cannot unpack these
        cells = cells.cast(pa.dictionary(pa.int32(), pa.string())) if texts else cells
        cells = cells.cast(cells.type.value_type)
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    try:
        text = cells.cast(pa.large_string())
        return text.fill_null("") if text.null_count else text
    except pa.ArrowException:  # lists, UUIDs and the like
        texts = ["" if cell is None else str(cell) for cell in cells.to_pylist()]
        return pa.array(texts, pa.large_string())


def coded(cells: Cells) -> CodedColumn:
    """Text is tidied once for each distinct value: no outer spaces, and one spelling of é."""
    if not (pa.types.is_dictionary(cells.type) or pa.types.is_string(cells.type)):
        cells = cells if pa.types.is_integer(cells.type) else as_text(cells)
    coded = cells.dictionary_encode()
    if isinstance(coded, pa.ChunkedArray):
        coded = coded.combine_chunks()
    texts, codes = as_text(coded.dictionary), coded.indices.cast(pa.int32())
    if codes.null_count:
        codes = codes.fill_null(len(texts))
        texts = pa.concat_arrays([texts, pa.array([""], texts.type)])
    tidy = pc.utf8_trim(pc.utf8_trim_whitespace(texts), "\0\ufeff")
    if not pc.all(pc.string_is_ascii(tidy), min_count=0).as_py():
        spaced = pc.replace_substring(tidy, "\xa0", " ").to_pylist()
        tidy = pa.array([unicodedata.normalize("NFC", text) for text in spaced], tidy.type)
    if tidy.equals(texts) and not (pa.types.is_dictionary(cells.type) or cells.null_count):
        return CodedColumn(texts, codes.to_numpy())
    merged = tidy.dictionary_encode()
    return CodedColumn(merged.dictionary, merged.indices.to_numpy()[codes.to_numpy()])
