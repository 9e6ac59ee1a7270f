"""Other libraries' frames, and plain Python data, as pandas."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError, shorten
from .. import limits
from ..headers.header import read_header, text_of_name

_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_DEEPEST = 8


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
        return _of_mapping(data)
    if isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data):
        return _of_records(data)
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


def _flat(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[Hashable, Any]:
    """Nested keys joined with dots."""
    flat: dict[Hashable, Any] = {}
    for key, value in record.items():
        name = f"{prefix}{key}" if prefix else key
        if isinstance(value, Mapping) and depth < _DEEPEST:
            flat |= _flat(value, f"{name}.", depth + 1)
        else:
            flat[name] = value
    return flat


def _of_records(records: Sequence[Mapping[Any, Any]]) -> pd.DataFrame:
    limits.check_shape(len(records), 0)
    rows = [_flat(record) for record in records]
    limits.check_shape(len(rows), len({name for row in rows for name in row}))
    return _frame(rows)


def _frame(data: Any) -> pd.DataFrame:
    try:
        return pd.DataFrame(data, copy=True)
    except OverflowError:  # an integer past the largest float
        return pd.DataFrame(data, dtype=object)


def _is_column(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1


def _of_mapping(data: Mapping[Any, Any]) -> pd.DataFrame:
    values = list(data.values())
    if values and all(isinstance(value, Mapping) for value in values):
        return _of_nested(data)
    lengths = {name: len(value) for name, value in data.items() if _is_column(value)}
    if len(set(lengths.values())) > 1:
        shown = ", ".join(f"{name!r} has {length}" for name, length in list(lengths.items())[:8])
        raise StrepError(f"The columns differ in length: {shown}. Fill the gaps with None.")
    if not lengths:
        by_method = (
            len(data) > 1 and not _known(data) and not any(isinstance(v, str) for v in values)
        )
        if by_method:
            return _frame({"method": list(data), "value": values})
        return _of_records([data] if data else [])
    size = max(lengths.values())
    limits.check_shape(size, len(data))
    columns = {}
    for name, value in data.items():
        if isinstance(value, np.ma.MaskedArray):
            value = value.tolist()
        elif isinstance(value, pd.Series) and all(isinstance(v, pd.Series) for v in values):
            return _frame(dict(data))
        columns[name] = (
            list(value) if _is_column(value) and not isinstance(value, np.ndarray) else value
        )
        if name not in lengths:
            columns[name] = [value] * size
    return _frame(columns)


def _known(names: Any) -> float:
    """The share of some keys that read as headers."""
    some = [text_of_name(name) for name in list(names)[:50]]
    kinds = [read_header(text) for text in some]
    return sum(h.kind == "measure" or (h.exact and h.kind != "id") for h in kinds) / max(
        len(some), 1
    )


def _of_nested(data: Mapping[Any, Mapping[Any, Any]]) -> pd.DataFrame:
    """Results by method, by dataset and method, or by column and row label."""
    inner = next(iter(data.values()))
    numbered = bool(inner) and all(str(key).isdecimal() for key in inner)
    holds_records = all(isinstance(value, Mapping) for value in inner.values())
    if not holds_records and (numbered or _known(data) > _known(inner)):
        frame = _frame({name: dict(column) for name, column in data.items()})
        return frame.reset_index(drop=True) if numbered else frame
    if inner and all(_is_column(value) for record in data.values() for value in record.values()):
        parts = {name: _of_mapping(record) for name, record in data.items()}
        frame = pd.concat(parts.values(), ignore_index=True)
        added = {
            "method": [name for name, part in parts.items() for _ in range(len(part))],
            "fold": [number for part in parts.values() for number in range(len(part))],
        }
        return pd.concat(
            [_frame({k: v for k, v in added.items() if k not in frame}), frame], axis=1
        )
    deep = all(isinstance(value, Mapping) for record in data.values() for value in record.values())
    parts_of_names = {"metrics", "params", "config", "train", "test", "val", "valid", "eval"}
    if inner and deep and not _known(inner) and not parts_of_names & {*inner}:
        pairs = [(outer, name) for outer, record in data.items() for name in record]
        frame = _of_records([data[outer][name] for outer, name in pairs])
        return frame.set_axis(pd.MultiIndex.from_tuples(pairs))
    frame = _of_records(list(data.values()))
    if all(str(key).isdecimal() for key in data):
        return frame
    return frame.set_axis(pd.Index(list(data), tupleize_cols=True))
