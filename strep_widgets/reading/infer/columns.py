"""A table's columns, each examined only as far as a decision needs."""

import copy
import datetime as dt
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.arrays import EVERY, Floats, Ints, Rows, positions
from ...core.errors import shorten
from ...core.keys import Key, column_key
from ...core.table import Cells
from .. import limits
from ..cells.numbers import cell_of, read_numbers, unit_of
from ..cells.text import MISSING, OUT_OF, proven_mark
from ..headers.header import Header, in_context, text_of_name
from .producers import Producer, producer_of

_SAMPLE_ROWS = 400
_SAMPLE_CELLS = 40
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d{4}-\d\d-\d\dT|\d\d?[-/.]\d\d?[-/.]\d{4}\b")
_NUMERIC = ("floating", "integer", "mixed-integer-float")


@dataclass(frozen=True)
class Trouble:
    """Cells of one column that could not be read, or could be read in two ways."""

    cause: str
    rows: Ints
    example: object
    value: float


@dataclass(frozen=True)
class Reading:
    """A column as numbers."""

    cells: Cells
    low: float
    high: float
    unit: str | None = None
    """The unit of the values, where the cells name one."""
    troubles: tuple[Trouble, ...] = ()


class _Place(NamedTuple):
    numbered: pd.DataFrame
    """The table, with positions for its columns' names."""
    at: int
    mark: Callable[[], str | None]
    """Gives the table's decimal mark."""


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
    def form(self) -> str:
        """What the cells hold: "number", "text", "date" or "flag"; or else "empty"."""
        kind = self._stored[1].dtype.kind
        if kind in "iufm":
            return "number" if len(self.reading.cells.values) else "empty"
        if kind in "Mb":
            return "date" if kind == "M" else "flag"
        meaning = self.header.meaning
        family = meaning.measure.family if meaning.measure else ""
        cells = [(value, cell) for value in self.sample if (cell := cell_of(value)) != MISSING]
        if not cells:
            return "number" if self.sample and len(self.reading.cells.values) else "empty"
        if all(str(value).lower() in ("true", "false", "yes", "no") for value, _ in cells):
            return "flag"
        dates = sum(isinstance(v, dt.date) or bool(_DATE.match(str(v)[:30])) for v, _ in cells)
        if dates * 2 > len(cells):
            return "date"
        slashed = {c.unit if c else "" for v, c in cells if isinstance(v, str) and "/" in v}
        if len(slashed) > 1 and any(unit.startswith(OUT_OF) for unit in slashed):
            return "text"  # "76/92" beside "70/90" is two numbers, unlike "5/11" beside "6/11"
        numbers = sum(
            c is not None and (not c.unit or bool(unit_of(c.unit, family))) for _, c in cells
        )
        needed = 0.3 if self.header.kind == "measure" else 0.7
        return "number" if numbers >= needed * len(cells) else "text"

    @cached_property
    def reading(self) -> Reading:
        rows, stored = self._stored
        kind = stored.dtype.kind
        if kind == "m":
            return _of(rows, _floats(stored.dt.total_seconds()), unit="s")
        if kind in "iufb":
            return _of(rows, _floats(stored))
        if stored.dtype == object and pd.api.types.infer_dtype(stored) in _NUMERIC:
            try:
                return _of(rows, _floats(stored))
            except OverflowError:
                pass  # an integer past the largest float, which `cell_of` reads as infinity
        return self._from_text(rows, stored)

    def _from_text(self, rows: Rows, stored: "pd.Series[Any]") -> Reading:
        try:
            codes, found = pd.factorize(stored)
            distinct = np.asarray(found, dtype=object).tolist()
        except (TypeError, NotImplementedError, OverflowError):  # lists, or endless integers
            codes, distinct = np.where(stored.isna(), -1, np.arange(len(stored))), stored.tolist()
        longest = max((len(value) for value in distinct if isinstance(value, str)), default=0)
        limits.check_length(longest, shorten(repr(self.name)))
        numbers = read_numbers(distinct, self.header.meaning, self._place.mark)
        troubles = []
        for cause, at in numbers.troubles.items():
            concerned = np.isin(codes, at)
            if concerned.any():
                first, where = codes[concerned.argmax()], positions(rows, len(codes))[concerned]
                troubles.append(Trouble(cause, where, distinct[first], numbers.values[first]))
        spread = None if numbers.spread is None else np.append(numbers.spread, np.nan)[codes]
        reading = _of(rows, np.append(numbers.values, np.nan)[codes], spread, numbers.unit)
        return replace(reading, troubles=tuple(troubles))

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
        return len(self.key.names) > 1


def _identity(value: object) -> Hashable:
    return value if isinstance(value, int | dt.date | dt.timedelta) else id(value)


def _floats(series: "pd.Series[Any]") -> Floats:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind != "O":
        return np.asarray(series.to_numpy(), dtype=float)
    return series.to_numpy(dtype=float, na_value=np.nan)


def _of(
    rows: Rows, values: Floats, spread: Floats | None = None, unit: str | None = None
) -> Reading:
    # The minimum is NaN if any value is, so a full column needs no pass of its own to find gaps.
    cells, low = Cells(rows, values, spread), values.min(initial=np.inf)
    if np.isnan(low):
        cells = cells.keep(~np.isnan(values))
        low = cells.values.min(initial=np.inf)
    return Reading(cells, float(low), float(cells.values.max(initial=-np.inf)), unit)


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
            name: Column(name, text, self.producer.header(text), _Place(numbered, at, self._mark))
            for at, (name, text) in enumerate(texts.items())
        }

    def _mark(self) -> str | None:
        return self.decimal or self._proven_mark

    @cached_property
    def _proven_mark(self) -> str | None:
        """The decimal mark that the table's other measurements prove."""
        measures = [column for column in self.values() if column.header.kind == "measure"][:50]
        texts = (v for c in measures if c.series.dtype.kind in "OU" for v in c.sample)
        return proven_mark([cell for v in texts if isinstance(v, str) and (cell := cell_of(v))])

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
        """The column with this very header."""
        return next((c for c in self._columns.values() if text and c.text == text), None)

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column in self._columns.values() if column.header.kind in kinds]

    def __getitem__(self, name: Hashable) -> Column:
        return self._columns[name]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)
