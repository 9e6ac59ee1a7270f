"""Which rows of a long table belong to one run."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine
from ...core.keys import column_key
from ...core.schema import ROLES, Schema
from ..infer.columns import Column, Columns
from ..infer.groupings import count, count_with, grouped, is_unique, split_by
from ..infer.moments import moments_of
from ..infer.options import Options

_OF_THE_RUN = (*ROLES[:3], "fold", "progress")
_SETTINGS = ("setting", "environment", "run")
_OF_THE_VALUE = ("rank", "spread", "undirected", "measure")


@dataclass(frozen=True)
class Long:
    columns: Columns
    metric: Column
    value: Column
    options: Options = field(default_factory=Options)
    own: Schema | None = None


def runs_of(long: Long, others: Sequence[Column]) -> Ints:
    """Each row's run: by the roles, then by the other columns that part a metric's values."""
    frame, sure = long.columns.frame, _of_the_run(others, long.options.naming(*ROLES, own=long.own))
    runs, nameless = grouped(sure, len(frame)), all(c.header.kind != "method" for c in sure)
    if frame.index.dtype.kind == "O" and frame.index.nlevels == 1:
        runs = combine(runs, column_key(pd.Series(frame.index)).codes)
    cells = combine(runs, long.metric.codes)
    for column in sorted((c for c in others if c not in sure and _may_part(c)), key=_likelihood):
        if _pairs(column, runs, cells, may_name=nameless):
            runs, cells = split_by(runs, [column]), split_by(cells, [column])
    return runs


def _of_the_run(others: Sequence[Column], stated: Set[Hashable]) -> list[Column]:
    sure = [c for c in others if c.name in stated or c.header.kind in _OF_THE_RUN]
    if all(is_unique(column) for column in sure if column.header.kind == "method"):
        return sure
    # Beside a method that recurs, a name that is new in every row is only a job's.
    return [column for column in sure if column.name in stated or not is_unique(column)]


def _may_part(column: Column) -> bool:
    if column.header.kind in _OF_THE_VALUE or column.header.keys == ("unit",):
        return False
    return column.header.kind in (*_SETTINGS, "date") or column.form != "number" or column.is_whole


def _likelihood(column: Column) -> tuple[bool, bool, str]:
    kind = column.header.kind
    return (
        kind not in (*_OF_THE_RUN, *_SETTINGS),
        kind in ("id", "date", "note", "host"),
        column.text,
    )


def _pairs(column: Column, runs: Ints, cells: Ints, may_name: bool) -> bool:
    """Whether several metrics share its values, as they do a run's date but not a row's id."""
    finer = count_with(cells, column)
    if finer == count(cells):
        return False
    if column.header.kind in _SETTINGS and not is_unique(column):
        return True
    if may_name and column.header.kind == "unknown" and column.form == "text":
        return True
    return finer / count_with(runs, column) - 1 >= 0.5 * (count(cells) / count(runs) - 1)


def rows_of(runs: Ints, metrics: Ints, others: Sequence[Column]) -> tuple[Ints, bool]:
    """Each long row's wide row, and whether only the order of the rows has decided some."""
    cells = combine(runs, metrics)
    if count(cells) == len(cells):
        return runs, False
    dates = [c for c in others if c.form == "date" or c.header.kind == "date"]
    date = next((column for column in dates if count_with(cells, column) == len(cells)), None)
    order = pd.Series(np.arange(len(cells)) if date is None else moments_of(date))
    place = order.fillna(-np.inf).groupby(cells).rank(method="first")
    return combine(runs, np.asarray(place, dtype=np.intp)), date is None
