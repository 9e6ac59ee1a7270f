"""The unit of a property's numbers: stated, written beside them, or shown by their size."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.table import Cells
from ...core.unit_table import UNITS
from ...core.units import conversion, convertible
from ..cells.unit_names import unit_of
from ..headers.meaning import Meaning
from ..headers.vocabulary import Measure
from .columns import Column
from .described import Remark


class InUnit(NamedTuple):
    unit: str
    cells: Cells
    remark: Remark | None = None


def in_unit(column: Column, stated: str | None, meaning: Meaning, units: Column | None) -> InUnit:
    """`units` is the column, if any, that names the unit of each row's value."""
    reading = column.reading
    if stated is None and reading.unit is not None:
        return InUnit(reading.unit, reading.cells)
    written = InUnit(reading.unit or "", reading.cells)
    if units is not None and reading.unit is None and not meaning.unit:
        written = _by_row(reading.cells, units, meaning.family) or written
    if stated is not None:
        return _as_stated(column, stated, written, meaning)
    return written if written.unit else _by_header(column, meaning)


def _by_row(cells: Cells, units: Column, family: str) -> InUnit | None:
    """In the smallest of the units, provided that all of them fit the measurement."""
    codes = units.key.codes[cells.rows]
    if not family or len(units.key.names) > len(UNITS):
        return None
    named = {code: unit_of(str(units.key.names[code]), family) for code in np.unique(codes)}
    fitting = {code: unit for code, unit in named.items() if unit and unit.family == family}
    if not fitting or len(fitting) < len(named):
        return None
    target = min(fitting.values(), key=lambda unit: (unit.size, unit.name)).name
    factors = np.ones(len(units.key.names))
    for code, unit in fitting.items():
        if not convertible(unit.name, target):
            return None
        factors[code] = conversion(unit.name, target)
    return InUnit(target, _scaled(cells, factors[codes]))


def _as_stated(column: Column, stated: str, written: InUnit, meaning: Meaning) -> InUnit:
    unit = "%" if stated.lower() in ("percent", "pct") else stated
    if written.unit:
        return InUnit(unit, _scaled(written.cells, float(conversion(written.unit, unit))))
    reading = column.reading
    if reading.unit is not None and unit in UNITS and UNITS[unit].family == "count":
        return InUnit(unit, _scaled(written.cells, 1 / UNITS[unit].size))  # cells such as "25M"
    share = meaning.is_share and meaning.better == "higher"
    if unit == "fraction" and share and reading.low >= 0 and 2 < reading.high <= 100:
        return InUnit("%", written.cells, Remark.TOO_LARGE_FOR_FRACTIONS)
    return InUnit(unit, written.cells)


def _by_header(column: Column, meaning: Meaning) -> InUnit:
    reading, measure = column.reading, meaning.measure
    if (
        meaning.unit == "%"
        and meaning.better == "higher"
        and reading.low >= -1
        and 0 < reading.high <= 1
    ):
        return InUnit("fraction", reading.cells, Remark.TOO_SMALL_FOR_PERCENT)
    if meaning.unit or measure is None or not measure.share:
        return InUnit(meaning.unit, reading.cells)
    if meaning.altered or meaning.negated or meaning.doubtful or reading.high > 100:
        return InUnit("", reading.cells)
    return _of_share(column, measure)


def _of_share(column: Column, measure: Measure) -> InUnit:
    cells, high = column.reading.cells, column.reading.high
    if high <= 1:
        return InUnit("fraction", cells)
    # A stray value just past 1 does not make percentages of the rest.
    if high < 3 and np.median(column.some_values) <= 1:
        if measure.passes_one:
            return InUnit("fraction", cells, Remark.FRACTIONS_PAST_ONE)
        if measure.better == "higher" and high < 1.5:
            rounded = high < 1 + 1e-6
            return InUnit("fraction", cells, None if rounded else Remark.IMPOSSIBLE_FRACTIONS)
    return InUnit("%", cells)


def _scaled(cells: Cells, factor: "float | np.ndarray") -> Cells:
    if np.all(factor == 1):
        return cells
    spread = None if cells.spread is None else cells.spread * factor
    return replace(cells, values=cells.values * factor, spread=spread)
