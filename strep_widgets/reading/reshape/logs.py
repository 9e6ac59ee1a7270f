"""The lines of a training log, each of which holds only some of a step's values."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.arrays import Bools, Floats, Ints, combine
from ...core.errors import counted
from ...core.notices import Notice
from ...core.schema import QUALITY
from ..headers.header import Header
from ..headers.vocabulary import listed
from ..infer.columns import Column, Columns
from ..infer.groupings import count
from ..infer.moments import moments_of
from .shape import Shape


def merged(shape: Shape, groups: Ints, moments: Floats, *notices: Notice) -> Shape:
    """A row per group, with the latest value that each column has in it."""
    frame = shape.columns.frame
    order = np.lexsort((np.nan_to_num(moments, nan=-np.inf), groups))
    last = order[np.cumsum(np.bincount(groups)) - 1]
    cells = {}
    for at, column in enumerate(shape.columns.values()):
        filled, rows = order[column.series.notna().to_numpy()[order]], last.copy()
        rows[groups[filled]] = filled
        cells[at] = column.series.array.take(rows)
    latest = pd.DataFrame(cells, index=frame.index[last]).set_axis(frame.columns, axis=1)
    return shape.regrouped(shape.columns.with_cells(latest), groups, *notices)


def by_step(shape: Shape, clocks: Sequence[Column], measures: Sequence[Column]) -> Shape:
    """One run's log, with a row for each step or epoch at which it was evaluated."""
    shape = _without_summary(shape)
    columns, size = shape.columns, len(shape.columns.frame)
    steps = [columns[c.name] for c in clocks if c.header.kind == "progress" and c.form == "number"]
    measures = [columns[column.name] for column in measures]
    if all(len(column.reading.cells.values) in (0, size) for column in measures):
        return shape
    return _gathered(shape, sorted(steps, key=lambda column: column.distinct), measures)


def _without_summary(shape: Shape) -> Shape:
    closing = shape.columns.written(shape.columns.producer.closing)
    if closing is None or len(closing.reading.cells.values) != 1:
        return shape
    message = "Left out the closing summary of the run, which is none of its steps."
    return shape.only(~_filled([closing], len(closing.series)), Notice("summary_row", message))


def _gathered(shape: Shape, steps: Sequence[Column], measures: Sequence[Column]) -> Shape:
    """By the coarsest of `steps`, which are ordered so, that has each evaluation to itself."""
    size, evaluating = len(shape.columns.frame), [*filter(_is_held_out, measures)] or measures
    step = next((step for step in steps if _is_fine_enough(step, evaluating)), steps[-1])
    groups = combine(step.codes)
    wanted = np.bincount(groups, _filled(evaluating, size)) > 0
    if count(groups) == size and wanted.all():
        return shape
    message = (
        f"The table is the log of one run, whose {counted(size, 'line')} are gathered by "
        f"{step.name!r} into {counted(int(wanted.sum()), 'evaluation')}."
    )
    shape = merged(shape, groups, moments_of(steps[-1]), Notice("log", message, (step.name,)))
    shape = shape.only(wanted)
    return replace(shape, columns=shape.columns.reread(_naming_steps(shape.columns, steps)))


def _naming_steps(columns: Columns, steps: Sequence[Column]) -> dict[Hashable, Header]:
    """Headers under which the steps make the rows' names, and a scheduled setting does not."""
    scheduled = {c.name: replace(c.header, kind="passing") for c in columns.of_kind("setting")}
    return scheduled | {c.name: replace(c.header, kind="setting", setting=c.text) for c in steps}


def _is_held_out(column: Column) -> bool:
    measure = column.header.meaning.measure
    of_quality = measure is None or measure.group == QUALITY
    return of_quality and bool({*column.header.keys} & listed("held_out"))


def _filled(columns: Sequence[Column], size: int) -> Bools:
    filled = np.zeros(size, dtype=bool)
    for column in columns:
        filled[column.reading.cells.rows] = True
    return filled


def _is_fine_enough(step: Column, measures: Sequence[Column]) -> bool:
    at = (step.codes[column.reading.cells.rows] for column in measures)
    return not step.series.hasnans and all(len(np.unique(codes)) == len(codes) for codes in at)
