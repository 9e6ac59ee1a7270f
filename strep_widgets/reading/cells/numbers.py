"""The distinct cells of a text column, as numbers in one unit."""

import datetime as dt
import math
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real

import numpy as np

from ...core.arrays import Floats
from .one_unit import Expected, in_one_unit
from .text import MISSING, Cell, Doubt, mark_of, proven_marks, read_cell, value_of
from .unit_names import unit_of

__all__ = ["Numbers", "TableMarks", "cell_of", "read_numbers", "unit_of"]

_NOT_PLAIN = re.compile(r"[^0-9.eE+\- ]")
Troubles = Mapping[Doubt, list[int]]
TableMarks = Callable[[], Set[str]]
"""Gives the decimal marks of the whole table, for cells that leave theirs open."""


@dataclass(frozen=True)
class Numbers:
    values: Floats
    spread: Floats | None = None
    unit: str | None = None
    """The unit of the values, where the cells name one."""
    troubles: Troubles = field(default_factory=dict)
    """The positions of the cells that could not be read, or read in only one way, by cause."""


def cell_of(value: object) -> Cell | None:
    """Any object as a `Cell`, or None where it is no number."""
    if isinstance(value, str):
        return read_cell(value)
    if isinstance(value, bool | np.bool_):
        return None
    if isinstance(value, dt.timedelta):
        return Cell(f"{value.total_seconds():.17e}", "s")
    if isinstance(value, np.timedelta64):
        return Cell(f"{value / np.timedelta64(1, 's'):.17e}", "s")
    if isinstance(value, dt.time):
        return read_cell(value.isoformat())
    if getattr(value, "shape", None) in ((), (1,)) and hasattr(value, "item"):
        value = value.item()  # a tensor of one number
    if not isinstance(value, Real | Decimal):
        return None
    try:
        number = float(value)
    except (OverflowError, ValueError):
        number = math.inf
    return MISSING if math.isnan(number) else Cell(f"{number:.17e}")


def read_numbers(
    distinct: Sequence[object], expected: Expected, table_marks: TableMarks
) -> Numbers:
    plain = _plain(distinct)
    if plain is not None and (not (plain >= 1).any() or table_marks() != {","}):
        return Numbers(plain)
    cells = _cells(distinct, expected.family)
    written = [cell for cell, value in zip(cells, distinct, strict=True) if isinstance(value, str)]
    decimal, unsure = _decimal_mark(cells, written, expected.is_share, table_marks)
    values = np.array([value_of(cell.number, decimal) for cell in cells], dtype=float)
    spread = None
    if any(cell.spread for cell in cells):
        spread = np.array([value_of(cell.spread, decimal) for cell in cells])
    numbers = Numbers(values, spread, troubles={**_doubts(cells), **unsure})
    return _converted(numbers, cells, expected) if any(cell.unit for cell in cells) else numbers


def _plain(distinct: Sequence[object]) -> Floats | None:
    try:
        if _NOT_PLAIN.search("".join(distinct)):  # type: ignore[arg-type]
            return None
        return np.array(distinct, dtype=object).astype(float)
    except (TypeError, ValueError):
        return None


def _cells(distinct: Sequence[object], family: str) -> list[Cell]:
    unreadable = Cell("", doubt=Doubt.UNREADABLE)
    cells = [cell_of(value) or unreadable for value in distinct]
    unknown = {text for text in {cell.unit for cell in cells} - {""} if not unit_of(text, family)}
    return [unreadable if cell.unit in unknown else cell for cell in cells]


def _doubts(cells: Sequence[Cell]) -> Troubles:
    troubles: dict[Doubt, list[int]] = {}
    for at, cell in enumerate(cells):
        if cell.doubt:
            troubles.setdefault(cell.doubt, []).append(at)
    return troubles


def _decimal_mark(
    cells: Sequence[Cell],
    written: Sequence[Cell],
    is_share: bool,
    table_marks: TableMarks,
) -> tuple[str, Troubles]:
    """The mark by which to read "1,234" and "1.234", and the cells for which that is a guess."""
    marks = [mark_of(cell.number) for cell in cells]

    def cells_with(open_mark: str) -> list[int]:
        return [at for at, mark in enumerate(marks) if mark == open_mark]

    if len(own := proven_marks([cell for cell in written if "e" not in cell.number])) == 1:
        proven = own.pop()
        outvoted = proven == "," and marks.count(".?") >= marks.count(",")
        return proven, {Doubt.DECIMAL: cells_with(".?")} if outvoted else {}
    of_table = table_marks() if {".?", ",?"} & {*marks} else set()
    if len(of_table) > 1:
        # Some columns have a decimal comma, and here no cell is below a thousand if this has none.
        is_share = is_share or all(m == ",?" for c, m in zip(cells, marks, strict=True) if c.number)
    if ",?" not in marks or (len(of_table) == 1 and not is_share):
        return "," if of_table == {","} else ".", {}
    if is_share and ".?" not in marks:
        return ",", {Doubt.DECIMAL: cells_with(",?")}
    return ".", {Doubt.COMMA: cells_with(",?")}


def _converted(numbers: Numbers, cells: Sequence[Cell], expected: Expected) -> Numbers:
    if expected.is_error and {cell.unit for cell in cells} <= {"m", ""}:
        return replace(numbers, unit="m")  # metres, and not millions
    named = {text: unit_of(text, expected.family) for text in {cell.unit for cell in cells} - {""}}
    units = [named.get(cell.unit) for cell in cells]
    with np.errstate(all="ignore"):
        one = in_one_unit(numbers.values, numbers.spread, cells, units, expected)
    troubles = dict(numbers.troubles)
    for doubt, flags in ((Doubt.UNREADABLE, one.foreign), (Doubt.BARE, one.bare)):
        if flags.any():
            troubles[doubt] = troubles.get(doubt, []) + np.flatnonzero(flags).tolist()
    return Numbers(one.values, one.spread, one.unit, troubles)
