"""Other libraries' frames, and plain Python data, as pandas."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError, shorten
from .. import limits
from .nested import of_mapping
from .records import of_records

_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3


def snapshot(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame that later edits to the caller's do not reach."""
    limits.check_shape(*frame.shape)
    return frame.copy(deep=not _COPY_ON_WRITE)


def as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return snapshot(data)
    if isinstance(data, pd.Series):
        return snapshot(data.to_frame("value" if data.name is None else data.name))
    if isinstance(data, np.ndarray) and data.dtype.names and data.ndim == 1:
        return pd.DataFrame(data, copy=True)
    if isinstance(data, Mapping):
        return of_mapping(data)
    if isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data):
        return of_records(data)
    return _through_narwhals(data)


def _through_narwhals(data: Any) -> pd.DataFrame:
    import narwhals as nw

    frame: Any = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.head(limits.ROWS + 1).collect()
    if not isinstance(frame, nw.DataFrame):
        raise StrepError(
            f"Cannot read a table from {type(data).__name__} {shorten(repr(data), 40)}. Pass a "
            "DataFrame (pandas, Polars or Arrow), a path, a dict of columns or a list of dicts."
        )
    limits.check_shape(*frame.shape)
    # Column by column, since Polars' own conversion needs pyarrow.
    return pd.DataFrame({series.name: _of_series(series) for series in frame.iter_columns()})


def _of_series(series: Any) -> Any:
    import narwhals as nw

    if series.dtype.is_numeric() and series.dtype != nw.Decimal:
        return series.to_numpy()
    return pd.Series(series.to_list())
