"""Excel workbooks."""

import io
import warnings
import zipfile
import zlib
from functools import partial
from typing import Any

from ...core.errors import StrepError
from ...core.notices import Notice
from .. import limits
from ..raw_table import RawTable
from . import grid
from .choices import Choices, one_table, with_notice
from .heading import HEAD_ROWS

_SMALL = 20_000_000
"""Up to this many unpacked bytes, merged and hidden cells are looked at; that needs memory."""
_DAMAGED = (
    zipfile.BadZipFile, zlib.error, OSError, EOFError, KeyError, IndexError, ValueError,
    TypeError, SyntaxError, NotImplementedError,
)  # fmt: skip


def read_workbook(data: bytes, choices: Choices) -> RawTable:
    try:
        import openpyxl
    except ImportError as error:
        raise StrepError("Excel files need openpyxl. Run: pip install openpyxl") from error
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise StrepError(
                    "It is an archive, not a workbook. Unpack it, or save it as .xlsx."
                )
        limits.check_bytes(size)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            load = partial(openpyxl.load_workbook, read_only=size > _SMALL)
            book = load(io.BytesIO(data), data_only=True)
            formulas = load(io.BytesIO(data)) if size <= _SMALL else None
            sheets = [s for s in book.worksheets if s.sheet_state == "visible" or choices.sheet]
            readers = {s.title: partial(_sheet, s, formulas, choices) for s in sheets}
            return one_table(readers, choices)
    except StrepError:
        raise
    except _DAMAGED as error:
        raise StrepError(f"The workbook is damaged ({error}). Save it again.") from error


def _sheet(sheet: Any, formulas: Any, choices: Choices) -> RawTable:
    if formulas is None:
        sheet.reset_dimensions()
        return grid.of_rows(list(sheet.iter_rows(values_only=True)), choices.decimal)
    # Only the cells that exist: formatting may stretch a sheet over a million empty rows.
    filled = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    values = {place: _value(cell) for place, cell in filled.items()}
    height = max((row for row, _ in values), default=0)
    for merged in sheet.merged_cells.ranges:
        if merged.min_col == merged.max_col and (merged.min_row, merged.min_col) in values:
            for row in range(merged.min_row, min(merged.max_row, height) + 1):
                values[row, merged.min_col] = values[merged.min_row, merged.min_col]
    lines = sorted({line for row, _ in values for line in (row, row + 1)})
    columns = sorted({column for _, column in values})
    rows = [[values.get((row, column)) for column in columns] for row in lines]
    table = grid.of_rows(rows, choices.decimal or grid.decimal_of(rows[:HEAD_ROWS]))
    written = formulas[sheet.title]._cells
    unsaved = [c.coordinate for p, c in written.items() if c.data_type == "f" and p not in filled]
    if unsaved:
        message = (
            f"The formulas in {', '.join(unsaved[:5])}{' and more' * (len(unsaved) > 5)} have no "
            "saved result, so they count as missing. Open the workbook in Excel and save it."
        )
        table = with_notice(table, Notice("formulas", message, warns=True))
    return table


def _value(cell: Any) -> Any:
    target = cell.hyperlink.target if cell.hyperlink is not None and cell.row > 1 else None
    if target and isinstance(cell.value, str) and not cell.value.startswith("http"):
        return f"[{cell.value}]({target})"
    return cell.value
