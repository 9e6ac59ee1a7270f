"""Points in time that look like durations: times of day, and seconds since 1970."""

import re

import numpy as np
import pandas as pd

from ...core.arrays import Floats, spread_out
from .columns import Column
from .kind_words import words

_CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?( ?[ap]m)?", re.I)
_DIGITS_OF_A_DATE = re.compile(r"20[0-4]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")
_SINCE_1970 = {"": (1e9, 1e12), "s": (1e9,), "ms": (1e12,)}
"""By unit, where the years from 2001 begin. Nothing that is measured lasts for decades."""


def is_moment(column: Column) -> bool:
    header, measure = column.header, column.header.meaning.measure
    is_time = measure is not None and measure.family == "time"
    if column.form != "number" or not (is_time or header.kind == "unknown"):
        return False
    telling = bool({*header.keys} & words("moments"))
    if telling and shows_clock(column):
        return True
    reading = column.reading
    if is_time and not header.meaning.unit and _are_dates(column):
        return True
    starts = _SINCE_1970.get(reading.unit or header.meaning.unit, ())
    if not any(start <= reading.low <= reading.high < 3 * start for start in starts):
        return False
    return telling or header.keys == ("time",) or reading.high < 1.05 * reading.low


def _are_dates(column: Column) -> bool:
    """As 20240131 and 20240131120000 are."""
    some = column.some_values[:20]
    return column.is_whole and all(_DIGITS_OF_A_DATE.fullmatch(f"{value:.0f}") for value in some)


def shows_clock(column: Column) -> bool:
    is_text = column.series.dtype.kind in "OU"
    return is_text and all(_CLOCK.fullmatch(str(cell).strip()) for cell in column.sample)


def moments_of(clock: Column) -> Floats:
    """Each row's place in time, as a number; NaN where it has none."""
    if clock.form == "number":
        cells = clock.reading.cells
        return spread_out(cells.rows, cells.values, len(clock.series))
    if clock.series.dtype.kind == "M":
        return np.asarray(clock.series.rank(), dtype=float)
    names = pd.to_datetime(clock.key.names, errors="coerce", format="mixed", utc=True)
    return np.asarray(pd.Series(names).rank(), dtype=float)[clock.key.codes]
