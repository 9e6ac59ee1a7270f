"""Any frame, brought to one row per run and one distinctly named column per field."""

from collections.abc import Hashable, Set
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...core.arrays import Ints
from ...core.errors import StrepError
from ...core.notices import Notice
from .. import limits
from ..headers.unique_names import with_distinct_names
from ..infer.columns import Columns
from . import long_form, transposed

_TURNED = Notice("turned", "The methods stand in the columns, so the table is turned round.")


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
    notices: tuple[Notice, ...] = ()
    if (level := transposed.level_of_methods(source.columns)) is not None and not {
        *source
    } & mentioned:
        source, notices = transposed.stacked(source, level), (_TURNED,)
    frame, renamed = with_distinct_names(source)
    notices += renamed
    shape = Shape(source, Columns(_with_index_columns(frame), decimal), notices=notices)
    if (turned := transposed.turned(shape.columns, mentioned)) is not None:
        shape = Shape(turned, Columns(turned, decimal), notices=(*notices, _TURNED))
    elif (wide := long_form.widen(shape.columns, mentioned)) is not None:
        shape = Shape(source, wide.columns, wide.rows, (*notices, wide.notice))
    columns = shape.columns
    if columns.producer.rows_are_folds and not columns.of_kind("fold", "run"):
        # Numbered through, since only differing matters.
        folds = columns.frame.assign(fold=np.arange(len(columns.frame)))
        shape = replace(shape, columns=Columns(folds, decimal))
    return shape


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
