"""Cells that name their own units, brought into one."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...core.arrays import Bools, Floats
from ...core.unit_table import UNCONVERTIBLE, UNITS, Unit
from ...core.units import conversion, convertible
from .text import Cell
from .unit_names import unit_of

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
class Converted:
    values: Floats
    spread: Floats | None
    unit: str
    foreign: Bools
    """Cells whose unit measures something else."""
    bare: Bools
    """Cells that seem to lack the unit of the others, and were given it."""


def in_one_unit(
    values: Floats,
    spread: Floats | None,
    cells: Sequence[Cell],
    units: Sequence[Unit | None],
    expected: Expected,
) -> Converted:
    """Into the header's unit, or else the one that the cells share."""
    counts = Counter(unit for unit in units if unit)
    usual = counts.most_common(1)[0][0]
    headed = UNITS.get(expected.unit) if expected.unit else None
    if usual.family == "count":
        target = _target_of_count(headed, expected.family)
        name = expected.unit or target.name
    else:
        target = _target(usual, {unit for unit in counts if unit.family == usual.family}, headed)
        name = target.name
    size_of = {unit: _size(unit, usual, target) for unit in (None, *counts)}
    sizes = np.array([size_of[unit] for unit in units])
    bare = np.zeros(len(values), dtype=bool)
    if headed is not target or usual.family == "share":
        bare = _lacking(values, sizes, np.array([unit is not None for unit in units]), usual)
        sizes[bare] = 1 if usual.family == "share" else usual.size
    # Rounded, so that "4.1G" is 4,100,000,000 and not a hair less.
    scaled = [float(f"{value:.15g}") for value in (values * sizes / target.size).tolist()]
    if spread is not None:
        own = [_of_spread(*one, usual, target) for one in zip(cells, values, sizes, strict=True)]
        spread = spread * (np.array(own) / target.size)
    converted = np.where(sizes == target.size, values, scaled)
    return Converted(converted, spread, name, np.isnan(sizes), bare)


def _target_of_count(headed: Unit | None, family: str) -> Unit:
    if headed and headed.family in ("count", "flop", "mac"):
        return headed
    return UNITS[{"flop": "FLOP", "mac": "MAC"}.get(family, "")]


def _target(usual: Unit, alike: set[Unit], headed: Unit | None) -> Unit:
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
