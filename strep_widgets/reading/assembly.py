"""The `Table` that the core takes, once every column is resolved."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.keys import text_of
from ..core.notices import Notice
from ..core.table import Table
from . import failures, row_names
from .cells.numbers import cell_of
from .cells.text import MISSING
from .evidence import NOT_GIVEN
from .profile import Column
from .resolve import Resolution
from .resolve.rows import CONTAINERS
from .shapes import Draft

_NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,14})(\.\d*)?([eE][-+]?\d+)?|[-+]?\.\d+")
_TRUTH = {"true": True, "false": False}


def table_of(draft: Draft, resolved: Resolution, notices: Iterable[Notice]) -> Table:
    made, unscored, frame = resolved.made, resolved.unscored, draft.profile.frame
    in_order = draft.profile.columns.values()
    describing = {*unscored.attributes, *row_names.parts(made.having("method"))}
    failed = {column.name: column.parsed.failed for column in resolved.scored}
    return Table(
        source=draft.source,
        frame=row_names.with_short_dates(frame, unscored.variants),
        source_rows=draft.source_rows,
        schema=resolved.schema,
        keys=resolved.keys,
        cells={column.name: one.cells for column, one in resolved.scored.items()},
        unfinished=failures.unfinished(resolved),
        crashed=failures.crashed(resolved),
        failed_cells={name: rows for name, rows in failed.items() if rows is not None},
        repeat_columns=resolved.schema.repeat,
        variant_columns=tuple(column.name for column in unscored.variants),
        attributes=_attribute_frame([c for c in in_order if c in describing], frame.index),
        left_out=tuple(c.name for c in in_order if made.roles[c].value == "left_out"),
        not_given=tuple(c.name for c in in_order if made.roles[c].reason == NOT_GIVEN),
        links=resolved.links or row_names.link_column([*unscored.kinds]),
        about=draft.raw.about,
        notices=tuple(notices),
    )


def _attribute_frame(columns: Sequence[Column], index: pd.Index) -> pd.DataFrame:
    if not columns:
        return pd.DataFrame(index=index)
    typed = {at: _typed(column).array for at, column in enumerate(columns)}
    names = pd.Index([column.name for column in columns], dtype=object, tupleize_cols=False)
    return pd.DataFrame(typed, index=index, copy=False).set_axis(names, axis=1)


def _typed(column: Column) -> "pd.Series[Any]":
    """Trackers store numbers and truth values as text; lists and the like become text."""
    series = column.series
    if not column.holds_objects or isinstance(series.dtype, pd.SparseDtype | pd.CategoricalDtype):
        return series
    if any(isinstance(cell, CONTAINERS) for cell in column.sample):
        return series.map(str, na_action="ignore")
    if column.header.kind == "setting" and "None" in map(str, column.sample):
        return _with_none_as_a_choice(series)
    if {"version", "ver"} & {*column.header.keys} or _values(column.sample) is None:
        return series.infer_objects() if series.dtype == object else series
    codes, distinct = pd.factorize(series.astype(str).where(series.notna()))
    if (values := _values(distinct.tolist())) is None:
        return series
    typed = pd.Series(pd.array([*values, None]).take(codes))  # truth values, whole or not
    if typed.dtype == "boolean":
        return typed if typed.hasnans else typed.astype(bool)
    return typed.astype(np.int64 if typed.dtype == "Int64" and not typed.hasnans else float)


def _with_none_as_a_choice(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """As in max_depth=None, which comes after the numbers."""
    texts = series.map(text_of, na_action="ignore")
    levels = {*texts.dropna()} - {"None"}
    if not levels or not all(map(_NUMBER.fullmatch, levels)):
        return texts
    return texts.astype(pd.CategoricalDtype([*sorted(levels, key=float), "None"], ordered=True))


def _values(cells: Sequence[object]) -> list[bool | float | None] | None:
    """The cells as all numbers or all truth values, with None for gaps; or None if they are not."""
    values: list[bool | float | None] = []
    for text in (str(cell).strip() for cell in cells):
        if number := _NUMBER.fullmatch(text):
            values.append(int(text) if number[1] and not (number[2] or number[3]) else float(text))
        elif text.lower() in _TRUTH or cell_of(text) == MISSING:
            values.append(_TRUTH.get(text.lower()))
        else:
            return None
    return values if len({isinstance(v, bool) for v in values if v is not None}) == 1 else None
