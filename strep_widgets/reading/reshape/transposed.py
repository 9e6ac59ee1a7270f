"""Tables whose methods stand in the columns."""

import re
from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core.notices import Notice
from .. import limits
from ..headers.header import read_header, text_of_name
from ..headers.unique_names import distinct_names
from ..headers.vocabulary import GENERIC, Measure
from ..infer.candidates import holds_names
from ..infer.columns import Column, Columns
from ..infer.groupings import recurs
from .long_runs import Long
from .pivot import pivot
from .shape import Shape

_TURNED = Notice("turned", "The methods stand in the columns, so the table is turned round.")
_RIVALS = re.compile(r"(?i)^(baseline|ours|proposed)( ?\(.*\))?$|\(ours\)")
_SIDES = ("metric", "dataset", "task")
"""What the first column of a table with the methods as columns may be called."""


@dataclass(frozen=True)
class _Side:
    """What names the rows: a column, or else the index."""

    column: Column | None
    labels: pd.Index
    names_measures: bool


def _names_methods(title: Hashable) -> bool:
    header = read_header(text_of_name(title))
    return header.kind == "method" and header.exact and header.keys != ("name",)


def with_methods_stacked(
    frame: pd.DataFrame, mentioned: Set[Hashable]
) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    """For a header of several levels, one of which is called "model" or the like."""
    header = frame.columns
    if header.nlevels == 1 or not header.is_unique or {*header} & mentioned:
        return frame, ()
    level = next((at for at, title in enumerate(header.names) if _names_methods(title)), None)
    return (frame, ()) if level is None else (_stacked(frame, level), (_TURNED,))


def _stacked(frame: pd.DataFrame, level: int) -> pd.DataFrame:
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


def turned(shape: Shape, mentioned: Set[Hashable]) -> Shape | None:
    """The table with its methods as rows, if they are its columns."""
    columns, frame = shape.columns, shape.columns.frame
    declared = _names_methods(frame.columns.name)
    methods = _possible_methods(columns)
    if len(methods) < (1 if declared else 2) or (side := _side(columns)) is None:
        return None
    others = [c for c in columns.values() if _describes_rows(c) and c is not side.column]
    if any(column.header.kind == "method" for column in others):
        return None
    if not (side.names_measures or declared or (not others and _is_titled(side, methods))):
        return None
    if any(column.name in mentioned for column in [*methods, side.column] if column):
        return None
    source = _turn(methods, side.labels, others, columns.decimal)
    return Shape(source, Columns(source, columns.decimal), notices=(*shape.notices, _TURNED))


def _possible_methods(columns: Columns) -> list[Column]:
    """The columns of numbers, unless their headers show them to be something else."""
    measures = sum(_measure(column.text) is not None for column in columns.values())
    if len(columns.frame) > limits.COLUMNS or 4 * measures > len(columns) or columns.producer.name:
        return []
    numbers = [c for c in columns.values() if c.form == "number" and c.header.kind != "id"]
    return (
        [] if any(map(_holds_values, numbers)) else [c for c in numbers if not _describes_rows(c)]
    )


def _describes_rows(column: Column) -> bool:
    """Text does, and so do whole numbers under a name such as "horizon" or "seed"."""
    named = column.header.kind in ("task", "dataset", "fold", "progress", "setting")
    return column.form == "text" or (named and column.is_whole and recurs(column))


def _side(columns: Columns) -> _Side | None:
    index = columns.frame.index
    if holds_names(index) and index.name is None:
        labels = index.astype(str)
        return _Side(None, labels, _mostly_measures(labels.unique()[:50].tolist()))
    texts = [column for column in columns.values() if column.form == "text"]
    if not texts:
        return None
    side = next((column for column in texts if _mostly_measures(column.sample)), texts[0])
    return _Side(side, side.key.at(slice(None)), _mostly_measures(side.sample))


def _is_titled(side: _Side, methods: list[Column]) -> bool:
    """Whether the header of the first column says that its rows are no methods."""
    if side.column is None or any(_is_measured(column) for column in methods):
        return False
    header = side.column.header
    # Headers such as "Baseline" and "Ours" say the same.
    rivals = header.kind != "method" and any(_RIVALS.search(column.text) for column in methods)
    titled = rivals or (header.kind in _SIDES and header.exact)
    return titled and side.labels.is_unique and len(side.labels) > 1


def _is_measured(column: Column) -> bool:
    """A long header may have a unit only as part of a method's settings."""
    return column.header.kind == "measure" and "=" not in column.text


def _holds_values(column: Column) -> bool:
    return column.header.kind in ("value", "spread") or column.header.keys == ("score",)


def _measure(text: object) -> Measure | None:
    header = read_header(str(text)[:200])
    measure = header.meaning.measure
    known = header.kind == "measure" and measure is not None and measure.strength > GENERIC
    return measure if known and (len(header.keys) <= 6 or "@" in header.keys[:3]) else None


def _mostly_measures(labels: list[Any]) -> bool:
    measures = [measure for label in labels if (measure := _measure(label))]
    # Methods may be named after a measurement, as "focal loss" is, but then all after the same.
    varied = len({*measures}) > 1 or all(measure.section == "benchmark" for measure in measures)
    at_points = all("@" in str(label) for label in labels)  # as "FRR@FAR=1e-3" is
    return len(measures) >= 0.6 * len(labels) and (varied or at_points)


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
    wide = pivot(Long(long, long[metric], long[value]))
    return wide.columns.frame.reset_index(drop=True)
