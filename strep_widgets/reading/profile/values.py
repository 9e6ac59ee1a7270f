"""What a few of a column's numbers show, at a cost that does not grow with the table."""

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.table import Cells

PLACEHOLDERS = (-1, -99, -999, -9999)
_MOST_DECIMALS = 9
_ROUND_MANTISSAS = (1, 2, 2.5, 3, 5)


@np.errstate(all="ignore")
def are_few(values: Floats) -> bool:
    """A few short values, each in several rows."""
    distinct = np.unique(values)
    few = len(distinct) <= min(6, len(values) // 3) and all(map(_is_round, distinct.tolist()))
    # A rate of rare events is 0 nearly everywhere, which makes it no setting.
    return few and (len(distinct) == 1 or int(np.count_nonzero(values)) > len(distinct))


def _is_round(value: float) -> bool:
    return value == float(f"{value:.2g}") or (value * 40) % 1 == 0 or value in (0.995, 0.999)


def look_measured(values: Floats) -> bool:
    """Most differ from each other, and have three significant digits or more."""
    distinct = np.unique(values[np.isfinite(values) & (values != 0)])
    short = sum(value == float(f"{value:.2g}") for value in distinct.tolist())
    return 2 * len(distinct) > int(np.count_nonzero(values)) and 2 * short < len(distinct)


@np.errstate(all="ignore")
def are_powers_of_two(values: Floats) -> bool:
    return bool((values > 0).all() and (np.log2(values) % 1 == 0).all())


@np.errstate(all="ignore")
def are_multiples(whole: Floats) -> bool:
    """As 12, 24 and 48 are, or 1, 2, 4 and 8."""
    distinct = np.unique(whole[np.isfinite(whole)])
    common = any(not (distinct % step).any() for step in (4, 6, 10))
    return len(distinct) > 3 and (common or are_powers_of_two(distinct))


@np.errstate(all="ignore")
def on_log_grid(values: Floats) -> bool:
    """As 0.1, 0.03 and 0.001 are, perhaps with a 0 for "off"."""
    distinct = np.unique(values[values != 0])
    if len(distinct) < 3 or distinct[0] < 0 or not 100 * distinct[0] <= distinct[-1] < np.inf:
        return False
    mantissas = distinct / 10 ** np.floor(np.log10(distinct) + 1e-9)
    return bool(np.isin(mantissas.round(6), _ROUND_MANTISSAS).all()) or are_powers_of_two(distinct)


@np.errstate(all="ignore")
def on_even_grid(values: Floats) -> bool:
    """Twentieths or tenths of 1, or any round values in equal steps that recur."""
    distinct = np.unique(values)
    if len(distinct) < 3 or not np.isfinite(distinct).all() or abs(distinct).max() > 1e6:
        return False
    steps = np.diff(distinct).round(9)
    even = bool((steps == steps[0]).all()) and steps[0] == float(f"{steps[0]:.2g}")
    if even and 2 * len(distinct) <= len(values) and not 20 * steps[0] < distinct[0] < 0.9:
        return True
    twentieths = bool(((distinct * 20).round(6) % 1 == 0).all())
    return len(distinct) >= 4 and twentieths and distinct[0] >= 0 and distinct[-1] <= 1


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


@np.errstate(all="ignore")
def rounding(values: Floats) -> Floats:
    """How far each value may be from what was measured: half of its last digit.

    A last digit of 0 is not written, so no value is taken to be coarser than most of its column.
    """
    scaled = values[:, None] * 10.0 ** np.arange(_MOST_DECIMALS)
    whole = np.abs(scaled - scaled.round()) <= 1e-7 * np.minimum(np.abs(scaled), 100)
    decimals = np.where(whole.any(axis=1), whole.argmax(axis=1), 2 * _MOST_DECIMALS)
    usual = np.sort(decimals)[len(decimals) // 2] if len(decimals) else 0
    # Three significant digits leave a large value fewer decimals than the rest, never more.
    halves: Floats = 0.5 * 10.0 ** -np.maximum(decimals, np.minimum(usual, decimals + 1))
    return halves
