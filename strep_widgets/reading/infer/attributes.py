"""The columns that describe a row, each with the type that its values have."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..cells.numbers import cell_of
from ..cells.text import MISSING
from .column_kinds import Kinds
from .columns import Column, Columns
from .reasons import Kind, Why
from .settled import Settled

_NEVER = (
    *(Kind.FOLD, Kind.RUN, Kind.DATE, Kind.STATUS, Kind.SPREAD, Kind.RANK, Kind.EMPTY),
    *(Kind.MEASURE, Kind.UNKNOWN),
)
"""A measurement that is not scored repeats another, unless the caller has chosen others."""
_CONTAINERS = (dict, list, tuple, set, np.ndarray)
_NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,14})(\.\d*)?([eE][-+]?\d+)?|[-+]?\.\d+")
_TRUTH = {"true": True, "false": False}


def describing(rest: Kinds, settled: Settled) -> list[Column]:
    """The attributes among the ignored columns."""

    def describes(column: Column, kind: Kind) -> bool:
        why = settled.ignored[column.name].why
        if column.name in settled.attributes or why is Why.NOT_GIVEN:
            return True
        if kind in _NEVER or why is Why.SPREAD_OF or column.header.statistic == "count":
            return False
        return kind is not Kind.NOTE or not isinstance(column.sample[0], _CONTAINERS)

    return [column for column, kind in rest.items() if describes(column, kind)]


def attribute_frame(columns: Columns, chosen: Sequence[Column]) -> pd.DataFrame:
    """The chosen columns in the table's order."""
    among = {*chosen}
    ordered = [column for column in columns.values() if column in among]
    typed = {at: _typed(column).array for at, column in enumerate(ordered)}
    frame = pd.DataFrame(typed, index=columns.frame.index, copy=False)
    names = pd.Index([column.name for column in ordered], dtype=object, tupleize_cols=False)
    return frame.set_axis(names, axis=1)


def _typed(column: Column) -> "pd.Series[Any]":
    """Trackers store numbers and truth values as text; lists and the like become text."""
    series = column.series
    if series.dtype.kind not in "OU" or isinstance(
        series.dtype, pd.SparseDtype | pd.CategoricalDtype
    ):
        return series
    if any(isinstance(cell, _CONTAINERS) for cell in column.sample):
        return series.map(str, na_action="ignore")
    is_version = bool({"version", "ver"} & {*column.header.keys})
    if is_version or _values(column.sample) is None:
        return series.infer_objects() if series.dtype == object else series
    codes, distinct = pd.factorize(series.astype(str).where(series.notna()))
    if (values := _values(distinct.tolist())) is None:
        return series
    if any(isinstance(value, bool) for value in values):
        flags = pd.Series(pd.array([*values, None], dtype="boolean").take(codes))
        return flags if flags.hasnans else flags.astype(bool)
    numbers = pd.Series(np.array([*values, None], dtype=float)[codes])
    whole = codes.min() >= 0 and all(isinstance(value, int) for value in values)
    return numbers.astype(np.int64) if whole else numbers


def _values(cells: Sequence[object]) -> list[bool | float | None] | None:
    """The cells as all numbers or all truth values, with None for gaps; or None if they are not."""
    values: list[bool | float | None] = []
    for text in (str(cell).strip() for cell in cells):
        if number := _NUMBER.fullmatch(text):
            values.append(int(text) if number[1] and not (number[2] or number[3]) else float(text))
        elif text.lower() in _TRUTH:
            values.append(_TRUTH[text.lower()])
        elif cell_of(text) == MISSING:
            values.append(None)
        else:
            return None
    return values if len({isinstance(v, bool) for v in values if v is not None}) == 1 else None
