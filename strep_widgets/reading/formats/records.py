"""Plain Python data as a frame: a dict of columns, or a list of records."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError
from .. import limits
from ..headers import read_header, text_of_name
from .parameters import is_parameter

_DEEPEST = 8
_DENSE_CELLS = 1_000_000
"""A larger table of which under a twentieth is filled gets sparse columns."""


def is_column(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1


def of_columns(data: Mapping[Any, Any]) -> pd.DataFrame:
    lengths = {name: len(value) for name, value in data.items() if is_column(value)}
    if len(set(lengths.values())) > 1:
        shown = ", ".join(f"{name!r} has {length}" for name, length in list(lengths.items())[:8])
        raise StrepError(f"The columns differ in length: {shown}. Fill the gaps with None.")
    size = max(lengths.values())
    limits.check_shape(size, len(data))
    if all(isinstance(value, pd.Series) for value in data.values()):
        return frame_of(dict(data))
    return frame_of({n: _cells(v) if n in lengths else [v] * size for n, v in data.items()})


def _cells(column: Any) -> Any:
    if isinstance(column, np.ma.MaskedArray):
        return column.tolist()
    return column if isinstance(column, np.ndarray) else list(column)


def frame_of(data: Any) -> pd.DataFrame:
    try:
        frame = pd.DataFrame(data, copy=True)
    except OverflowError:  # an integer past the largest float
        return pd.DataFrame(data, dtype=object)
    except UnicodeEncodeError as error:
        raise StrepError(
            f"The text {error.object[:60]!a} holds half of a character. Remove that."
        ) from error
    # Or pandas would turn a parameter's None into a gap, and whole numbers beside it into floats.
    for name in frame.columns if frame.index.is_unique else ():
        # Many have no known name, so whatever has a gap and may be one is looked at.
        may_be = read_header(text_of_name(name)).kind != "measure" and frame[name].hasnans
        if may_be or (is_parameter(name) and frame[name].dtype.kind == "f"):
            cells = pd.DataFrame(data, frame.index, [name], object)[name]
            frame[name] = cells if {*map(type, cells)} & {type(None), int} else frame[name]
    return frame


def of_records(records: Sequence[Mapping[Any, Any]]) -> pd.DataFrame:
    limits.check_shape(len(records), 0)
    rows = [flat(record) for record in records]
    width = len({name for row in rows for name in row})
    limits.check_shape(len(rows), width)
    cells, filled = len(rows) * width, sum(map(len, rows))
    if cells <= max(_DENSE_CELLS, 20 * filled):
        return frame_of(rows)
    columns = defaultdict[Hashable, dict[int, Any]](dict)
    for at, row in enumerate(rows):
        for name, value in row.items():
            columns[name][at] = value
    return pd.DataFrame({name: _column(cells, len(rows)) for name, cells in columns.items()})


def _column(cells: dict[int, Any], size: int) -> Any:
    numeric = all(isinstance(c, Real) and not isinstance(c, bool) for c in cells.values())
    values = np.full(size, np.nan, dtype=float if numeric else object)
    values[list(cells)] = pd.Series(list(cells.values()), dtype=object).to_numpy()
    return pd.arrays.SparseArray(values) if len(cells) * 20 < size else values


def flat(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[Hashable, Any]:
    """Nested keys joined with dots."""
    found: dict[Hashable, Any] = {}
    for key, value in record.items():
        name = f"{prefix}{key}" if prefix else key
        if isinstance(value, Mapping) and depth < _DEEPEST:
            found |= flat(value, f"{name}.", depth + 1)
        else:
            found[name] = value
    return found
