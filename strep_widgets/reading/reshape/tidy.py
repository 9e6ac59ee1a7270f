"""Any frame, brought to one row per run and one distinctly named column per field."""

from collections.abc import Hashable, Set
from dataclasses import replace

import pandas as pd

from ...core.errors import NoResultsYet
from .. import limits
from ..headers.pairs import split_pairs
from ..headers.unique_names import with_distinct_names
from ..infer.columns import Columns
from ..infer.options import Options
from ..raw_table import RawTable
from . import histories, long_form, nested_runs, tool_habits, totals, transposed
from .captioned_pairs import with_captioned_pairs
from .shape import Shape


def tidy(raw: RawTable, options: Options) -> Shape:
    """Columns that the caller or the source has given a role stay as they are."""
    _check_size(raw.frame)
    mentioned = options.mentioned(raw.schema)
    source, stacked = transposed.with_methods_stacked(raw.frame, mentioned)
    frame, renamed = with_distinct_names(source)
    shape = Shape(source, Columns(_with_index_columns(frame), raw.decimal), None, stacked + renamed)
    if not raw.literal:
        shape = totals.without_total_rows(shape, options.left_out)
    shape = transposed.turned(shape, mentioned) or long_form.widened(shape, options, raw.schema)
    if raw.literal:
        return shape
    shape = _with_pairs_split(shape, {*mentioned, *options.left_out})
    shape = with_captioned_pairs(shape, raw.caption, {*mentioned, *options.left_out})
    shape = tool_habits.with_gaps_filled(shape, options)
    shape = tool_habits.with_folds_numbered(shape)
    shape = tool_habits.last_round(shape, options, raw.schema)
    shape = nested_runs.under_their_parents(shape, options)
    return histories.last_values(shape, options, raw.schema)


def _with_pairs_split(shape: Shape, keep: Set[Hashable]) -> Shape:
    frame, said = split_pairs(shape.columns.frame, keep)
    return replace(shape.with_cells(frame), notices=(*shape.notices, *said)) if said else shape


def _check_size(frame: pd.DataFrame) -> None:
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise NoResultsYet(
            f"The table is empty: it has no {'columns' if len(frame) else 'rows'}. "
            "Pass one with a row per method and a column per measurement."
        )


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
