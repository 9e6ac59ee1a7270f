"""Tables in which one column names the metric and another holds its value."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, first_rows, varies_in_group
from ...core.errors import counted
from ...core.keys import UNKNOWN, column_key
from ...core.notices import Notice
from ...core.schema import ROLES
from .. import limits
from ..headers.header import read_header, text_of_name
from ..headers.vocabulary import FIRM, key_of_name, listed
from ..infer.columns import Column, Columns

_DENSE_CELLS = 5_000_000
_PER_CELL = ("id", "date", "note", "rank", "spread", "undirected", "measure")
_UP = ("higher", "high", "max", "maximize", "maximise", "up", "↑", "higherisbetter")
_DOWN = ("lower", "low", "min", "minimize", "minimise", "down", "↓", "lowerisbetter")
_FLAGS_UP = ("higherisbetter", "greaterisbetter", "higherbetter", "maximize", "maximise")
_FLAGS_DOWN = ("lowerisbetter", "lowerbetter", "minimize", "minimise")


@dataclass(frozen=True)
class Wide:
    columns: Columns
    rows: Ints
    """For each long row, its wide row."""
    notice: Notice


def widen(columns: Columns, mentioned: Set[Hashable]) -> Wide | None:
    """A column per metric. Where there is one metric, it lends the value column its meaning."""
    values = [column for column in columns.values() if _is_bare_value(column)]
    values = sorted(values, key=lambda column: column.header.kind != "value")
    value = next((column for column in values if column.form == "number"), None)
    if value is None or columns.producer.negates:
        return None
    metric = _metric_column(columns, value)
    if metric is None:
        if arrow := _arrows(columns, np.zeros(len(columns.frame), dtype=np.intp))[0]:
            columns.reread(value.name, f"{text_of_name(value.name)} {arrow}")
        return None
    if not metric.varies:
        text = _headers(columns, metric)[0]
        # Beside a column called "score", an unknown metric is still a reason for doubt.
        for column in values:
            prefix = " ".join(key for key in column.header.keys if key in listed("held_out"))
            columns.reread(column.name, f"{prefix} {text}")
        return None
    names = {key_of_name(name).removeprefix("neg") for name in metric.key.names}
    elsewhere = names & {key_of_name(text_of_name(c.name)) for c in columns.of_kind("measure")}
    # A metric may itself be called "score", and then that name means the metric.
    if ({value.name, metric.name} & mentioned) - {*metric.key.names} or elsewhere:
        columns.reread(value.name, "value")
        return None
    return pivot(columns, metric, value)


def _is_bare_value(column: Column) -> bool:
    keys = {*column.header.keys}
    if column.header.kind == "value" or keys in ({"mean"}, {"avg"}):
        return True
    return "score" in keys and keys - {"score"} <= listed("qualifier") | listed("centre")


def _metric_column(columns: Columns, value: Column) -> Column | None:
    def share_known(column: Column) -> float:
        meanings = [read_header(str(cell)[:200]).meaning for cell in column.sample]
        firm = [m.measure is not None and not m.doubtful for m in meanings]
        return sum(firm) / len(firm)

    for column in columns.of_kind("metric"):
        if column.form == "text" and (value.header.kind == "value" or share_known(column) > 0):
            return column
    for column in columns.of_kind(
        "unknown", "id", "knob", "setting", "method", "incidental", "value"
    ):
        if column.form == "text" and column.varies and share_known(column) > 0.7:
            measures = {read_header(str(cell)[:200]).meaning.measure for cell in column.sample}
            if sum(m is not None and m.strength == FIRM for m in measures) > 1:
                return column
    return None


def _arrows(columns: Columns, codes: Ints) -> list[str]:
    """Each metric's direction as an arrow, where a column such as "higher_is_better" has it."""
    for column in columns.values():
        name = key_of_name(text_of_name(column.name))
        if name in ("direction", "better", "goal", *_FLAGS_UP, *_FLAGS_DOWN):
            yes, no = ("true", "yes", "1"), ("false", "no", "0")
            up, down = (no, yes) if name in _FLAGS_DOWN else (yes, no)
            if name not in _FLAGS_UP + _FLAGS_DOWN:
                up, down = _UP, _DOWN  # type: ignore[assignment]
            if not varies_in_group(column.key.codes, codes).any():
                cells = map(key_of_name, column.key.at(first_rows(codes)))
                return ["↑" if cell in up else "↓" if cell in down else "" for cell in cells]
    return [""] * (int(codes.max()) + 1)


def _unit_column(columns: Columns) -> Column | None:
    return next((c for c in columns.values() if c.header.keys == ("unit",)), None)


