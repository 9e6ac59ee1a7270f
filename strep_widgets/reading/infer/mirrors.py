"""Two columns that are one measurement: an accuracy and its error, a time and its reciprocal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ...core.arrays import EVERY, Floats, positions, spread_out
from ...core.schema import QUALITY
from ...core.table import Cells
from .columns import Column
from .samples import rounding, side_by_side

_ERRORS = ("loss", "mistakes", "edits")
_WHOLES = ((1, 1), (100, 100), (100, 1), (1, 100))
_PRODUCTS = (1 / 3600, 1e-3, 1 / 60, 1, 60, 1e3, 3600, 6e4, 1e6, 3.6e6, 1e9)
"""What a quantity times its reciprocal comes to, in the units that people use."""
_AGREEING = 0.8
"""The share of rows that must agree, since one's own row is often worked out less carefully."""


class Relation(Enum):
    COMPLEMENT = auto()
    RECIPROCAL = auto()


@dataclass(frozen=True)
class Mirror:
    """`column` says nothing that `kept` does not."""

    column: Column
    kept: Column
    relation: Relation
    whole: float
    """The product of the two, or what `kept` would be if `column` were 0."""
    scale: float = 1
    """What brings a complement into the unit of `kept`."""

    def __str__(self) -> str:
        if self.relation is Relation.RECIPROCAL:
            return f"is the reciprocal of {self.kept.name!r}"
        return f"is {self.whole / self.scale:g} minus {self.kept.name!r}"

    def as_kept(self, values: Floats) -> Floats:
        if self.relation is Relation.COMPLEMENT:
            return (self.whole - values * self.scale).round(12)
        return self.whole / np.where(values > 0, values, np.nan)


def mirror_of(column: Column, kept: Column) -> Mirror | None:
    """Of an accuracy and an error the accuracy is kept, and of a time and a speed the time."""
    mine, theirs = column.header.meaning, kept.header.meaning
    if theirs.measure is None or theirs.altered or mine.better == theirs.better:
        return None
    group = mine.measure.group if mine.measure else QUALITY
    if group == theirs.measure.group == QUALITY and theirs.better == "higher":
        return None if "loss" in column.header.keys else _complement(column, kept)
    if QUALITY not in (group, theirs.measure.group) and theirs.better == "lower":
        return _reciprocal(column, kept)
    return None


def _agree(misses: Floats, slack: Floats) -> bool:
    """In every row, or in all but a few of several."""
    close = int(np.count_nonzero(misses <= slack))
    return close == len(misses) or (close >= 3 and close >= _AGREEING * len(misses) - 0.2)


def _complement(column: Column, kept: Column) -> Mirror | None:
    values, theirs = side_by_side(column.reading.cells, kept.reading.cells)
    measure = column.header.meaning.measure
    # Recall and the miss rate, say; but not two rates that happen to add up in a few rows.
    fewest = 2 if measure and measure.section in _ERRORS else 5
    if len(values) < fewest or theirs.min() == theirs.max():
        return None
    for whole, own in _WHOLES:
        misses = np.abs(theirs / whole + values / own - 1)
        if np.count_nonzero(misses < 0.006) < max(fewest, len(misses) / 2):
            continue
        slack = (rounding(theirs) / whole + rounding(values) / own).clip(2e-4, 1.1e-3) + 1e-9
        if _agree(misses, slack) and np.ptp(theirs) / whole > 2 * slack.min():
            return Mirror(column, kept, Relation.COMPLEMENT, whole, whole / own)
    return None


def _reciprocal(column: Column, kept: Column) -> Mirror | None:
    values, theirs = side_by_side(column.reading.cells, kept.reading.cells)
    positive = (values > 0) & (theirs > 0)
    values, theirs = values[positive], theirs[positive]
    if len(values) < 3 or theirs.max() < 1.1 * theirs.min():
        return None
    products = values * theirs
    typical = np.sort(products)[len(products) // 2]
    whole = min(_PRODUCTS, key=lambda product: max(typical / product, product / typical))
    misses = np.abs(products / whole - 1)
    if np.count_nonzero(misses < 0.1) < len(misses) / 2:
        return None
    slack = (rounding(theirs) / theirs + rounding(values) / values).clip(2e-3, 0.1)
    return Mirror(column, kept, Relation.RECIPROCAL, whole) if _agree(misses, slack) else None


def mirrors_of(kept: Column, spare: Sequence[Column]) -> list[Mirror]:
    with np.errstate(all="ignore"):
        return [found for column in spare if (found := mirror_of(column, kept))]


def filled(cells: Cells, mirrors: Sequence[Mirror], size: int) -> Cells:
    """The cells, with their gaps filled from the other columns."""
    if not mirrors or isinstance(cells.rows, slice):
        return cells
    values = spread_out(cells.rows, cells.values, size)
    for mirror in mirrors:
        theirs = mirror.column.reading.cells
        rows = positions(theirs.rows, size)
        gaps = np.isnan(values[rows])
        values[rows[gaps]] = mirror.as_kept(theirs.values[gaps])
    spread = None if cells.spread is None else spread_out(cells.rows, cells.spread, size)
    return replace(cells, rows=EVERY, values=values, spread=spread).keep(~np.isnan(values))
