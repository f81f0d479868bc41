"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyarrow as pa

from paris_tui.errors import ParisError
from paris_tui.worlds.files import open_archive
from paris_tui.worlds.limits import check_size
from paris_tui.worlds.tables.table import TOP, Table
from paris_tui.worlds.vocabulary import CORE, is_rating, is_summary, roles_of

MAX_SHEET_ROWS = 1 << 20  # Excel's own


def read_workbook(name: str, data: bytes, wanted: str | None) -> Table:
    import openpyxl
    from openpyxl.cell.read_only import EMPTY_CELL

    open_archive(name, data)
    table = Table(name, None, [])
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other trimmings
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = _choose(name, book.worksheets, wanted)
            # A stray note far down and far to the right is no part of the table.
            width = max(map(len, islice(_rows(sheet), TOP)), default=1)
            rows, empty = [], set()
            for row in _rows(sheet, max_col=width):
                rows.append([_text(cell) for cell in row])
                check_size(name, len(rows) * width, len(data))
                stored = (c for c in row if c.value is None and c is not EMPTY_CELL)
                empty |= {(cell.row, cell.column) for cell in stored if cell.data_type == "n"}
            # A formula that was never calculated reads as an empty cell, so look again.
            if empty:
                formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[sheet.title]
                for texts, row in zip(rows, _rows(formulas, max_col=width), strict=False):
                    lacking = [c for c in row if c.data_type == "f" and (c.row, c.column) in empty]
                    if lacking and not any(map(is_summary, texts[:2])):
                        table.uncalculated |= {cell.column - 1 for cell in lacking}
    except ParisError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise ParisError(
            f"{name} is not a whole .xlsx workbook; save it again, or as CSV."
        ) from None
    table.columns = [pa.array(cells, pa.string()) for cells in zip(*rows, strict=True)]
    if len(book.worksheets) > 1:
        table.left_out.append(f"every sheet but {sheet.title!r} (--sheet picks another)")
    return table


def _choose(name: str, sheets: list[Any], wanted: str | None) -> Any:
    """The sheet asked for, or the only one that looks like ratings."""
    found = [sheet for sheet in sheets if sheet.title.casefold() == (wanted or "").casefold()]
    if not wanted:
        promise = [len(sheets) > 1 and _promise(sheet) for sheet in sheets]
        found = [sheet for sheet, own in zip(sheets, promise, strict=True) if own == max(promise)]
    if len(found) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise ParisError(f"{name} has the sheets {titles}; pick one of them with --sheet.")
    return found[0]


def _promise(sheet: Any) -> tuple[bool, bool]:
    top = [[_text(cell) for cell in row] for row in islice(_rows(sheet), TOP)]
    named = any({role for cell in row for role in roles_of(cell)} >= set(CORE) for row in top)
    return named, any(is_rating(cell) for row in top for cell in row[1:])


def _rows(sheet: Any, **bounds: int) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    return islice(sheet.iter_rows(**bounds), MAX_SHEET_ROWS)


def _text(cell: Any) -> str:
    value = "" if cell.value is None else cell.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