def _headers(columns: Columns, metric: Column) -> list[str]:
    """For each metric, a header that says all that the other columns know of it."""
    codes, unit = metric.key.codes, _unit_column(columns)
    units = [""] * len(metric.key.names)
    if unit is not None:
        first, mixed = first_rows(codes), varies_in_group(unit.key.codes, codes)
        units = [
            "" if mixed[row] or unit.key.name(row) == UNKNOWN else unit.key.name(row)
            for row in first
        ]
    parts = zip(metric.key.names, units, _arrows(columns, codes), strict=True)
    return [f"{name} ({unit}) {arrow}" for name, unit, arrow in parts]


def _identifies(column: Column, metric: Column) -> bool:
    """Whether a column says which run a value belongs to, rather than something of the value."""
    if column.header.kind in (*ROLES, "fold", "run", "setting", "progress"):
        return True
    if column.header.kind == "id" and column.form == "text":
        return True
    if column.header.kind in _PER_CELL or (column.form == "number" and not column.is_whole):
        return False
    return bool(varies_in_group(column.key.codes, metric.key.codes).any())


def pivot(columns: Columns, metric: Column, value: Column) -> Wide:
    frame, codes, names = columns.frame, metric.key.codes, metric.key.names.tolist()
    limits.check_shape(0, len(names))
    spread = next((c for c in columns.of_kind("spread") if c.form == "number"), None)
    others = [column for column in columns.values() if column not in (metric, value, spread)]
    identifying = [column for column in others if _identifies(column, metric)]
    run = combine(np.zeros(len(frame), dtype=np.intp), *(c.key.codes for c in identifying))
    if frame.index.dtype.kind == "O" and frame.index.nlevels == 1:
        run = combine(run, column_key(pd.Series(frame.index)).codes)
    cell = combine(run, codes)
    rows = combine(run, np.asarray(pd.Series(cell).groupby(cell).cumcount(), dtype=np.intp))
    first = first_rows(rows)
    kept = [c for c in others if c in identifying or not varies_in_group(c.key.codes, rows).any()]
    kept = [c for c in kept if c.header.keys != ("unit",)]
    arrays: dict[Hashable, Any] = {c.name: c.series.array.take(first) for c in kept}

    order = np.argsort(codes, kind="stable")
    members = np.split(order, np.cumsum(np.bincount(codes))[:-1])
    sparse = len(first) * len(names) > max(_DENSE_CELLS, 10 * len(frame))
    cells = _cells(columns, value, metric)
    spreads = None if spread is None else _plain(spread)
    headers = {}
    for name, text, own in zip(names, _headers(columns, metric), members, strict=True):
        while name in arrays:
            name += " (metric)"
        arrays[name], headers[name] = _column(cells[own], rows[own], len(first), sparse), text
        if spread is not None and spreads is not None:
            title = f"{name} {text_of_name(spread.name)}"
            arrays.setdefault(title, _column(spreads[own], rows[own], len(first), sparse))
    wide = pd.DataFrame(dict(enumerate(arrays.values())), copy=False)
    wide.columns = pd.Index(list(arrays), dtype=object, tupleize_cols=False)
    wide.index = frame.index[first]
    result = Columns(wide, columns.decimal)
    for name, text in headers.items():
        result.reread(name, text, is_metric=True)
    message = (
        f"The table is in long form: {metric.name!r} names {counted(len(names), 'metric')}, "
        f"whose values are in {value.name!r}."
    )
    return Wide(result, rows, Notice("long_form", message, (metric.name, value.name)))


def _plain(column: Column) -> "np.ndarray[Any, Any]":
    kind: Any = float if column.series.dtype.kind in "iuf" else object
    return column.series.to_numpy(dtype=kind, na_value=np.nan)


def _cells(columns: Columns, value: Column, metric: Column) -> "np.ndarray[Any, Any]":
    """The values; as text with their unit where that differs within a metric."""
    cells, unit = _plain(value), _unit_column(columns)
    if unit is None or not (mixed := varies_in_group(unit.key.codes, metric.key.codes)).any():
        return cells
    cells = cells.astype(object)
    for row in np.flatnonzero(mixed & ~pd.isna(cells)).tolist():
        cells[row] = f"{cells[row]} {unit.key.name(row)}".removesuffix(UNKNOWN)
    return cells


def _column(values: "np.ndarray[Any, Any]", rows: Ints, size: int, sparse: bool) -> Any:
    full = np.full(size, np.nan, dtype=values.dtype)
    full[rows] = values
    if sparse:
        return pd.arrays.SparseArray(full, fill_value=np.nan)
    return pd.Series(full).infer_objects().array if full.dtype == object else full
