"""A table as it was written, and its columns as text."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Bools, Ints
from paris_tui.errors import ParisError
from paris_tui.worlds.vocabulary import key

Cells: TypeAlias = Any  # an Arrow array or chunked array


class CodedColumn(NamedTuple):
    """A column that repeats itself: its distinct texts, and each cell's place among them."""

    texts: Cells
    codes: Ints

    def at(self, where: Ints | Bools) -> "CodedColumn":
        return CodedColumn(self.texts, self.codes[where])

    def among(self, texts: list[str]) -> Bools:
        found: Bools = np.asarray(pc.is_in(self.texts, pa.array(texts, self.texts.type)))
        return found[self.codes] if found.any() else np.zeros(len(self.codes), bool)

    def tolist(self) -> list[str]:
        return list(map(self.texts.to_pylist().__getitem__, self.codes.tolist()))


@dataclass
class Table:
    name: str
    header: list[str] | None
    columns: list[Cells]
    first_row: int  # the number, from 1, that a spreadsheet gives the first row of `columns`
    left_out: list[str] = field(default_factory=list)  # what was left out on the way here
    ignored: set[int] = field(default_factory=set)  # columns that keep only their number

    def __len__(self) -> int:
        return len(self.columns[0])

    def in_use(self) -> list[int]:
        return [column for column in range(len(self.columns)) if column not in self.ignored]

    def heading(self, column: int) -> str:
        return (self.header and self.header[column]) or f"column {column + 1}"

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

    def fault(self, row: int, column: int, problem: str) -> ParisError:
        """An error that points at one cell."""
        value = self.cell(row, column)
        shown = repr(value[:40] + "…" * (len(value) > 40)) if value else "an empty cell"
        where = f"{self.name}, row {self.first_row + row}, {self.heading(column)[:40]}"
        return ParisError(f"{where}: {shown} {problem}.")


def as_text(cells: Cells) -> Cells:
    """Any type as it would stand in a CSV file. A whole number has no '.0', and NaN is blank."""
    if pa.types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    try:
        return cells.cast(pa.large_string()).fill_null("")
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
        tidy = pa.array([unicodedata.normalize("NFC", t) for t in tidy.to_pylist()], tidy.type)
    if tidy.equals(texts) and not (pa.types.is_dictionary(cells.type) or cells.null_count):
        return CodedColumn(texts, codes.to_numpy())
    merged = tidy.dictionary_encode()
    return CodedColumn(merged.dictionary, merged.indices.to_numpy()[codes.to_numpy()])
