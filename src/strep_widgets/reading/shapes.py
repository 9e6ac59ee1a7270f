"""Any frame, brought to one row per run and one distinctly named column per field."""

from collections.abc import Hashable, Set
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.errors import StrepError, listing
from ..core.notices import Notice
from . import limits, long_form
from .columns import Column, Columns
from .headers import read_header, text_of_name
from .roles import names_methods
from .vocabulary import GENERIC

_SIDES = ("metric", "dataset", "task")
"""What the first column of a table with the methods as columns may be called."""


@dataclass(frozen=True)
class Shape:
    source: pd.DataFrame
    columns: Columns
    source_rows: Ints | None = None
    notices: tuple[Notice, ...] = ()


def tidy(source: pd.DataFrame, decimal: str | None, mentioned: Set[Hashable]) -> Shape:
    """Columns that the caller has `mentioned` stay as they are."""
    limits.check_shape(*source.shape)
    if source.empty:
        raise StrepError(
            f"The table is empty: it has no {'columns' if len(source) else 'rows'}. "
            "Pass one with a row per method and a column per measurement."
        )
    frame, notices = _with_distinct_names(source)
    shape = Shape(source, Columns(_with_index_columns(frame), decimal), notices=notices)
    if (turned := _turned(shape.columns, mentioned)) is not None:
        message = "The methods stand in the columns, so the table is turned round."
        notices = (*notices, Notice("turned", message))
        shape = Shape(turned, Columns(turned, decimal), notices=notices)
    elif (wide := long_form.widen(shape.columns, mentioned)) is not None:
        shape = Shape(source, wide.columns, wide.rows, (*notices, wide.notice))
    columns = shape.columns
    if columns.producer.rows_are_folds and not columns.of_kind("fold", "run"):
        # Numbered through, since only differing matters.
        folds = columns.frame.assign(fold=np.arange(len(columns.frame)))
        shape = replace(shape, columns=Columns(folds, decimal))
    return shape


def _is_blank(name: object) -> bool:
    return (
        name is None
        or name is pd.NA
        or name is pd.NaT
        or (isinstance(name, float) and name != name)
    )


def distinct_names(names: list[Hashable]) -> list[Hashable]:
    """The names, with blank ones named by position and repeated ones numbered."""
    distinct: dict[Hashable, None] = {}
    originals, copies = set(names), dict.fromkeys(names, 1)
    for at, name in enumerate(names):
        new = f"Unnamed: {at}" if _is_blank(name) else name
        while new in distinct or (new is not name and new in originals):
            copies[name] += 1
            new = f"{text_of_name(name)} ({copies[name]})"
        distinct[new] = None
    return list(distinct)


def _with_distinct_names(frame: pd.DataFrame) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    old = frame.columns.tolist()
    if frame.columns.nlevels > 1:
        old = [tuple("" if _is_blank(part) else part for part in name) for name in old]
    try:
        new = distinct_names(old)
    except TypeError as error:
        raise StrepError("A column's name is a list or a mapping. Name it with text.") from error
    renamed = tuple(n for n, o in zip(new, old, strict=True) if n is not o and not _is_blank(o))
    if frame.columns.dtype.kind in "OU" and type(frame.columns) is pd.Index and new == [
        None if _is_blank(name) else name for name in old
    ]:  # fmt: skip
        return frame, ()
    frame = frame.copy(deep=False)
    frame.columns = pd.Index(new, dtype=object, tupleize_cols=False)
    message = f"Some columns share a name, so the later ones are called {listing(renamed)}."
    return frame, (Notice("duplicate_headers", message, renamed),) if renamed else ()


def _with_index_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Named row labels become columns too, so that they can have a role."""
    index = frame.index
    if index.nlevels == 1 and index.name is None:
        return frame
    frame = frame.copy(deep=False)
    for level, name in reversed(list(enumerate(index.names))):
        values = index.get_level_values(level)
        if name is None and values.dtype.kind in "iu":
            continue
        name = f"level_{level}" if name is None else name
        if name not in frame.columns.tolist():
            frame.insert(0, name, values.array)
    return frame


def _is_measure(text: object) -> bool:
    header = read_header(str(text)[:200])
    measure = header.meaning.measure
    return header.kind == "measure" and measure is not None and measure.strength > GENERIC


def _turned(columns: Columns, mentioned: Set[Hashable]) -> pd.DataFrame | None:
    """The table with its methods as rows, if they are its columns."""
    frame = columns.frame
    if len(frame) > limits.COLUMNS or any(name in columns for name in mentioned - {"method"}):
        return None
    if 4 * sum(_is_measure(text_of_name(name)) for name in columns) > len(columns):
        return None
    methods = [c for c in columns.values() if c.form in ("number", "empty")]
    texts = [c for c in columns.values() if c.form == "text"]
    methods = [c for c in methods if c.header.kind != "id" and c.form == "number"]
    if len(methods) < 2 or any(
        c.header.kind in ("value", "measure") and c.header.exact for c in methods
    ):
        return None
    if names_methods(frame.index) and frame.index.name is None:
        side, labels = None, pd.Series(frame.index.astype(str))
        named = _mostly_measures(labels.unique()[:50].tolist())
    elif texts:
        side = next((c for c in texts if _mostly_measures(c.sample)), texts[0])
        labels, named = pd.Series(side.key.at(slice(None))), _mostly_measures(side.sample)
    else:
        return None
    others = [column for column in texts if column is not side]
    by_header = side is not None and side.header.kind in _SIDES and side.header.exact
    by_header = by_header and not others and labels.is_unique and len(labels) > 1
    if by_header and any(c.header.kind == "measure" for c in methods):
        by_header = False
    if not (named or by_header) or any(c.header.kind == "method" for c in others):
        return None
    if any(c.header.kind in ("value", "spread") or c.header.keys == ("score",) for c in methods):
        return None
    return _turn(frame, methods, labels, others)


def _mostly_measures(labels: list[object]) -> bool:
    def names_one(label: object) -> bool:
        header = read_header(str(label)[:200])
        return _is_measure(label) and len(header.keys) <= 6

    count = sum(map(names_one, labels))
    distinct = {read_header(str(label)[:200]).meaning.measure for label in labels}
    # Methods may be named after a measurement, as "focal loss" is, but then all after the same.
    varied = len(distinct - {None}) > 1 or all(
        read_header(str(label)[:200]).meaning.measure is not None
        and read_header(str(label)[:200]).meaning.measure.section == "benchmark"  # type: ignore[union-attr]
        for label in labels
    )
    return count >= 0.6 * len(labels) and varied


def _turn(
    frame: pd.DataFrame, methods: list[Column], labels: "pd.Series[str]", others: list[Column]
) -> pd.DataFrame:
    count = len(methods)
    parts: dict[Hashable, object] = {
        "method": np.repeat([text_of_name(column.name) for column in methods], len(frame)),
        **{c.name: np.tile(c.series.to_numpy(dtype=object), count) for c in others},
    }
    metric, value = distinct_names([*parts, "metric", "value"])[-2:]
    parts[metric] = np.tile(labels.to_numpy(dtype=object), count)
    parts[value] = np.concatenate([column.series.to_numpy(dtype=object) for column in methods])
    long = Columns(pd.DataFrame(dict(enumerate(parts.values()))).set_axis(list(parts), axis=1))
    wide = long_form.pivot(long, long[metric], long[value])
    return wide.columns.frame.reset_index(drop=True)
