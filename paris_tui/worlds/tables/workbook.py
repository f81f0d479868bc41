"""Excel workbooks."""

import io
import re
import warnings
from itertools import islice
from typing import Any

import pyarrow as pa

from paris_tui.errors import ParisError
from paris_tui.worlds.files import open_archive
from paris_tui.worlds.limits import check_size
from paris_tui.worlds.tables.table import TOP, Table
from paris_tui.worlds.vocabulary import CORE, is_rating, is_summary, roles_of

MAX_SHEET_ROWS = 1 << 20  # Excel's own
# A formula with no value, as a program leaves it. Only a spreadsheet works values out.
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')


def read_workbook(table: Table, data: bytes) -> None:
    from openpyxl import load_workbook

    archive, rows = open_archive(table.name, data), []
    try:
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        calculated = not any(b"</f>" in part and _UNCALCULATED.search(part) for part in parts)
        with warnings.catch_warnings(action="ignore"):  # about styles and other trimmings
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=calculated)
            sheet = _choose(table, book.worksheets)
            # A stray note far down and far to the right is no part of the table.
            for row in _rows(sheet, max_col=max(map(len, _rows(sheet, TOP)), default=1)):
                rows.append([*map(_text, row)])
                check_size(table.name, len(rows) * len(row), len(data))
                if not (calculated or any(map(is_summary, rows[-1][:2]))):
                    table.uncalculated |= {n for n, c in enumerate(row) if c.data_type == "f"}
    except ParisError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise table.error("is not a whole .xlsx workbook; save it again, or as CSV") from None
    table.columns = [pa.array(cells, pa.string()) for cells in zip(*rows, strict=True)]


def _choose(table: Table, sheets: list[Any]) -> Any:
    """The sheet asked for, or the only one that looks like ratings."""
    wanted, several = (table.source.sheet or "").casefold(), len(sheets) > 1
    fits = [s.title.casefold() == wanted if wanted else several and _promise(s) for s in sheets]
    if fits.count(max(fits)) > 1 or (wanted and not any(fits)):
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise table.error(f"has the sheets {titles}; pick one of them with --sheet")
    sheet = sheets[fits.index(max(fits))]
    table.leave_out(len(sheets) - 1, "sheet", f"beside {sheet.title!r} (--sheet picks another)")
    return sheet


def _promise(sheet: Any) -> int:
    top = [[*map(_text, row)] for row in _rows(sheet, TOP)]
    named = any({role for cell in row for role in roles_of(cell)} >= set(CORE) for row in top)
    return 2 * named + any(is_rating(cell) for row in top for cell in row[1:])


def _rows(sheet: Any, count: int = MAX_SHEET_ROWS, **bounds: int) -> Any:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    return islice(sheet.iter_rows(**bounds), count)


def _text(cell: Any) -> str:
    value = "" if cell.value is None or cell.data_type == "f" else cell.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
