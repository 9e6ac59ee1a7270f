"""What is true of a table's columns, worked out once. Shapes and rules see nothing else."""

import copy
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, in_parallel
from ...core.keys import column_key
from ..cells.numbers import cell_of
from ..cells.text import proven_marks
from ..headers import Header, in_context, text_of_name
from .column import Column, count, split_by
from .matching import labels_of, matching
from .tools import tool_of

__all__ = ["MEASURED", "Column", "Profile", "count", "split_by"]

MEASURED = ("measure", "unknown")
"""The kinds of column that hold measurements, with a known name or without."""


class Profile:
    """The columns of a frame whose names are distinct.

    No rule sees the `hidden` ones, and the cells of those that the user gave for `naming` the rows
    are not examined.
    """

    def __init__(
        self,
        frame: pd.DataFrame,
        decimal: str | None = None,
        hidden: Set[Hashable] = frozenset(),
        naming: Set[Hashable] = frozenset(),
    ) -> None:
        self.frame, self.decimal, self.hidden, self.naming = frame, decimal, hidden, naming
        self._reread: Mapping[Hashable, Header] = {}
        texts = {name: text_of_name(name) for name in frame.columns.tolist()}
        written = frozenset(texts.values())
        texts = {name: in_context(text, written) for name, text in texts.items()}
        numbered = frame.copy(deep=False)
        numbered.columns = pd.RangeIndex(len(texts))
        self.tool = tool_of(frozenset(texts.values()))
        self.columns: dict[Hashable, Column] = {
            name: Column(name, text, self.tool.header(text), numbered, at, self._marks)
            for at, (name, text) in enumerate(texts.items())
        }

    def _marks(self) -> Set[str]:
        return {self.decimal} if self.decimal else self._proven_marks

    @cached_property
    def _proven_marks(self) -> Set[str]:
        """The decimal marks that the table's other measurements prove."""
        texts = (v for c in self.headed("measure")[:50] if c.holds_objects for v in c.sample)
        return proven_marks([cell for v in texts if isinstance(v, str) and (cell := cell_of(v))])

    @cached_property
    def shown(self) -> list[Column]:
        return [column for name, column in self.columns.items() if name not in self.hidden]

    @cached_property
    def kinds(self) -> dict[Column, str]:
        """What each column is by its own header and cells."""
        return {c: "text" if c.name in self.naming else _kind_of(c) for c in self.shown}

    @cached_property
    def labels(self) -> frozenset[str]:
        """The sections and groups of its measurements."""
        return frozenset().union(*map(labels_of, self.of_kind("measure")))

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column, kind in self.kinds.items() if kind in kinds]

    def headed(self, *kinds: str) -> list[Column]:
        return [column for column in self.shown if column.header.kind in kinds]

    def written(self, text: str) -> Column | None:
        """The column to which the table's tool gave this very header."""
        spelled, columns = self.tool.spelled, self.shown if text else ()
        return next((column for column in columns if spelled(column.text) == spelled(text)), None)

    def grouped(self, columns: Iterable[Column]) -> Ints:
        """For each row, the number of its combination of values."""
        codes = [column.codes for column in columns]
        return combine(*codes) if codes else np.zeros(len(self.frame), dtype=np.intp)

    @property
    def is_named_by_index(self) -> bool:
        index = self.frame.index
        is_text = index.nlevels == 1 and index.dtype.kind in "OU" and isinstance(index[0], str)
        return is_text and index.name is None

    def reread(self, headers: Mapping[Hashable, Header]) -> "Profile":
        """The same columns, some of them as if they had other headers."""
        other = copy.copy(self)
        for stale in ("shown", "kinds", "labels"):
            vars(other).pop(stale, None)
        other._reread = {**self._reread, **headers}
        other.columns = self.columns | {
            n: replace(self.columns[n], header=h) for n, h in headers.items()
        }
        return other

    def find_keys(self, names: Set[Hashable]) -> None:
        """Works out these columns' keys side by side, since in a long table they take the time."""
        columns = [column for column in self.shown if column.name in names and column.holds_objects]
        keys = in_parallel(column_key, [column.series for column in columns], len(self.frame))
        for column, key in zip(columns, keys, strict=True):
            vars(column)["key"] = key

    def of(self, frame: pd.DataFrame) -> "Profile":
        """The profile of a frame that was made from this one, and so is the same tool's."""
        other = Profile(frame, self.decimal, self.hidden, self.naming)
        other.tool = other.tool if other.tool.name else self.tool
        return other

    def with_cells(self, frame: pd.DataFrame) -> "Profile":
        """The same, under the headers known so far."""
        other = self.of(frame)
        return other.reread({n: h for n, h in self._reread.items() if n in other.columns})


def _kind_of(column: Column) -> str:
    return next((str(row["kind"]) for row in matching("kind", column)), column.header.kind)
