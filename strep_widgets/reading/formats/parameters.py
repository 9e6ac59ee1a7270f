"""A sweep's parameters with their own types. None is a choice like any other, and no gap."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..headers import read_header, text_of_name
from ..raw_table import RawTable

_CHOICES = 12
"""More numbers than this stay a numeric axis, on which None has no place."""
_FLAGS = {"True": True, "False": False}


def is_parameter(name: Hashable) -> bool:
    header = read_header(text_of_name(name))
    is_bound = str(name).startswith("max_") and header.kind != "measure"
    return is_bound or bool(header.setting) or header.kind in ("setting", "knob")


def with_parameters(table: RawTable, prefix: str, rows: Sequence[Mapping[str, Any]]) -> RawTable:
    """From each row's own parameters. A cell is empty only where a row has no such parameter."""
    columns: dict[Hashable, pd.Series] = {
        column: pd.Series([row.get(name, np.nan) for row in rows], table.frame.index, object)
        for name in dict.fromkeys(name for row in rows for name in row)
        if (column := f"{prefix}{name}") in table.frame
    }
    return _holding(table, columns, columns)


def with_types(table: RawTable, has_none: bool) -> RawTable:
    """From the cells alone. Only if the source `has_none`, as JSON has, is None no blank cell."""
    frame = table.frame
    if table.source is not None or "run_id" in frame:  # MLflow writes None for an absent one
        return table
    names = [n for n in frame if is_parameter(n) and not isinstance(frame[n].dtype, pd.SparseDtype)]
    is_optuna = {"number", "state"} <= {*frame.columns}
    has_methods = any(read_header(text_of_name(name)).kind == "method" for name in frame)
    own, shown = dict[Hashable, pd.Series](), dict[Hashable, pd.Series]()
    for name in names:
        column, is_prefixed = frame[name], bool(read_header(text_of_name(name)).setting)
        if has_none and column.dtype == object and {*map(type, column)} & {type(None), int}:
            own[name] = shown[name] = column
        elif is_optuna and is_prefixed:
            own[name] = shown[name] = _restored(column, _was_suggested(frame, name, names))
        elif (is_prefixed or not has_methods or str(name).startswith("max_")) and column.hasnans:
            # On the page it stays a gap, since it may also be what nobody wrote down.
            own[name] = _restored(column, column.isna())
    return _holding(table, own, {n: _as_axis(c) for n, c in shown.items()}) if own else table


def _as_axis(column: pd.Series) -> pd.Series:
    is_numeric = "float" in (kind := pd.api.types.infer_dtype(column)) or kind == "integer"
    return column.astype(float) if is_numeric and column.nunique() > _CHOICES else column


def _restored(column: pd.Series, chosen: pd.Series) -> pd.Series:
    """Undo what pandas or a CSV file did. A gap in one of the `chosen` rows was None."""
    filled, cells = column.dropna(), column.astype(object)
    # Without a larger one beside it, 1.0 is a share, as in max_features=1.0.
    if column.dtype.kind == "f" and column.hasnans and filled.max() > 1 and not any(filled % 1):
        cells = pd.Series([c if pd.isna(c) else int(c) for c in cells], column.index, object)
    elif {*map(str, filled)} <= {*_FLAGS}:
        cells = cells.astype(str).map(_FLAGS).astype(object)
    values = cells.to_numpy(copy=True)
    values[(column.isna() & chosen).to_numpy()] = None
    return pd.Series(values, column.index, object)


def _was_suggested(trials: pd.DataFrame, name: Hashable, names: list[Hashable]) -> pd.Series:
    """`trials_dataframe()` has NaN both for None and where a parameter was not suggested.
    Gaps that follow the value of another parameter are taken for the second."""
    if (stated := str(name).replace("params", "distributions", 1)) in trials and stated != name:
        return trials[stated].notna()
    complete = trials["state"] == "COMPLETE"
    gaps = trials[name][complete].isna()
    for other in names if gaps.nunique() > 1 else ():
        by_value = gaps.groupby(pd.factorize(trials[other][complete].astype(str))[0])
        if other != name and by_value.size().mean() >= 2 and by_value.nunique().max() == 1:
            return trials[name].notna()
    return complete


def _holding(
    table: RawTable, own: Mapping[Hashable, pd.Series], shown: Mapping[Hashable, pd.Series]
) -> RawTable:
    frame, source = table.frame.copy(deep=False), table.frame.copy(deep=False)
    for name, column in shown.items():
        frame[name] = _typed(pd.Series([*map(_plain, column)], frame.index, object))
    for name, column in own.items():
        # Whole numbers among others, or beside gaps, would turn into floats.
        source[name] = column.infer_objects() if len({*map(type, column)}) == 1 else column
    return replace(table, frame=frame, source=source)


def _typed(column: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in ("integer", "boolean") and column.hasnans:
        return column.convert_dtypes()
    return pd.to_numeric(column).astype(float) if "float" in kind else column.infer_objects()


def _plain(value: Any) -> Any:
    """A number, or the text by which a value such as None or an estimator is known."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | int | float) or value is pd.NA:
        return value
    return getattr(value, "__name__", None) or " ".join(repr(value).split())
