"""A table's columns, each examined only as far as a decision needs."""

import copy
import datetime as dt
from collections.abc import Hashable, Iterator, Mapping, Set
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.arrays import EVERY, Floats, Ints, Rows
from ...core.keys import Key, column_key
from ..cells.numbers import TableMarks, cell_of
from ..cells.text import proven_marks
from ..headers.header import Header, in_context, text_of_name
from .column_numbers import Reading, Source, reading_of
from .forms import Form, form_of
from .producers import Producer, producer_of

_SAMPLE_ROWS = 400
_SAMPLE_CELLS = 40


class _Place(NamedTuple):
    numbered: pd.DataFrame
    """The table, with positions for its columns' names."""
    at: int
    marks: TableMarks


class Column:
    def __init__(self, name: Hashable, text: str, header: Header, place: _Place) -> None:
        self.name, self.text, self.header, self._place = name, text, header, place

    def headed(self, header: Header) -> "Column":
        return Column(self.name, self.text, header, self._place)

    @cached_property
    def series(self) -> "pd.Series[Any]":
        series: pd.Series[Any] = self._place.numbered[self._place.at]
        return series

    @cached_property
    def key(self) -> Key:
        return column_key(self.series)

    @cached_property
    def codes(self) -> Ints:
        """Equal for equal cells. Numbers and dates are not spelled out for it, as for `key`."""
        dtype = self.series.dtype
        if not isinstance(dtype, np.dtype) or dtype.kind == "O":
            return self.key.codes
        return pd.factorize(self.series.to_numpy(), use_na_sentinel=False)[0]

    @cached_property
    def distinct(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def _stored(self) -> "tuple[Rows, pd.Series[Any]]":
        """The cells that may be filled: of a sparse column, only those that it stores."""
        array: Any = self.series.array
        if not isinstance(array, pd.arrays.SparseArray):
            return EVERY, self.series
        sparse: Any = array
        if not pd.isna(sparse.fill_value):
            return EVERY, pd.Series(sparse.to_dense())
        rows = sparse.sp_index.to_int_index().indices.astype(np.intp)
        return rows, pd.Series(sparse.sp_values, dtype=sparse.sp_values.dtype, copy=False)

    @cached_property
    def sample(self) -> list[Any]:
        """Some distinct filled cells, from all over the column."""
        stored = self._stored[1].array
        some = stored[:: max(1, len(stored) // _SAMPLE_ROWS)]
        some = some[~pd.isna(some)]
        if len(some) < _SAMPLE_CELLS and len(stored) > _SAMPLE_ROWS:
            some = stored[~pd.isna(stored)][:_SAMPLE_ROWS]
        distinct = {v if isinstance(v, str | float) else _identity(v): v for v in some.tolist()}
        values = list(distinct.values())
        return values[:: max(1, len(values) // _SAMPLE_CELLS)]

    @cached_property
    def form(self) -> Form:
        kind = self._stored[1].dtype.kind
        if kind in "Mb" and self.sample:
            return Form.DATE if kind == "M" else Form.FLAG
        if kind not in "iufm":
            form = form_of(self.sample, self.header)
            if form is not Form.EMPTY or not self.sample:
                return form
        return Form.NUMBER if len(self.reading.cells.values) else Form.EMPTY

    @cached_property
    def reading(self) -> Reading:
        return reading_of(*self._stored, Source(self.name, self.header.meaning, self._place.marks))

    @cached_property
    def some_values(self) -> Floats:
        values = self.reading.cells.values
        return values[:: max(1, len(values) // _SAMPLE_ROWS)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds nothing but whole numbers."""
        return self.form == "number" and bool((self.some_values == self.some_values.round()).all())

    @property
    def varies(self) -> bool:
        return self.distinct > 1


def _identity(value: object) -> Hashable:
    return value if isinstance(value, int | dt.date | dt.timedelta) else id(value)


class Columns(Mapping[Hashable, Column]):
    """The columns of a frame whose names are distinct."""

    def __init__(self, frame: pd.DataFrame, decimal: str | None = None) -> None:
        self.frame, self.decimal = frame, decimal
        self._reread: Mapping[Hashable, Header] = {}
        texts = {name: text_of_name(name) for name in frame.columns.tolist()}
        written = frozenset(texts.values())
        texts = {name: in_context(text, written) for name, text in texts.items()}
        # Looking a column up by position costs a fraction of looking it up by name.
        numbered = frame.copy(deep=False)
        numbered.columns = pd.RangeIndex(len(texts))
        self.producer: Producer = producer_of(frozenset(texts.values()))
        self._columns: dict[Hashable, Column] = {
            name: Column(name, text, self.producer.header(text), _Place(numbered, at, self._marks))
            for at, (name, text) in enumerate(texts.items())
        }

    def _marks(self) -> Set[str]:
        return {self.decimal} if self.decimal else self._proven_marks

    @cached_property
    def _proven_marks(self) -> Set[str]:
        """The decimal marks that the table's other measurements prove."""
        measures = [column for column in self.values() if column.header.kind == "measure"][:50]
        texts = (v for c in measures if c.series.dtype.kind in "OU" for v in c.sample)
        return proven_marks([cell for v in texts if isinstance(v, str) and (cell := cell_of(v))])

    def reread(self, headers: Mapping[Hashable, Header]) -> "Columns":
        """The same columns, some of them as if they had other headers."""
        other = copy.copy(self)
        other._reread = {**self._reread, **headers}
        other._columns = self._columns | {n: self[n].headed(h) for n, h in headers.items()}
        return other

    def with_cells(self, frame: pd.DataFrame) -> "Columns":
        """The columns of a frame that was made from this one, under the headers known so far."""
        other = Columns(frame, self.decimal)
        return other.reread({n: header for n, header in self._reread.items() if n in other})

    def written(self, text: str) -> Column | None:
        """The column to which the table's tool gave this very header."""
        spelled = self.producer.spelled
        return next((c for c in self.values() if text and spelled(c.text) == spelled(text)), None)

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column in self._columns.values() if column.header.kind in kinds]

    def __getitem__(self, name: Hashable) -> Column:
        return self._columns[name]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)
