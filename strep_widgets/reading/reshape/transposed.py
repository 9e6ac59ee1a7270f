"""Tables whose methods stand in the columns."""

from collections.abc import Hashable, Set
from typing import Any

import numpy as np
import pandas as pd

from .. import limits
from ..headers.header import read_header, text_of_name
from ..headers.unique_names import distinct_names
from ..headers.vocabulary import GENERIC, Measure
from ..infer.columns import Column, Columns
from ..infer.roles import names_methods
from . import long_form

_SIDES = ("metric", "dataset", "task")
"""What the first column of a table with the methods as columns may be called."""


def _names_methods(title: Hashable) -> bool:
    header = read_header(text_of_name(title))
    return header.kind == "method" and header.exact and header.keys != ("name",)


def level_of_methods(header: pd.Index) -> int | None:
    """The level that is called "model" or the like, in a header of several levels."""
    if header.nlevels == 1 or not header.is_unique:
        return None
    return next((at for at, title in enumerate(header.names) if _names_methods(title)), None)


def stacked(frame: pd.DataFrame, level: int) -> pd.DataFrame:
    """The frame with one level of its header moved to the row labels; all, if rows are metrics."""
    if frame.index.nlevels == 1 and _mostly_measures(frame.index[:50].tolist()):
        return frame.T.infer_objects()
    methods = frame.columns.get_level_values(level)
    names = methods.dropna().unique()
    parts = {name: frame.loc[:, methods == name].droplevel(level, axis=1) for name in names}
    # Columns such as ("dataset", "") belong to every method.
    shared = parts.pop("", frame.iloc[:, :0])
    whole = {name: pd.concat([shared, part], axis=1) for name, part in parts.items()}
    return pd.concat(whole, names=[methods.name]) if whole else frame


def turned(columns: Columns, mentioned: Set[Hashable]) -> pd.DataFrame | None:
    """The table with its methods as rows, if they are its columns."""
    frame = columns.frame
    declared = _names_methods(frame.columns.name)
    measures = sum(_measure(column.text) is not None for column in columns.values())
    if len(frame) > limits.COLUMNS or 4 * measures > len(columns):
        return None
    methods = [c for c in columns.values() if c.form == "number" and c.header.kind != "id"]
    texts = [column for column in columns.values() if column.form == "text"]
    if len(methods) < (1 if declared else 2) or any(map(_holds_values, methods)):
        return None
    if names_methods(frame.index) and frame.index.name is None:
        side, labels = None, frame.index.astype(str)
        named = _mostly_measures(labels.unique()[:50].tolist())
    elif texts:
        side = next((c for c in texts if _mostly_measures(c.sample)), texts[0])
        labels, named = side.key.at(slice(None)), _mostly_measures(side.sample)
    else:
        return None
    others = [column for column in texts if column is not side]
    by_header = side is not None and side.header.kind in _SIDES and side.header.exact
    by_header = by_header and not others and labels.is_unique and len(labels) > 1
    by_header = by_header and not any(column.header.kind == "measure" for column in methods)
    if not (named or by_header or declared) or any(c.header.kind == "method" for c in others):
        return None
    if any(column.name in mentioned for column in [*methods, side] if column):
        return None
    return _turn(methods, labels, others, columns.decimal)


def _holds_values(column: Column) -> bool:
    return column.header.kind in ("value", "spread") or column.header.keys == ("score",)


def _measure(text: object) -> Measure | None:
    header = read_header(str(text)[:200])
    measure = header.meaning.measure
    known = header.kind == "measure" and measure is not None and measure.strength > GENERIC
    return measure if known and len(header.keys) <= 6 else None


def _mostly_measures(labels: list[Any]) -> bool:
    measures = [measure for label in labels if (measure := _measure(label))]
    # Methods may be named after a measurement, as "focal loss" is, but then all after the same.
    varied = len({*measures}) > 1 or all(measure.section == "benchmark" for measure in measures)
    return len(measures) >= 0.6 * len(labels) and varied


def _turn(
    methods: list[Column], labels: pd.Index, others: list[Column], decimal: str | None
) -> pd.DataFrame:
    count = len(methods)
    parts: dict[Hashable, object] = {
        "method": np.repeat([text_of_name(column.name) for column in methods], len(labels)),
        **{c.name: np.tile(c.series.to_numpy(dtype=object), count) for c in others},
    }
    metric, value = distinct_names([*parts, "metric", "value"])[-2:]
    parts[metric] = np.tile(labels.to_numpy(dtype=object), count)
    parts[value] = np.concatenate([column.series.to_numpy(dtype=object) for column in methods])
    long = Columns(
        pd.DataFrame(dict(enumerate(parts.values()))).set_axis(list(parts), axis=1), decimal
    )
    wide = long_form.pivot(long, long[metric], long[value])
    return wide.columns.frame.reset_index(drop=True)
