"""One column, examined only as far as a decision needs, and only once."""

import datetime as dt
import re
import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ...core.arrays import EVERY, Floats, Ints, Rows, combine, positions, spread_out
from ...core.errors import shorten
from ...core.keys import Key, column_key
from ...core.table import Cells
from .. import limits
from ..cells.numbers import TableMarks, cell_of, read_numbers
from ..cells.text import MISSING, OUT_OF, Cell, Doubt, failure_in
from ..cells.unit_names import unit_of
from ..data import listed
from ..headers import Header
from ..headers.naming import Meaning

Form = Literal["number", "text", "date", "flag", "empty"]

_SAMPLE_ROWS = 400
_SAMPLE_CELLS = 40
_FLAGS = {"true": 1, "false": 0, "yes": 1, "no": 0}
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d{4}-\d\d-\d\dT|\d\d?[-/.]\d\d?[-/.]\d{4}\b")


class Trouble(NamedTuple):
    """Cells of one column that could not be read, or could be read in two ways."""

    cause: Doubt
    rows: Ints
    example: object
    value: float


class Parsed(NamedTuple):
    """A column as numbers."""

    cells: Cells
    low: float
    high: float
    unit: str | None = None
    """The unit of the values, where the cells name one."""
    troubles: tuple[Trouble, ...] = ()
    failed: Ints | None = None
    """The rows that hold a word such as "OOM" in place of a number."""


