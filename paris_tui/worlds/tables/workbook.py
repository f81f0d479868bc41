"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.files import open_archive
from paris_tui.worlds.tables.rows import TOP, outline, to_columns
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import CORE, is_rating, roles_of

MAX_SHEET_ROWS = 1 << 20  # Excel's own


def read_workbook(name: str, data: bytes, source: Source) -> Table:
    import openpyxl

    open_archive(name, data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other trimmings
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = _choose(name, book.worksheets, source.sheet)
            top = list(islice(_rows(sheet), TOP))
            width = max(map(len, top), default=0)
            table, _ = outline(name, [row + [""] * (width - len(row)) for row in top], source)
            # Beside a header, a stray note far to the right is no part of the table.
            body = _rows(sheet, min_row=table.first_row, max_col=width if table.header else None)
            table.columns = to_columns(table, body, width, len(data))
    except ParisError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise ParisError(
            f"{name} is not a whole .xlsx workbook; save it again, or as CSV."
        ) from None
    if len(book.worksheets) > 1:
        table.left_out.append(f"every sheet but {sheet.title!r} (--sheet picks another)")
    return table


def _choose(name: str, sheets: list[Any], wanted: str | None) -> Any:
    """The sheet asked for, or the only one that looks like ratings."""
    if wanted:
        found = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
    else:
        promise = [_promise(list(islice(_rows(sheet), TOP))) for sheet in sheets]
        found = [sheet for sheet, own in zip(sheets, promise, strict=True) if own == max(promise)]
    if len(found) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise ParisError(f"{name} has the sheets {titles}; pick one of them with --sheet.")
    return found[0]


def _promise(top: list[list[str]]) -> tuple[bool, bool]:
    named = any({role for cell in row for role in roles_of(cell)} >= set(CORE) for row in top)
    return named, any(is_rating(cell) for row in top for cell in row[1:])


def _rows(sheet: Any, **bounds: int | None) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    for row in islice(sheet.iter_rows(values_only=True, **bounds), MAX_SHEET_ROWS):
        yield ["" if cell is None else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
