"""A few rows of several columns side by side, at a cost that does not grow with the table."""

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.table import Cells

_MOST_DECIMALS = 9


def some_rows(cells: Cells, most: int = 100) -> Ints:
    """Filled rows from all over the column."""
    count = len(cells.values)
    chosen = np.arange(0, count, max(1, count // most))
    return chosen if isinstance(cells.rows, slice) else cells.rows[chosen]


def values_at(cells: Cells, rows: Ints) -> Floats:
    """NaN where a row is empty."""
    if isinstance(cells.rows, slice):
        return cells.values[rows]
    if not len(cells.rows):
        return np.full(len(rows), np.nan)
    at = np.searchsorted(cells.rows, rows).clip(max=len(cells.rows) - 1)
    return np.where(cells.rows[at] == rows, cells.values[at], np.nan)


def side_by_side(first: Cells, second: Cells) -> tuple[Floats, Floats]:
    """The values of some of the rows in which both are finite."""
    rows = some_rows(min(first, second, key=lambda cells: len(cells.values)))
    mine, theirs = values_at(first, rows), values_at(second, rows)
    both = np.isfinite(mine) & np.isfinite(theirs)
    return mine[both], theirs[both]


def rounding(values: Floats) -> Floats:
    """How far each value may be from what was measured: half of its last digit.

    A last digit of 0 is not written, so no value is taken to be coarser than most of its column.
    """
    with np.errstate(all="ignore"):
        scaled = values[:, None] * 10.0 ** np.arange(_MOST_DECIMALS)
        whole = np.abs(scaled - scaled.round()) <= 1e-7 * np.minimum(np.abs(scaled), 100)
    decimals = np.where(whole.any(axis=1), whole.argmax(axis=1), 2 * _MOST_DECIMALS)
    usual = np.sort(decimals)[len(decimals) // 2] if len(decimals) else 0
    # Three significant digits leave a large value fewer decimals than the rest, never more.
    halves: Floats = 0.5 * 10.0 ** -np.maximum(decimals, np.minimum(usual, decimals + 1))
    return halves
