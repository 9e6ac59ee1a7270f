"""A table on its way to one row per run."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...core.arrays import Bools, Ints
from ...core.notices import Notice
from ..infer.columns import Columns
from ..infer.questions import Question


@dataclass(frozen=True)
class Shape:
    source: pd.DataFrame
    """The user's own rows."""
    columns: Columns
    source_rows: Ints | None = None
    """For each row of `source`, its row now or -1; None while they are the same rows."""
    notices: tuple[Notice, ...] = ()
    questions: tuple[Question, ...] = ()
    lent: Mapping[Hashable, Hashable] = field(default_factory=dict)
    """For a column such as "value", the column whose cells say what it holds."""

    def regrouped(self, columns: Columns, rows: Ints, *notices: Notice) -> "Shape":
        """The shape in which row `i` has become row `rows[i]` of `columns`, or is gone at -1."""
        source_rows = rows if self.source_rows is None else np.append(rows, -1)[self.source_rows]
        return replace(
            self, columns=columns, source_rows=source_rows, notices=(*self.notices, *notices)
        )

    def only(self, kept: Bools, *notices: Notice) -> "Shape":
        columns = self.columns.with_cells(self.columns.frame[kept])
        return self.regrouped(columns, np.where(kept, np.cumsum(kept) - 1, -1), *notices)

    def with_cells(self, frame: pd.DataFrame) -> "Shape":
        return replace(self, columns=self.columns.with_cells(frame))
