"""Runs that a tracker files under a parent run: its seeds, its folds or its trials."""

import numpy as np
import pandas as pd

from ...core.arrays import Bools, Ints, any_in_group, combine, varies_in_group
from ...core.errors import counted
from ...core.notices import Notice
from ..infer.columns import Column, Columns
from ..infer.options import Options
from ..infer.own_kind import kind_of
from ..infer.reasons import Kind
from .shape import Shape

_MEASURED = (Kind.MEASURE, Kind.UNKNOWN, Kind.WHOLE)
_INHERITED = (*_MEASURED, Kind.SETTING, Kind.METHOD, Kind.DATASET, Kind.TASK, Kind.ENVIRONMENT)


def under_their_parents(shape: Shape, options: Options) -> Shape:
    """Children take what only their parent has logged, and stand in for it."""
    columns, nests = shape.columns, shape.columns.producer.nests
    run, parent, name = (columns.written(nests.get(part, "")) for part in ("run", "parent", "name"))
    if run is None or parent is None or parent.name in options.left_out:
        return shape
    if not run.series.is_unique or options.repeats == "keep":
        return shape
    kinds = {c: kind_of(c) for c in columns.values() if c.name not in options.left_out}
    above = pd.Index(run.series).get_indexer(pd.Index(parent.series))
    replaced = _replaced(above, kinds)
    if replaced.all() or not replaced.any():
        return shape
    message = (
        f"The runs under {counted(int(replaced.sum()), 'parent run')} stand in for it, and those "
        f"with the same settings are its repeats. To rank every run, pass ignore=[{parent.name!r}]."
    )
    shape = shape.with_cells(_as_children(columns, name, above, kinds))
    return shape.only(~replaced, Notice("nested", message, (parent.name,)))


def _replaced(above: Ints, kinds: dict[Column, Kind]) -> Bools:
    """The parents of runs that have measured something, or have children themselves."""
    rows = np.arange(len(above))
    useful = np.isin(rows, above)
    for column in (column for column, kind in kinds.items() if kind in _MEASURED):
        useful[column.reading.cells.rows] = True
    return np.isin(rows, above[useful])


def _as_children(
    columns: Columns, name: Column | None, above: Ints, kinds: dict[Column, Kind]
) -> pd.DataFrame:
    inheriting = [c for c, kind in kinds.items() if kind in _INHERITED and c is not name]
    frame = _inherited(columns, inheriting, above, kinds)
    if name is not None and name in kinds:
        repeated = _are_repeats(columns.with_cells(frame), name, above, kinds)
        frame[name.name] = name.series.array.take(np.where(repeated, above, np.arange(len(above))))
    return frame


def _inherited(
    columns: Columns, inheriting: list[Column], above: Ints, kinds: dict[Column, Kind]
) -> pd.DataFrame:
    frame, own = columns.frame.copy(deep=False), np.arange(len(above))
    for column in inheriting:
        cells = column.series.array
        for _ in range(3):  # a sweep, its trials and their seeds
            empty = np.asarray(pd.isna(cells))
            if kinds[column] in _MEASURED:  # a child that lacks what its siblings have has failed
                empty = ~any_in_group(~empty, above + 1)
            cells = cells.take(np.where(empty & (above >= 0), above, own))
        frame[column.name] = cells
    return frame


def _are_repeats(columns: Columns, name: Column, above: Ints, kinds: dict[Column, Kind]) -> Bools:
    """The children of each parent under which some setting was run more than once."""
    family = combine(above + 1)
    telling = [
        c for c, kind in kinds.items() if kind in (Kind.SETTING, Kind.METHOD) and c is not name
    ]
    alike = combine(family, *(columns[column.name].codes for column in telling))
    differ = np.zeros(len(above), dtype=bool)
    for fold in (column for column, kind in kinds.items() if kind is Kind.FOLD):
        differ |= varies_in_group(fold.codes, alike)
    # With no seed logged, their names must show it: "fold-1" and "fold-2", or a tracker's own.
    stems = name.series.astype(str).str.replace(r"^[a-z]+-[a-z]+-\d+$|\d+$", "", regex=True)
    stem = pd.factorize(stems.fillna(""))[0]
    numbered = stems.str.contains(r"(?i)(?:^|seed|fold|split|run|rep(?:eat)?)[\W_]*$", na=False)
    differ |= (
        numbered.to_numpy(dtype=bool)
        & ~varies_in_group(stem, alike)
        & (np.bincount(alike)[alike] > 1)
    )
    return any_in_group(differ, family) & (above >= 0)
