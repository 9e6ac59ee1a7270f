"""The distinct cells of a text column, as numbers in one unit."""

import datetime as dt
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Protocol

import numpy as np

from ...core.arrays import Bools, Floats
from ...core.unit_table import UNCONVERTIBLE, UNITS, Unit
from ...core.units import conversion, convertible
from .text import MISSING, Cell, Doubt, mark_of, proven_marks, read_cell, value_of
from .unit_names import unit_of

_NOT_PLAIN = re.compile(r"[^0-9.eE+\- ]")
Troubles = Mapping[Doubt, list[int]]
TableMarks = Callable[[], Set[str]]
"""Gives the decimal marks of the whole table, for cells that leave theirs open."""
_MULTIPLIED = ("money", "rate", "flop", "mac")
"""Families in which a cell may have a bare "k" or "M"."""


class Expected(Protocol):
    """What a column's header leads one to expect of its cells."""

    @property
    def unit(self) -> str: ...

    @property
    def family(self) -> str:
        """The family of units in which a lone letter is looked up."""

    @property
    def is_share(self) -> bool: ...

    @property
    def is_error(self) -> bool: ...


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
    with np.errstate(all="ignore"):
        return _converted(numbers, cells, expected) if any(c.unit for c in cells) else numbers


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
    """Into the header's unit, or else the one that the cells share."""
    texts = {cell.unit for cell in cells} - {""}
    if expected.is_error and texts == {"m"}:
        return replace(numbers, unit="m")  # metres, and not millions
    named = {text: unit_of(text, expected.family) for text in texts}
    units = [named.get(cell.unit) for cell in cells]
    counts = Counter(filter(None, units))
    usual, headed = counts.most_common(1)[0][0], UNITS.get(expected.unit) if expected.unit else None
    target = _target(usual, {*counts}, headed, expected.family)
    size_of = {unit: _size(unit, usual, target) for unit in (None, *counts)}
    sizes, troubles = np.array([size_of[unit] for unit in units]), dict(numbers.troubles)
    if headed is not target or usual.family == "share":
        bare = _lacking(numbers.values, sizes, np.array([u is not None for u in units]), usual)
        sizes[bare] = 1 if usual.family == "share" else usual.size
        troubles[Doubt.BARE] = np.flatnonzero(bare).tolist()
    foreign = np.flatnonzero(np.isnan(sizes)).tolist()
    troubles[Doubt.UNREADABLE] = [*troubles.get(Doubt.UNREADABLE, []), *foreign]
    return Numbers(
        *_scaled(numbers, cells, sizes, usual, target),
        unit=(usual.family == "count" and expected.unit) or target.name,
        troubles={doubt: places for doubt, places in troubles.items() if places},
    )


def _scaled(
    numbers: Numbers, cells: Sequence[Cell], sizes: Floats, usual: Unit, target: Unit
) -> tuple[Floats, Floats | None]:
    values, spread = numbers.values, numbers.spread
    # Rounded, so that "4.1G" is 4,100,000,000 and not a hair less.
    scaled = [float(f"{value:.15g}") for value in (values * sizes / target.size).tolist()]
    if spread is not None:
        own = [_of_spread(*one, usual, target) for one in zip(cells, values, sizes, strict=True)]
        spread = spread * (np.array(own) / target.size)
    return np.where(sizes == target.size, values, scaled), spread


def _target(usual: Unit, written: set[Unit], headed: Unit | None, family: str) -> Unit:
    if usual.family == "count":
        counts = headed and headed.family in ("count", "flop", "mac")
        return (
            headed if headed and counts else UNITS[{"flop": "FLOP", "mac": "MAC"}.get(family, "")]
        )
    alike = {unit for unit in written if unit.family == usual.family}
    if headed and headed.family == usual.family and usual.family not in UNCONVERTIBLE:
        return headed
    if len(alike) == 1 or usual.family in UNCONVERTIBLE:
        return usual
    return next((u for u in UNITS.values() if u.family == usual.family and u.size == 1), usual)


def _size(unit: Unit | None, usual: Unit, target: Unit) -> float:
    """NaN for a unit that cannot be turned into the target."""
    if unit is None:
        return target.size
    if unit.family in UNCONVERTIBLE and unit != target:
        related = convertible(unit.name, target.name)
        return float(conversion(unit.name, target.name)) if related else math.nan
    multiplies = unit.family == "count" and usual.family in _MULTIPLIED
    return unit.size if unit.family == usual.family or multiplies else math.nan


def _lacking(values: Floats, sizes: Floats, named: Bools, usual: Unit) -> Bools:
    bare: Bools = ~named & np.isfinite(values) & (values > 0)
    if not bare.any() or usual.family in (*UNCONVERTIBLE, "factor", "level"):
        return np.zeros_like(bare)
    least = np.abs(values * sizes)[named].min()
    if usual.family == "count":
        bare &= ((values != np.round(values)) | (values < 1000)) & (values * 1000 < least)
    elif usual.family == "share":
        bare &= (values <= 1) & (least > usual.size)
    return bare


def _of_spread(cell: Cell, value: float, size: float, usual: Unit, target: Unit) -> float:
    """The size of a spread's unit, which in "3 ms ± 5 %" is a part of the value."""
    if cell.spread_unit == cell.unit:
        return size
    if cell.spread_unit == "%":
        return value * size / 100
    return _size(unit_of(cell.spread_unit, usual.family), usual, target)
