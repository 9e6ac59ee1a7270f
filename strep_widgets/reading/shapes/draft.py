"""A table on its way to one row per run, and how well a shape fits it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.arrays import Bools, Ints
from ...core.notices import Notice
from ...core.schema import ROLES
from ..evidence import Alternative, Tier
from ..headers import Header, distinct_names
from ..options import Options
from ..profile import Profile
from ..raw_table import RawTable


@dataclass(frozen=True)
class Draft:
    raw: RawTable
    """As its source gave it, with the notices of the shapes added."""
    options: Options
    source: pd.DataFrame
    """The user's own rows."""
    profile: Profile
    source_rows: Ints | None = None
    """For each row of `source`, its row now or -1; None while they are the same rows."""
    alternatives: tuple[Alternative, ...] = ()
    metric_columns: Mapping[Hashable, Hashable] = field(default_factory=dict)
    """For a column such as "value", the column that names the one metric which it holds."""
    secrets: frozenset[Hashable] = frozenset()

    @property
    def mentioned(self) -> frozenset[Hashable]:
        """Every column that the user or the source gives a role, and so must stay a column."""
        return self.options.mentioned(self.raw.schema)

    @property
    def in_roles(self) -> frozenset[Hashable]:
        return self.options.naming(*ROLES, own=self.raw.schema)

    def saying(self, *notices: Notice) -> "Draft":
        return replace(self, raw=self.raw.with_notices(*notices))

    def with_frame(self, frame: pd.DataFrame, rows: Ints | None = None) -> "Draft":
        """Row `i` has become row `rows[i]` of the frame, or is gone at -1."""
        if (before := self.source_rows) is not None:
            rows = before if rows is None else np.append(rows, -1)[before]
        return replace(self, profile=replace(self.profile, frame=frame), source_rows=rows)

    def only(self, kept: Bools) -> "Draft":
        return self.with_frame(self.profile.frame[kept], np.where(kept, np.cumsum(kept) - 1, -1))

    def with_cells(self, cells: Mapping[Hashable, Any]) -> "Draft":
        frame = self.profile.frame.copy(deep=False)
        for name, new in cells.items():
            frame[name] = new
        return self.with_frame(frame)

    def reread(self, headers: Mapping[Hashable, Header]) -> "Draft":
        return replace(self, profile=self.profile.reread(headers))


class Fit(NamedTuple):
    """That a layout fits, on what grounds, and the table once it is reshaped."""

    tier: Tier
    draft: Draft


def frame_of(columns: Iterable[tuple[Hashable, Any]], index: pd.Index) -> pd.DataFrame:
    """From names and cells. The names are made distinct, and a tuple stays one name."""
    names, cells = zip(*columns, strict=True)
    frame = pd.DataFrame(dict(enumerate(cells)), index=index, copy=False)
    frame.columns = pd.Index(distinct_names([*names]), dtype=object, tupleize_cols=False)
    return frame
