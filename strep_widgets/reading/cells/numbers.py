"""The distinct cells of a text column, as numbers in one unit."""

import datetime as dt
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real

import numpy as np

from ...core.arrays import Floats
from ...core.unit_table import Unit
from ..headers.measures import Meaning
from ..headers.vocabulary import unit_named, vocabulary
from .text import MISSING, OUT_OF, Cell, mark_of, proven_mark, read_cell, value_of

_NOT_PLAIN = re.compile(r"[^0-9.eE+\- ]")
_FACTOR = Unit("×", "factor", 1)


@dataclass
class Numbers:
    values: Floats
    spread: Floats | None = None
    unit: str | None = None
    """The unit of the values, where the cells name one."""
    troubles: dict[str, list[int]] = field(default_factory=dict)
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


def unit_of(text: str, family: str) -> Unit | None:
    """The unit that a cell's suffix names in a column of the given family."""
    if text in ("x", "X", "×"):
        return _FACTOR
    if text.startswith(OUT_OF):
        return Unit(text, text, 1)
    if "/" in text:
        above, _, below = (part.strip() for part in text.partition("/"))
        per = unit_named(below, "time")
        if per and per.family == "time":
            return Unit(f"{above}/{per.name}", "rate", 1)
        return unit_of(above, family)
    if family in ("flop", "mac") and len(text) == 1:
        family = "count"
    if unit := unit_named(text, family):
        return unit
    letters = {"s": "time", "h": "time", "d": "time", "J": "energy", "W": "power"}
    return unit_named(text, letters.get(text, "count")) if len(text) == 1 else None


def read_numbers(
    distinct: Sequence[object], meaning: Meaning, table_mark: Callable[[], str | None]
) -> Numbers:
    """`table_mark` gives the decimal mark of the table, for cells that leave it open."""
    if (plain := _plain(distinct)) is not None and (
        not (plain >= 1).any() or table_mark() != ","
    ):  # fmt: skip
        return Numbers(plain)
    family = _family(meaning)
    cells = [cell_of(value) for value in distinct]
    units = {text: unit_of(text, family) for text in {c.unit for c in cells if c and c.unit}}
    cells = [None if c and c.unit and units[c.unit] is None else c for c in cells]
    read = [cell or MISSING for cell in cells]
    troubles: dict[str, list[int]] = {}
    for at, cell in enumerate(cells):
        if cell is None or cell.remark:
            troubles.setdefault(cell.remark if cell else "unreadable", []).append(at)

    marks = [mark_of(cell.number) for cell in read]
    written = [c for c, v in zip(read, distinct, strict=True) if isinstance(v, str)]
    decimal = proven_mark([cell for cell in written if "e" not in cell.number])
    if decimal is None and {".?", ",?"} & {*marks}:
        decimal = table_mark()
        share = meaning.measure is not None and meaning.measure.share
        if ",?" in marks and (share or decimal is None):
            decimal = "," if share and ".?" not in marks else "."
            troubles["comma" if decimal == "." else "decimal"] = [
                at for at, mark in enumerate(marks) if mark == ",?"
            ]
    elif decimal == "," and marks.count(".?") >= marks.count(","):
        troubles["decimal"] = [at for at, mark in enumerate(marks) if mark == ".?"]
    values = np.array([value_of(cell.number, decimal or ".") for cell in read], dtype=float)
    numbers = Numbers(values, troubles=troubles)
    if any(cell.spread for cell in read):
        numbers.spread = np.array([value_of(cell.spread, decimal or ".") for cell in read])
    if any(units.values()):
        with np.errstate(all="ignore"):
            _convert(numbers, read, [units.get(cell.unit) for cell in read], meaning)
    return numbers


def _plain(distinct: Sequence[object]) -> Floats | None:
    try:
        if _NOT_PLAIN.search("".join(distinct)):  # type: ignore[arg-type]
            return None
        return np.array(distinct, dtype=object).astype(float)
    except (TypeError, ValueError):
        return None


def _family(meaning: Meaning) -> str:
    if meaning.unit in vocabulary().symbols and meaning.unit:
        return vocabulary().symbols[meaning.unit].family
    if meaning.measure is None or meaning.measure.section == "size":
        return ""  # a "size" of 7B counts parameters
    return meaning.measure.family


def _convert(
    numbers: Numbers, cells: list[Cell], units: list[Unit | None], meaning: Meaning
) -> None:
    """Bring the values into the header's unit, or else the one that the cells share."""
    symbols, values = vocabulary().symbols, numbers.values
    usual = Counter(unit for unit in units if unit).most_common(1)[0][0]
    headed = symbols.get(meaning.unit) if meaning.unit else None
    if usual.family == "count":
        scaled = headed is not None and headed.family in ("count", "flop", "mac")
        family = meaning.measure.family if meaning.measure else ""
        base = symbols[{"flop": "FLOP", "mac": "MAC"}.get(family, "")]
        target = headed if headed and scaled else base
        numbers.unit = meaning.unit or target.name
    else:
        alike = {unit for unit in units if unit and unit.family == usual.family}
        bases = [u for u in symbols.values() if u.family == usual.family and u.size == 1]
        target = usual if len(alike) == 1 or len(bases) != 1 else bases[0]
        target = headed if headed and headed.family == usual.family else target
        numbers.unit = target.name

    def size(unit: Unit | None) -> float:
        if unit is None:
            return target.size
        if unit.family in ("rate", "money") and unit != target:
            return math.nan
        multiplies = unit.family == "count" and usual.family in ("money", "rate", "flop", "mac")
        return unit.size if unit.family == usual.family or multiplies else math.nan

    sizes = np.array([size(unit) for unit in units])
    if np.isnan(sizes).any():
        numbers.troubles.setdefault("unreadable", []).extend(np.flatnonzero(np.isnan(sizes)))
    bare = np.array([unit is None for unit in units]) & np.isfinite(values) & (values > 0)
    if bare.any() and (headed is not target or usual.family == "share"):
        typical = np.abs(values * sizes)[[unit is not None for unit in units]].min()
        if usual.family == "count":
            bare &= (values != np.round(values)) | (values < 1000)
            bare &= values * 1000 < typical
        elif usual.family == "share":
            bare &= (values <= 1) & (typical > 0.01)
        elif usual.family in ("money", "factor", "rate", "level"):
            bare[:] = False
        sizes[bare] = 1 if usual.family == "share" else usual.size
        if bare.any():
            numbers.troubles["bare"] = np.flatnonzero(bare).tolist()
    # Rounded, so that "4.1G" is 4,100,000,000 and not a hair less.
    scaled_values = [float(f"{value:.15g}") for value in (values * sizes / target.size).tolist()]
    numbers.values = np.where(sizes == target.size, values, scaled_values)
    if numbers.spread is not None:
        for at, cell in enumerate(cells):
            if cell.spread_unit != cell.unit:
                relative = values[at] * sizes[at] / 100
                own = unit_of(cell.spread_unit, usual.family)
                sizes[at] = relative if cell.spread_unit == "%" else size(own)
        numbers.spread = numbers.spread * sizes / target.size
