"""A column's cells as numbers."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.arrays import Floats, Ints, Rows, positions
from ...core.errors import shorten
from ...core.table import Cells
from .. import limits
from ..cells.numbers import TableMarks, read_numbers
from ..headers.meaning import Meaning

_NUMERIC = ("floating", "integer", "mixed-integer-float")


@dataclass(frozen=True)
class Trouble:
    """Cells of one column that could not be read, or could be read in two ways."""

    cause: str
    rows: Ints
    example: object
    value: float


@dataclass(frozen=True)
class Reading:
    """A column as numbers."""

    cells: Cells
    low: float
    high: float
    unit: str | None = None
    """The unit of the values, where the cells name one."""
    troubles: tuple[Trouble, ...] = ()


class Source(NamedTuple):
    """What is known of the column beside its cells."""

    name: Hashable
    meaning: Meaning
    marks: TableMarks


def reading_of(rows: Rows, stored: "pd.Series[Any]", source: Source) -> Reading:
    """`stored` holds the cells of `rows`."""
    kind = stored.dtype.kind
    if kind == "m":
        return _of(rows, _floats(stored.dt.total_seconds()), unit="s")
    if kind in "iufb":
        return _of(rows, _floats(stored))
    if stored.dtype == object and pd.api.types.infer_dtype(stored) in _NUMERIC:
        try:
            return _of(rows, _floats(stored))
        except OverflowError:
            pass  # an integer past the largest float, which `cell_of` reads as infinity
    return _from_text(rows, stored, source)


def _from_text(rows: Rows, stored: "pd.Series[Any]", source: Source) -> Reading:
    try:
        codes, found = pd.factorize(stored)
        distinct = np.asarray(found, dtype=object).tolist()
    except (TypeError, NotImplementedError, OverflowError):  # lists, or endless integers
        codes, distinct = np.where(stored.isna(), -1, np.arange(len(stored))), stored.tolist()
    longest = max((len(value) for value in distinct if isinstance(value, str)), default=0)
    limits.check_length(longest, shorten(repr(source.name)))
    numbers = read_numbers(distinct, source.meaning, source.marks)
    troubles = []
    for cause, at in numbers.troubles.items():
        concerned = np.isin(codes, at)
        if concerned.any():
            first, where = codes[concerned.argmax()], positions(rows, len(codes))[concerned]
            troubles.append(Trouble(cause, where, distinct[first], numbers.values[first]))
    spread = None if numbers.spread is None else np.append(numbers.spread, np.nan)[codes]
    reading = _of(rows, np.append(numbers.values, np.nan)[codes], spread, numbers.unit)
    return replace(reading, troubles=tuple(troubles))


def _floats(series: "pd.Series[Any]") -> Floats:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind != "O":
        return np.asarray(series.to_numpy(), dtype=float)
    return series.to_numpy(dtype=float, na_value=np.nan)


def _of(
    rows: Rows, values: Floats, spread: Floats | None = None, unit: str | None = None
) -> Reading:
    # The minimum is NaN if any value is, so a full column needs no pass of its own to find gaps.
    cells, low = Cells(rows, values, spread), values.min(initial=np.inf)
    if np.isnan(low):
        cells = cells.keep(~np.isnan(values))
        low = cells.values.min(initial=np.inf)
    return Reading(cells, float(low), float(cells.values.max(initial=-np.inf)), unit)
