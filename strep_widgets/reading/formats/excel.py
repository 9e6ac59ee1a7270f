"""Excel workbooks."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...core.errors import StrepError
from ...core.notices import Notice
from .. import limits
from ..raw_table import RawTable
from . import grid
from .candidates import Candidate
from .file import Choices, File
from .lines import Row

_SMALL = 20_000_000
"""Up to this many unpacked bytes, merged cells, links and formulas are looked at."""
_DAMAGED = (
    zipfile.BadZipFile, zlib.error, OSError, EOFError, KeyError, IndexError, ValueError,
    TypeError, SyntaxError, NotImplementedError,
)  # fmt: skip

Values = dict[tuple[int, int], Any]
"""Cells by row and column. Formatting may stretch a sheet over a million empty rows."""


def tables(file: File) -> list[Candidate]:
    try:
        size = _unpacked_size(file.data)
        limits.check_bytes(size)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are unread
            return _candidates(file.data, size <= _SMALL, file.choices)
    except StrepError:
        raise
    except _DAMAGED as error:
        raise StrepError(f"The workbook is damaged ({error}). Save it again.") from error


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise StrepError("It is an archive, not a workbook. Unpack it, or save it as .xlsx.")
        return sum(member.file_size for member in archive.infolist())


def _candidates(data: bytes, small: bool, choices: Choices) -> list[Candidate]:
    """The first table of each sheet, and then those further down."""
    try:
        from openpyxl import load_workbook
    except ImportError as error:
        raise StrepError("Excel files need openpyxl. Run: pip install openpyxl") from error
    saved = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    written = load_workbook(io.BytesIO(data)) if small else None
    first, further = list[Candidate](), list[Candidate]()
    for sheet in saved.worksheets:
        if sheet.sheet_state != "visible" and not choices.sheet:
            continue
        sheet.reset_dimensions()
        rows, notices = _rows(sheet, written and written[sheet.title])
        for number, part in enumerate(grid.stacked_tables(rows), 1):
            name = sheet.title if number == 1 else f"{sheet.title} ({number})"
            read = partial(_table, rows[part], notices, choices)
            (first if number == 1 else further).append(Candidate(read, name=name))
    return first + further or [Candidate(partial(_table, [], [], choices))]


def _table(rows: Sequence[Row], notices: list[Notice], choices: Choices) -> RawTable:
    return grid.of_rows(rows, choices.decimal).with_notices(*notices)


def _rows(saved: Any, written: Any) -> tuple[list[Row], list[Notice]]:
    """`saved` has the formulas' results, and `written` all else, unless the workbook is large."""
    if written is None:
        return list(saved.iter_rows(values_only=True)), []
    found = {
        (cell.row, cell.column): cell.value
        for row in saved.iter_rows()
        for cell in row
        if hasattr(cell, "row")  # the others only fill the gaps
    }
    values = {p: _linked(v, written.cell(*p)) for p, v in found.items() if v is not None}
    values |= _merged(values, written)
    lines = sorted({line for row, _ in values for line in (row, row + 1)})
    columns = sorted({column for _, column in values})
    empty = (written.cell(*place) for place, value in found.items() if value is None)
    unsaved = [cell.coordinate for cell in empty if cell.data_type == "f"]
    rows: list[Row] = [[values.get((row, column)) for column in columns] for row in lines]
    return rows, [_unsaved(unsaved)] if unsaved else []


def _merged(values: Values, written: Any) -> Values:
    """A cell that spans several rows holds for each."""
    height = max((row for row, _ in values), default=0)
    return {
        (row, span.min_col): values[span.min_row, span.min_col]
        for span in written.merged_cells.ranges
        if span.min_col == span.max_col and (span.min_row, span.min_col) in values
        for row in range(span.min_row, min(span.max_row, height) + 1)
    }


def _linked(value: Any, cell: Any) -> Any:
    target = cell.hyperlink.target if cell.hyperlink is not None and cell.row > 1 else None
    if target and isinstance(value, str) and not value.startswith("http"):
        return f"[{value}]({target})"
    return value


def _unsaved(places: list[str]) -> Notice:
    finding = (
        f"The formulas in {', '.join(places[:5])}{' and more' * (len(places) > 5)} have no "
        "saved result, so they count as missing."
    )
    return Notice("formulas", finding, warns=True, fix="Open the workbook in Excel and save it.")
