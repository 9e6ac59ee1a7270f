"""The columns that may still take a role."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from ...core.arrays import Ints
from .column_kinds import Kinds
from .columns import Column, Columns
from .groupings import grouped, recurs
from .reasons import Kind, Why
from .settled import Settled

MOST_TRIED = 16
"""How many columns are tried against the methods for one role, since each try reads them all."""


@dataclass(frozen=True)
class Candidates:
    columns: Columns
    kinds: Kinds
    settled: Settled

    def headed(self, *kinds: str) -> list[Column]:
        """The open columns with such a header, the likeliest first."""
        found = (c for c in self.columns.of_kind(*kinds) if not self.settled.settles(c.name))
        return sorted(found, key=lambda column: (column.header.preference, column.text))

    def of_kind(self, *kinds: Kind) -> list[Column]:
        """The open columns of such a kind, in the table's order."""
        settles = self.settled.settles
        return [c for c, kind in self.kinds.items() if kind in kinds and not settles(c.name)]

    def having(self, *roles: str) -> list[Column]:
        return [self.columns[name] for role in roles for name in self.settled.roles.get(role, ())]

    def is_open(self, role: str) -> bool:
        return role not in self.settled.roles

    def groups(self, columns: Iterable[Column]) -> Ints:
        return grouped(columns, len(self.columns.frame))

    def settle(self, role: str, found: Iterable[Column], why: Why) -> Settled:
        return self.settled.with_role(role, (column.name for column in found), why)

    @property
    def folds(self) -> list[Column]:
        """The columns that number repeats, where those vary."""
        if self.settled.no_repeats:
            return []
        numbering = [*self.of_kind(Kind.FOLD), *filter(recurs, self.of_kind(Kind.RUN))]
        return [
            c for c in (*map(self.columns.__getitem__, self.settled.repeat), *numbering) if c.varies
        ]

    @property
    def named_by_index(self) -> bool:
        index = self.columns.frame.index
        return index.name is None and holds_names(index)


def holds_names(index: pd.Index) -> bool:
    """Whether row labels are names, rather than numbers."""
    return index.nlevels == 1 and index.dtype.kind in "OU" and isinstance(index[0], str)


def is_text(column: Column) -> bool:
    return column.series.dtype.kind in "OU" and column.form == "text"
