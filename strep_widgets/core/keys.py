"""Methods, datasets, tasks and environments as integer codes with names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .arrays import EVERY, Ints, Rows, any_in_group, combine, first_rows
from .schema import ROLES

UNKNOWN = "unknown"
_MANY = 1000
"""From this many distinct names on, pandas tidies them faster than a loop."""


@dataclass(frozen=True, eq=False, repr=False)
class Key:
    """Row `i` is called `names[codes[i]]`. The names are distinct strings."""

    codes: Ints
    names: pd.Index
    cells: Any = None
    """The column that it was made from, where that already spells every name."""

    @cached_property
    def spelled(self) -> Any:
        """Every row's name. Kept, so that new weights need not spell them out again."""
        return self.names.array.take(self.codes) if self.cells is None else self.cells

    @cached_property
    def listed(self) -> list[str]:
        """The names as a list, which is many times faster to go through."""
        return self.names.tolist()

    def some_names(self, most: int) -> list[str]:
        """From all over the table."""
        step = len(self.names) // most + 1
        return self.listed if step == 1 else self.names[::step].tolist()

    def take(self, rows: Rows) -> "Key":
        return self if rows is EVERY else Key(self.codes[rows], self.names)

    def at(self, rows: Rows) -> pd.Index:
        return self.names.take(self.codes[rows])

    def name(self, row: int) -> str:
        return str(self.names[int(self.codes[row])])

    def used(self) -> list[str]:
        """The names that some row has, in order of appearance."""
        return [str(name) for name in self.names.take(pd.unique(self.codes))]


def named(codes: Ints, names: "pd.Index | np.ndarray | list[str]") -> Key:
    """A key from names that may repeat; equal names become one."""
    merged, distinct = pd.factorize(pd.Index(names))
    return Key(codes if len(distinct) == len(merged) else merged[codes], pd.Index(distinct))


def rounded_text(text: str, digits: int = 4) -> str:
    """A number with many decimals to so many significant digits; any other text as it is."""
    return f"{float(text):.{digits}g}" if re.fullmatch(r"-?\d{1,4}\.\d{5,}(e-\d+)?", text) else text


def text_of(value: object) -> str:
    """A cell as a name: 224.0 reads "224", and an empty cell "unknown"."""
    if isinstance(value, float | np.floating):
        number = float(value)
        if number.is_integer() and abs(number) < 1e15:
            return str(int(number))
    return str(value).strip() or UNKNOWN


def column_key(column: pd.Series) -> Key:
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column))
    is_text = isinstance(column.dtype, pd.StringDtype) and column.dtype.name == "str"  # pandas 3
    try:
        codes, distinct = column.array.factorize() if is_text else pd.factorize(column)
    except (TypeError, NotImplementedError, OverflowError):  # lists, dictionaries, huge integers
        codes, distinct = pd.factorize(column.astype(object).map(str, na_action="ignore"))
    unnamed = [UNKNOWN] if codes.min(initial=0) < 0 else []
    if unnamed:
        codes = np.where(codes < 0, len(distinct), codes)
    if len(distinct) > _MANY and isinstance(distinct.dtype, pd.StringDtype):
        names = pd.Index(distinct).str.strip().astype(str)
        lengths = names.str.len()  # which are compared faster than the names
        if not unnamed and lengths.all() and lengths.equals(pd.Index(distinct).str.len()):
            return Key(codes, names, column.array.copy() if is_text else None)
        return named(codes, names.where(names != "", UNKNOWN).append(pd.Index(unnamed, dtype=str)))
    if is_text and not unnamed:
        key = Key(codes, pd.Index(distinct, copy=False), column.array.copy())
        if all(key.listed) and key.listed == [*map(str.strip, key.listed)]:
            return key
    texts = [*map(text_of, distinct.tolist()), *unnamed]
    index = pd.Index(texts, dtype=str)
    return Key(codes, index) if len(set(texts)) == len(texts) else named(codes, index)


def joined(keys: Sequence[Key], separator: str = " / ") -> Key:
    if len(keys) == 1:
        return keys[0]
    codes = combine(*(key.codes for key in keys))
    first = first_rows(codes)
    names = keys[0].at(first)
    for key in keys[1:]:
        names = names + separator + key.at(first)
    return named(codes, names)


def comparison_of(keys: Mapping[str, Key]) -> Ints:
    """Each row's comparison, numbered from 0 in order of appearance."""
    return combine(*(keys[role].codes for role in ROLES[1:]))


def of_evaluations(column: pd.Series, of_run: Ints, first_run: Ints) -> pd.Series:
    """The value that each evaluation's runs agree on, in the column's own type."""
    if np.count_nonzero(of_run >= 0) == len(first_run):
        return column.iloc[first_run].reset_index(drop=True)
    runs = np.flatnonzero((of_run >= 0) & column.notna().to_numpy())
    owner, codes = of_run[runs], column_key(column).codes
    chosen = first_run.copy()
    chosen[owner] = runs
    disputed = np.zeros(len(chosen), dtype=bool)
    disputed[owner] = any_in_group(codes[runs] != codes[chosen[owner]], owner)
    values = column.iloc[chosen].reset_index(drop=True)
    if not disputed.any():
        return values
    if isinstance(values.dtype, pd.SparseDtype):
        values = pd.Series(np.asarray(values))
    # Whole numbers and flags need their nullable types to have a gap.
    return (values.convert_dtypes() if values.dtype.kind in "iub" else values).mask(disputed)
