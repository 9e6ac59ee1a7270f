"""Rows and cells that a known tool leaves to be understood."""

import numpy as np

from ...core.errors import counted
from ...core.notices import Notice
from ...core.schema import ROLES, Schema
from ..infer.options import Options
from .shape import Shape


def with_gaps_filled(shape: Shape, options: Options) -> Shape:
    """DVC names only its experiments, and leaves a branch to its revision."""
    for text, donor_text in shape.columns.producer.fills.items():
        column, donor = shape.columns.written(text), shape.columns.written(donor_text)
        if column and donor and donor.name not in options.left_out:
            frame = shape.columns.frame.copy(deep=False)
            frame[column.name] = np.where(column.series.isna(), donor.series, column.series)
            shape = shape.with_cells(frame)
    return shape


def with_folds_numbered(shape: Shape) -> Shape:
    columns = shape.columns
    if not columns.producer.rows_are_folds or columns.of_kind("fold", "run"):
        return shape
    # Numbered through, since only differing matters.
    return shape.with_cells(columns.frame.assign(fold=np.arange(len(columns.frame))))


def last_round(shape: Shape, options: Options, own: Schema | None) -> Shape:
    """A search by halving tries its candidates on little data first, where they are quick."""
    rounds = shape.columns.written(shape.columns.producer.rounds)
    if rounds is None or rounds.form != "number" or options.settles_repeats:
        return shape
    if rounds.name in options.left_out | options.naming(*ROLES, own=own) or not rounds.varies:
        return shape
    kept = (rounds.series == rounds.series.max()).to_numpy(dtype=bool, na_value=False)
    message = (
        f"Only the last round of the search competes, and not the "
        f"{counted(int((~kept).sum()), 'row')} of earlier ones, which had fewer resources. "
        f"To compare within each round, pass task={rounds.name!r}."
    )
    return shape.only(kept, Notice("last_round", message, (rounds.name,)))
