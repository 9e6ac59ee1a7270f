"""From the lines of a printed table to a raw table."""

from dataclasses import replace

from ...headers.header import read_header
from ...raw_table import RawTable
from .. import grid
from ..choices import Choices, with_notices
from ..heading import heading_of, is_number, refuse_numbers
from .body import whole_rows
from .header import (
    column_names,
    header_depth,
    value_columns,
    with_split_columns_joined,
    without_spacers,
)
from .lines import Cell, Line
from .methods_across import TURNED, with_methods_down


def read_lines(lines: list[Line], caption: str, choices: Choices, joint: str = "") -> RawTable:
    """`joint` is what the markup prints between two columns of numbers under one heading."""
    refuse_numbers(lines[0].texts)
    depth = header_depth(lines, value_columns(lines))
    lines = with_split_columns_joined(without_spacers(lines, depth), depth, joint)
    if turned := with_methods_down(lines, depth):
        table = with_notices(read_body(turned[0].texts, turned[1:], choices), [TURNED])
        return replace(table, caption=caption)
    names = column_names(lines[:depth], value_columns(lines))
    return replace(read_body(names, lines[depth:], choices), caption=caption)


def read_body(names: list[str], lines: list[Line], choices: Choices) -> RawTable:
    names, rows, notices = whole_rows(names, _with_bold_marked(names, lines))
    return with_notices(grid.below(heading_of(names, 0), rows, choices.decimal), notices)


def _with_bold_marked(names: list[str], lines: list[Line]) -> list[Line]:
    """Where its name does not tell a column's direction, the number in bold type may."""
    headers = [read_header(name) for name in names]
    unclear = [header.kind != "measure" or header.meaning.doubtful for header in headers]

    def marked(cell: Cell, wanted: bool) -> Cell:
        is_best = wanted and cell.bold and is_number(cell.text)
        return replace(cell, text=f"**{cell.text}**") if is_best else cell

    return [replace(line, cells=list(map(marked, line.cells, unclear))) for line in lines]