@dataclass(frozen=True, eq=False)
class Column:
    name: Hashable
    text: str
    header: Header
    array: Any = field(repr=False)
    """Its cells, as a pandas array."""
    frame: pd.DataFrame = field(repr=False)
    at: int
    marks: TableMarks = field(repr=False)

    @cached_property
    def series(self) -> "pd.Series[Any]":
        """Made on demand: thousands of them keep Python's garbage collector busy."""
        return self.frame.iloc[:, self.at]

    @property
    def meaning(self) -> Meaning:
        return self.header.meaning

    @property
    def own_meaning(self) -> Meaning:
        """Only the unit, where the header has a measure's name but announces something else."""
        return self.meaning if self.header.kind == "measure" else Meaning(unit=self.meaning.unit)

    def says(self, words: str) -> bool:
        """Whether its header has a word of this list."""
        return not listed(words).isdisjoint(self.header.keys)

    @cached_property
    def holds_objects(self) -> bool:
        return self.array.dtype.kind in "OU"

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
        return count(self.codes)

    @property
    def varies(self) -> bool:
        return self.distinct > 1

    @property
    def is_unique(self) -> bool:
        return self.distinct == len(self.array)

    @property
    def recurs(self) -> bool:
        """Whether it varies, and its values come up again, as seeds 0, 1 and 2 do."""
        return 1 < self.distinct <= len(self.array) / 2

    def count_within(self, groups: Ints) -> int:
        """How many groups there are once this column has split them."""
        return len(groups) if count(groups) == len(groups) else count(combine(groups, self.codes))

    def splits(self, groups: Ints, by: float = 1) -> bool:
        """Whether it makes more of the groups, by at least this factor."""
        before, after = count(groups), self.count_within(groups)
        return after > before and after >= by * before

    @property
    def _stored(self) -> tuple[Rows, Any]:
        """The cells that may be filled: of a sparse column, only those that it stores."""
        array = self.array
        if not isinstance(array.dtype, pd.SparseDtype):
            return EVERY, array
        if not pd.isna(array.fill_value):
            return EVERY, pd.Series(array.to_dense()).array
        rows = array.sp_index.to_int_index().indices.astype(np.intp)
        return rows, pd.array(array.sp_values, dtype=array.sp_values.dtype, copy=False)

    @cached_property
    def sample(self) -> list[Any]:
        """Some distinct filled cells, from all over the column."""
        stored = self._stored[1]
        some = stored[:: max(1, len(stored) // _SAMPLE_ROWS)]
        some = some[~pd.isna(some)]
        if len(some) < _SAMPLE_CELLS and len(stored) > _SAMPLE_ROWS:
            some = stored[~pd.isna(stored)][:_SAMPLE_ROWS]
        plain = (str, float, int, dt.date, dt.timedelta)
        values = [*{v if isinstance(v, plain) else id(v): v for v in some.tolist()}.values()]
        return values[:: max(1, len(values) // _SAMPLE_CELLS)]

    @cached_property
    def form(self) -> Form:
        """What sort of thing its cells hold."""
        kind = self.array.dtype.kind
        if kind in "Mb" and self.sample:
            return "date" if kind == "M" else "flag"
        if kind not in "iufm":
            form = _form_of(self.sample, self.header)
            if form != "empty" or not self.sample:
                return form
        return "number" if len(self.cells.values) else "empty"

    @cached_property
    def parsed(self) -> Parsed:
        rows, stored = self._stored
        if (kind := stored.dtype.kind) == "m":
            return _parsed(rows, _floats(pd.Series(stored).dt.total_seconds().array), unit="s")
        numeric = ("floating", "integer", "mixed-integer-float")
        if kind in "iufb" or (str(stored.dtype) == "object" and infer_dtype(stored) in numeric):
            try:
                return _parsed(rows, _floats(stored))
            except OverflowError:
                pass  # an integer past the largest float, which `cell_of` reads as infinity
        return self._from_text(rows, stored)

    def _from_text(self, rows: Rows, stored: Any) -> Parsed:
        try:
            codes, found = stored.factorize()
            distinct = np.asarray(found, dtype=object).tolist()
        except (TypeError, NotImplementedError, OverflowError):  # lists, or endless integers
            codes, distinct = np.where(stored.isna(), -1, np.arange(len(stored))), stored.tolist()
        if all(str(value).lower() in _FLAGS for value in distinct):
            distinct = [_FLAGS[str(value).lower()] for value in distinct]
        longest = max((len(value) for value in distinct if isinstance(value, str)), default=0)
        limits.check_length(longest, shorten(repr(self.name)))
        numbers, troubles = read_numbers(distinct, self.meaning, self.marks), []
        for cause, at in numbers.troubles.items():
            if (concerned := np.isin(codes, at)).any():
                first, where = codes[concerned.argmax()], positions(rows, len(codes))[concerned]
                troubles.append(Trouble(cause, where, distinct[first], numbers.values[first]))
        gaps = np.flatnonzero(np.isnan(numbers.values)).tolist()
        words = [at for at in gaps if isinstance(distinct[at], str) and failure_in(distinct[at])]
        failed = positions(rows, len(codes))[np.isin(codes, words)] if words else None
        spread = None if numbers.spread is None else np.append(numbers.spread, np.nan)[codes]
        parsed = _parsed(rows, np.append(numbers.values, np.nan)[codes], spread, numbers.unit)
        return parsed._replace(troubles=tuple(troubles), failed=failed)

    @property
    def cells(self) -> Cells:
        return self.parsed.cells

    @cached_property
    def some_values(self) -> Floats:
        values = self.cells.values
        return values[:: max(1, len(values) // _SAMPLE_ROWS)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds nothing but whole numbers."""
        return self.form == "number" and bool((self.some_values == self.some_values.round()).all())

    @property
    def is_bare(self) -> bool:
        """Whether neither header nor cells give its numbers a unit or a spread."""
        return not (self.meaning.unit or self.parsed.unit is not None) and self.cells.spread is None

    def numbers(self) -> Floats:
        """Each row's number, or its date's place in time; NaN where it has none."""
        if self.form == "number":
            return spread_out(self.cells.rows, self.cells.values, len(self.array))
        if self.array.dtype.kind == "M":
            return np.asarray(self.series.rank(), dtype=float)
        dates = pd.to_datetime(self.key.names, errors="coerce", format="mixed", utc=True)
        return np.asarray(pd.Series(dates).rank(), dtype=float)[self.key.codes]


def count(groups: Ints) -> int:
    return int(groups.max(initial=-1)) + 1


def split_by(groups: Ints, columns: Iterable[Column]) -> Ints:
    codes = [column.codes for column in columns]
    return combine(groups, *codes) if codes else groups


def _form_of(sample: Sequence[object], header: Header) -> Form:
    cells = [(value, cell) for value in sample if (cell := cell_of(value)) != MISSING]
    if not cells:
        return "empty"
    if all(str(value).lower() in _FLAGS for value, _ in cells):
        return "flag"
    dates = sum(isinstance(v, dt.date) or bool(_DATE.match(str(v)[:30])) for v, _ in cells)
    return "date" if 2 * dates > len(cells) else "number" if _are_numbers(cells, header) else "text"


def _are_numbers(cells: Sequence[tuple[object, Cell | None]], header: Header) -> bool:
    family = header.meaning.measure.family if header.meaning.measure else ""
    numbers = sum(c is not None and (not c.unit or bool(unit_of(c.unit, family))) for _, c in cells)
    # Cells such as "76/92" beside "70/90" are two numbers, unlike "5/11" beside "6/11".
    slashed = {c.unit if c else "" for v, c in cells if isinstance(v, str) and "/" in v}
    are_pairs = len(slashed) > 1 and any(unit.startswith(OUT_OF) for unit in slashed)
    enough = numbers >= (0.3 if header.kind == "measure" else 0.7) * len(cells)
    return enough and not are_pairs


def _floats(array: Any) -> Floats:
    if isinstance(array, pd.arrays.NumpyExtensionArray) and array.dtype.kind != "O":
        return np.asarray(array, dtype=float)
    return np.asarray(array.to_numpy(dtype=float, na_value=np.nan))


def _parsed(
    rows: Rows, values: Floats, spread: Floats | None = None, unit: str | None = None
) -> Parsed:
    # The minimum is NaN if any value is, so a full column needs no pass of its own to find gaps.
    cells, low = Cells(rows, values, spread), values.min(initial=np.inf)
    if np.isnan(low):
        cells = cells.keep(~np.isnan(values))
        low = cells.values.min(initial=np.inf)
    high = cells.values.max(initial=-np.inf)
    # A database that has no infinity, as MLflow's, stores the largest float for it.
    if (endless := sys.float_info.max * (1 - 1e-9)) <= max(high, -low):
        values = cells.values
        capped = np.where(abs(values) < endless, values, np.copysign(np.inf, values))
        cells, low, high = replace(cells, values=capped), capped.min(), capped.max()
    return Parsed(cells, float(low), float(high), unit)
