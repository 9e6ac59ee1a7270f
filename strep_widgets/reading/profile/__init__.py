"""What is true of a table's columns, worked out once. Shapes and rules see nothing else."""

import copy
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, in_parallel
from ...core.keys import column_key
from ..cells.numbers import cell_of
from ..cells.text import proven_marks
from ..headers import Header
from ..headers.column_names import in_context, text_of_name
from ..headers.vocabulary import Measure
from .column import Column, count, split_by
from .matching import labels_of, matching
from .tools import Tool, tool_of

__all__ = ["MEASURED", "Column", "Profile", "count", "split_by"]

MEASURED = ("measure", "unknown")
"""The kinds of column that hold measurements, with a known name or without."""


@dataclass(eq=False)
class Profile:
    """The columns of a frame whose names are distinct."""

    frame: pd.DataFrame
    decimal: str | None = None
    hidden: Set[Hashable] = frozenset()
    """No rule sees these columns."""
    naming: Set[Hashable] = frozenset()
    """The user gave these for naming the rows, so their cells are not examined."""
    tool: Tool = field(default_factory=Tool)
    headers: Mapping[Hashable, Header] = field(default_factory=dict)
    """What a shape has found some columns to be, whatever they are called."""

    def __post_init__(self) -> None:
        texts = [text_of_name(name) for name in self.frame.columns.tolist()]
        written = frozenset(texts)
        texts = [in_context(text, written) for text in texts]
        # A frame that was made from a tool's table is still that tool's.
        self.tool = own if (own := tool_of(frozenset(texts))).name else self.tool
        self.columns: dict[Hashable, Column] = {}
        frame, marks = self.frame, self._marks
        for at, (name, series) in enumerate(frame.items()):
            header = self.headers.get(name) or self.tool.header(texts[at])
            self.columns[name] = Column(name, texts[at], header, series.array, frame, at, marks)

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
        return {c: "text" if c.name in self.naming else self._kind_of(c) for c in self.shown}

    def _kind_of(self, column: Column) -> str:
        if self.tool.lookup(self.tool.kinds, column.text) == "note" and column.form == "number":
            return "note"
        return next((str(row["kind"]) for row in matching("kind", column)), column.header.kind)

    @cached_property
    def labels(self) -> frozenset[str]:
        """The sections and groups of its measurements."""
        return frozenset().union(*map(labels_of, self.of_kind("measure")))

    @property
    def known(self) -> list[tuple[Column, Measure]]:
        """The measurements of a known name."""
        return [(c, c.meaning.measure) for c in self.of_kind("measure") if c.meaning.measure]

    @cached_property
    def scores(self) -> list[Column]:
        """The measurements whose names may be those of datasets, classes or tasks."""
        return [c for c in self.of_kind(*MEASURED) if c.meaning.section in ("", "benchmark")]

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

    @property
    def has_unique_names(self) -> bool:
        names = (column for column in self.headed("method") if column.form == "text")
        return self.is_named_by_index or any(column.is_unique for column in names)

    def reread(self, headers: Mapping[Hashable, Header]) -> "Profile":
        """The same columns, some of them as if they had other headers."""
        other = copy.copy(self)
        for stale in ("shown", "kinds", "labels", "scores"):
            vars(other).pop(stale, None)
        changed = {name: replace(self.columns[name], header=h) for name, h in headers.items()}
        other.headers, other.columns = {**self.headers, **headers}, self.columns | changed
        return other

    def find_keys(self, names: Set[Hashable]) -> None:
        """Works out these columns' keys side by side, since in a long table they take the time."""
        columns = [column for column in self.shown if column.name in names and column.holds_objects]
        keys = in_parallel(column_key, [column.series for column in columns], len(self.frame))
        for column, key in zip(columns, keys, strict=True):
            vars(column)["key"] = key
