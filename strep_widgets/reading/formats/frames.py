"""Whatever is a frame already: other libraries' frames, plain Python data, Parquet and pickles."""

import io
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError, shorten
from ...core.schema import Schema
from .. import limits
from ..raw_table import RawTable
from .file import File
from .levels import names_measure
from .nested import of_nested
from .records import of_records

_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3


@singledispatch
def as_frame(data: Any) -> pd.DataFrame:
    """A frame that no caller holds."""
    import narwhals as nw

    frame: Any = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.head(limits.ROWS + 1).collect()
    if not isinstance(frame, nw.DataFrame):
        raise _no_table(data)
    limits.check_shape(*frame.shape)
    # Column by column, since Polars' own conversion needs pyarrow.
    return pd.DataFrame(dict(pair for s in frame.iter_columns() for pair in _columns(s.name, s)))


@as_frame.register(pd.DataFrame)
def snapshot(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame that later edits to the caller's do not reach."""
    limits.check_shape(*frame.shape)
    return frame.copy(deep=not _COPY_ON_WRITE)


@as_frame.register(pd.Series)
def _of_series(series: "pd.Series[Any]") -> pd.DataFrame:
    return snapshot(series.to_frame("value" if series.name is None else series.name))


@as_frame.register(np.ndarray)
def _of_array(array: Any) -> pd.DataFrame:
    if not array.dtype.names or array.ndim != 1:
        raise _no_table(array)
    return pd.DataFrame(array, copy=True)


@as_frame.register(list)
@as_frame.register(tuple)
@as_frame.register(Mapping)
def _of_records(data: Any) -> pd.DataFrame:
    if not isinstance(data, Mapping) and not are_records(data):
        raise _no_table(data)
    return of_nested(data)


def are_records(data: Any) -> bool:
    return isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data)


def _no_table(data: Any) -> StrepError:
    return StrepError(
        f"Cannot read a table from {type(data).__name__} {shorten(repr(data), 40)}. Pass a "
        "DataFrame (pandas, Polars or Arrow), a path, a dict of columns or a list of dicts."
    )


def _columns(name: str, series: Any) -> Iterator[tuple[str, Any]]:
    """A struct is a column per field, named as a nested record's keys are."""
    import narwhals as nw

    if series.dtype == nw.Struct:
        for field in series.dtype.fields:
            yield from _columns(f"{name}.{field.name}", series.struct.field(field.name))
    elif series.dtype in (nw.Int128, nw.UInt128):
        yield name, pd.Series(series.to_list(), dtype=object).infer_objects()
    elif series.dtype == nw.Duration or (series.dtype.is_numeric() and series.dtype != nw.Decimal):
        yield name, series.to_numpy()
    else:
        yield name, pd.Series(series.to_list())


def read_parquet(file: File) -> RawTable:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise StrepError("Parquet needs pyarrow. Run: pip install pyarrow") from error
    try:
        parquet = pyarrow.parquet.ParquetFile(io.BytesIO(file.data))
        limits.check_shape(parquet.metadata.num_rows, parquet.metadata.num_columns)
        table = parquet.read(use_pandas_metadata=True)
        while any(map(pyarrow.types.is_struct, table.schema.types)):
            table = table.flatten()
        return RawTable(frame=table.to_pandas())
    except (pyarrow.ArrowException, OSError) as error:
        raise StrepError(f"The Parquet file is damaged ({error}). Write it again.") from error


def read_pickle(file: File) -> RawTable:
    data = file.data
    if not file.choices.allow_pickle:
        raise StrepError(
            "It is a pickle, and opening a pickle can run any code. If you trust its source, "
            "use read_results(path, allow_pickle=True)."
        )
    try:
        content = pd.read_pickle(io.BytesIO(data))
    except Exception as error:  # unpickling runs other people's code, which may raise anything
        raise StrepError(f"The pickle does not load ({error!r}). Save the table as CSV.") from error
    return RawTable(frame=as_frame(content))


def with_records_spread(table: RawTable) -> RawTable:
    """Measurements that stand only in dicts, as in the `summary` of Weights & Biases' API."""
    frame = table.frame
    if not len(frame) or names_measure(frame.columns):
        return table
    mixed = (name for name, dtype in frame.dtypes.items() if dtype == np.dtype(object))
    nested = [n for n in mixed if any(isinstance(cell, Mapping) for cell in frame[n].iloc[:20])]
    cells = frame[nested].to_dict("records") if nested else []
    found = of_records([{k: v for k, v in row.items() if isinstance(v, Mapping)} for row in cells])
    if not names_measure(found.columns):
        return table
    rest = frame.drop(columns=nested)
    return replace(table, frame=pd.concat([rest, found.set_axis(frame.index)], axis=1))


def with_logged_models(table: RawTable) -> RawTable:
    """`mlflow.search_logged_models()` has all of a model's metrics in one cell."""
    frame, nested = table.frame, ["metrics", "params", "tags"]
    if not {"model_id", "name", "source_run_id", *nested} <= {*frame.columns}:
        return table
    logged = [cell if isinstance(cell, list) else [] for cell in frame["metrics"]]
    several = len({getattr(metric, "dataset_name", None) for cell in logged for metric in cell}) > 1
    records = [
        {"metrics": _latest(metrics, several), "params": params or {}}
        for metrics, params in zip(logged, frame["params"], strict=True)
    ]
    found = of_records(records).set_axis(frame.index)
    if not any(logged) or not found.columns.intersection(frame.columns).empty:
        return table
    kept = frame[[name for name in ("name", "model_id", "status") if name in frame]].astype(str)
    schema = Schema(method=("name",), repeat=("model_id",))
    return replace(table, frame=pd.concat([kept, found], axis=1), schema=schema)


def _latest(metrics: list[Any], by_dataset: bool) -> dict[Hashable, float]:
    return {
        f"{m.key} ({m.dataset_name})" if by_dataset and m.dataset_name else m.key: m.value
        for m in sorted(metrics, key=lambda metric: (metric.step, metric.timestamp))
    }
