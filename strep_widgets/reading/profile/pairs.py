"""Two columns that are one measurement: a copy, a complement, a reciprocal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats
from ...core.schema import QUALITY
from ..headers.vocabulary import GENERIC
from .column import Column
from .values import rounding, side_by_side

_FEWEST_ROWS = 3
_MOST_PEERS = 100
_WHOLES = ((1, 1), (100, 100), (100, 1), (1, 100))
_PRODUCTS = (1 / 3600, 1e-3, 1 / 60, 1, 60, 1e3, 3600, 6e4, 1e6, 3.6e6, 1e9)
"""What a quantity times its reciprocal comes to, in the units that people use."""
_AGREEING = 0.8
"""The share of rows that must agree, since one's own row is often worked out less carefully."""


class Inverse(NamedTuple):
    """`column` says what `kept` does, the other way round."""

    column: Column
    kept: Column
    whole: float
    """The product of the two, or what `kept` would be if `column` were 0."""
    scale: float | None = None
    """What brings a complement into the unit of `kept`; None for a reciprocal."""

    def __str__(self) -> str:
        if self.scale is None:
            return f"is the reciprocal of {self.kept.name!r}"
        return f"is {self.whole / self.scale:g} minus {self.kept.name!r}"

    def as_kept(self, values: Floats) -> Floats:
        if self.scale is None:
            return self.whole / np.where(values > 0, values, np.nan)
        return (self.whole - values * self.scale).round(12)


def lies_among(column: Column, others: Sequence[Column]) -> bool:
    """Whether its values are of the size of at least two other columns'."""
    ranges = [other.parsed for other in others[:_MOST_PEERS] if other is not column]
    middle = float(np.median(column.some_values))
    return len(ranges) > 1 and min(r.low for r in ranges) <= middle <= max(r.high for r in ranges)


@np.errstate(all="ignore")
def inverse_of(column: Column, kept: Column) -> Inverse | None:
    """Of an accuracy and an error the accuracy is kept, and of a time and a speed the time."""
    mine, theirs = column.meaning, kept.meaning
    if theirs.measure is None or theirs.altered or mine.better == theirs.better:
        return None
    if mine.group == theirs.group == QUALITY and theirs.better == "higher":
        return None if "loss" in column.header.keys else _complement(column, kept)
    if QUALITY not in (mine.group, theirs.group) and theirs.better == "lower":
        return _reciprocal(column, kept)
    return None


def _agree(misses: Floats, slack: Floats) -> bool:
    """In every row, or in all but a few of several."""
    close = int(np.count_nonzero(misses <= slack))
    return close == len(misses) or (close >= 3 and close >= _AGREEING * len(misses) - 0.2)


def _complement(column: Column, kept: Column) -> Inverse | None:
    values, theirs = side_by_side(column.cells, kept.cells)
    # Recall and the miss rate, say; but not two rates that happen to add up in a few rows.
    fewest = 2 if column.meaning.section in ("loss", "mistakes", "edits") else 5
    if len(values) < fewest or theirs.min() == theirs.max():
        return None
    for whole, own in _WHOLES:
        misses = np.abs(theirs / whole + values / own - 1)
        if np.count_nonzero(misses < 0.006) < max(fewest, len(misses) / 2):
            continue
        slack = (rounding(theirs) / whole + rounding(values) / own).clip(2e-4, 1.1e-3) + 1e-9
        if _agree(misses, slack) and np.ptp(theirs) / whole > 2 * slack.min():
            return Inverse(column, kept, whole, whole / own)
    return None


def _reciprocal(column: Column, kept: Column) -> Inverse | None:
    values, theirs = side_by_side(column.cells, kept.cells)
    positive = (values > 0) & (theirs > 0)
    values, theirs = values[positive], theirs[positive]
    if len(values) < _FEWEST_ROWS or theirs.max() < 1.1 * theirs.min():
        return None
    products = values * theirs
    typical = np.sort(products)[len(products) // 2]
    whole = min(_PRODUCTS, key=lambda product: max(typical / product, product / typical))
    misses = np.abs(products / whole - 1)
    if np.count_nonzero(misses < 0.1) < len(misses) / 2:
        return None
    slack = (rounding(theirs) / theirs + rounding(values) / values).clip(2e-3, 0.1)
    return Inverse(column, kept, whole) if _agree(misses, slack) else None


@np.errstate(all="ignore")
def copy_of(column: Column, kept: Column) -> str:
    """In what way it is a copy of the other column, as a reason; empty if it is none."""
    # Both sides of a merge or a concatenation had the column, perhaps rounded differently.
    twins = column.text in (kept.text, f"{kept.text}.1", f"{kept.text} (2)")
    vague = _is_vague(column) and not _is_vague(kept)
    converted = column.header.stem == kept.header.stem and column.meaning.unit != kept.meaning.unit
    if (twins or vague or converted) and _fill_the_same_rows(column, kept):
        values, theirs = column.some_values, kept.some_values
        alike = twins and np.isclose(values, theirs, rtol=1e-3, atol=0).mean() > 0.75
        if alike or (vague and (values == theirs).all()):
            return f"repeats {kept.name!r}"
        ratios = values / theirs
        if converted and not vague and np.ptp(ratios) <= 0.01 * np.abs(ratios).max() < np.inf:
            return f"is {kept.name!r} in another unit"
    return f"is {kept.name!r} relative to one row" if _is_relative(column, kept) else ""


def _is_vague(column: Column) -> bool:
    return column.meaning.measure is None or column.meaning.measure.strength == GENERIC


def _fill_the_same_rows(first: Column, second: Column) -> bool:
    mine, theirs = first.cells, second.cells
    if not len(mine.values) == len(theirs.values) >= _FEWEST_ROWS:
        return False
    return isinstance(mine.rows, slice) or np.array_equal(mine.rows, theirs.rows)  # type: ignore[arg-type]


def _is_relative(column: Column, kept: Column) -> bool:
    """A "ratio" that is another column divided by a baseline's value."""
    if column.header.keys[-1:] not in (("ratio",), ("relative",)) or kept.parsed.low < 0:
        return False
    ratios, theirs = side_by_side(column.cells, kept.cells)
    if len(ratios) < _FEWEST_ROWS or 1 not in ratios:
        return False
    expected = theirs / theirs[ratios == 1].mean()
    is_close = (np.abs(ratios - expected) <= rounding(ratios) + 0.03 * expected).all()
    # A baseline that is rounded to a digit or two leaves the others in proportion only roughly.
    return bool(is_close or (ratios.min() == 1 and np.corrcoef(ratios, theirs)[0, 1] > 0.999))
