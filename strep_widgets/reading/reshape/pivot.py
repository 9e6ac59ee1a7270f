"""A long table made wide: a row per run, and a column per metric."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, first_rows, varies_in_group
from ...core.errors import counted, listing
from ...core.keys import Key, named
from ...core.notices import Notice
from .. import limits
from ..data import folded
from ..headers.header import Header, text_of_name
from ..infer.columns import Column, Columns
from ..infer.groupings import count
from . import metric_headers
from .long_runs import Long, rows_of, runs_of

_DENSE_CELLS = 5_000_000
_SPELLING = re.compile(r"(?<!\d)[\s_-]|[\s_-](?!\d)|\.$")


@dataclass(frozen=True)
class Wide:
    columns: Columns
    rows: Ints
    """For each long row, its wide row."""
    notices: tuple[Notice, ...]


def pivot(long: Long) -> Wide:
    columns, frame = long.columns, long.columns.frame
    limits.check_shape(0, len(long.metric.key.names))
    spread = next((c for c in columns.of_kind("spread") if c.form == "number"), None)
    others = [c for c in columns.values() if c not in (long.metric, long.value, spread)]
    runs = runs_of(long, others)
    metrics = _metrics(long.metric.key, runs)
    rows, unpaired = rows_of(runs, metrics.codes, others)
    first, stated = first_rows(rows), long.options.mentioned(long.own)
    kept = [c for c in others if c.name in stated or _belongs_to_run(c, rows)]
    described = {column.name: column.series.array.take(first) for column in kept}
    arrays, headers = _metric_columns(long, metrics, rows, spread, described)
    wide = pd.DataFrame(dict(enumerate(arrays.values())), index=frame.index[first], copy=False)
    wide.columns = pd.Index(list(arrays), dtype=object, tupleize_cols=False)
    notices = _notices(long, metrics, unpaired and len(metrics.names) > 1)
    headers |= {column.name: column.header for column in kept}
    return Wide(Columns(wide, columns.decimal).reread(headers), rows, notices)


def _belongs_to_run(column: Column, rows: Ints) -> bool:
    return column.header.keys != ("unit",) and not varies_in_group(column.codes, rows).any()


def _metrics(written: Key, runs: Ints) -> Key:
    """Spellings such as "RMSE" and "rmse" are one metric, unless one run has both."""
    spellings = [_SPELLING.sub("", folded(name)) for name in written.names]
    if len({*spellings}) == len(spellings):
        return written
    usual: dict[str, str] = {}
    uses = np.bincount(written.codes)
    for at in sorted(range(len(uses)), key=lambda at: (-uses[at], written.names[at])):
        usual.setdefault(spellings[at], written.names[at])
    merged = named(written.codes, [usual[spelling] for spelling in spellings])
    apart = count(combine(runs, merged.codes)) < count(combine(runs, written.codes))
    return written if apart else merged


def _metric_columns(
    long: Long, metrics: Key, rows: Ints, spread: Column | None, described: dict[Hashable, Any]
) -> tuple[dict[Hashable, Any], dict[Hashable, Header]]:
    shown = [c for c in long.columns.values() if c.name not in long.options.left_out]
    shown = [column for column in shown if column is not long.metric]
    size, codes = count(rows), metrics.codes
    members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    sparse = size * len(metrics.names) > max(_DENSE_CELLS, 10 * len(rows))
    cells = metric_headers.with_mixed_units(long.value, metric_headers.unit_column(shown), codes)
    spreads = None if spread is None else metric_headers.plain_cells(spread)
    is_unit = long.metric.header.keys == ("unit",)
    arrays, headers = dict(described), dict[Hashable, Header]()
    additions = metric_headers.additions(shown, codes)
    for name, addition, own in zip(metrics.names.tolist(), additions, members, strict=True):
        header = metric_headers.of_metric(f"{name} {addition}")
        if is_unit and header.kind != "measure":
            header = metric_headers.of_metric(f"{long.value.text} ({name}) {addition}")
        while name in arrays:
            name += " (metric)"
        arrays[name], headers[name] = _column(cells[own], rows[own], size, sparse), header
        if spread is not None and spreads is not None:
            title = f"{name} {text_of_name(spread.name)}"
            arrays.setdefault(title, _column(spreads[own], rows[own], size, sparse))
    return arrays, headers


def _column(values: "np.ndarray[Any, Any]", rows: Ints, size: int, sparse: bool) -> Any:
    full = np.full(size, np.nan, dtype=values.dtype)
    full[rows] = values
    if sparse:
        return pd.arrays.SparseArray(full, fill_value=np.nan)
    return pd.Series(full).infer_objects().array if full.dtype == object else full


def _notices(long: Long, metrics: Key, unpaired: bool) -> tuple[Notice, ...]:
    metric, value = names = long.metric.name, long.value.name
    message = (
        f"The table is in long form: {metric!r} names {counted(len(metrics.names), 'metric')}, "
        f"whose values are in {value!r}."
    )
    notices = [Notice("long_form", message, names)]
    if respelt := long.metric.key.names.difference(metrics.names).tolist():
        message = f"{listing(respelt)} in {metric!r} is read as the metric that is spelt nearly so."
        notices.append(Notice("metric_spelling", message, (metric,)))
    if unpaired:
        message = (
            f"A metric in {metric!r} has several values for one method, and no column says which "
            f"run each belongs to, so those in {value!r} are paired in the order of the rows. "
            "Add a column such as 'run' or 'seed'."
        )
        notices.append(Notice("unpaired", message, names, warns=True))
    return tuple(notices)
