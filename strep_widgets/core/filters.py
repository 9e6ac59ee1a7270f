"""Filters, which say what is compared at all, and the ranges that limits share with them.

A filter is a range `(lowest, highest)`, a list of the values to keep, or `{"without": [...]}`.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .arrays import Bools, Floats
from .errors import StrepError, listing, shorten, unknown
from .evaluations import Evaluations
from .frozen import FrozenDict, FrozenList
from .keys import UNKNOWN, Key, column_key, text_of
from .notices import Notice
from .schema import ROLES, is_number

Range: TypeAlias = tuple[float | None, float | None]
Filter: TypeAlias = Range | list[Any] | Mapping[str, list[Any]]
Filters: TypeAlias = Mapping[Any, Filter]

WITHOUT = "without"
SLACK = 1e-9
"""A value this near to an end, relatively, meets it: a mean of repeats is rarely exact."""


def check_range(kind: str, name: Hashable, ends: object, also: str = "") -> Range:
    low, high = ends if isinstance(ends, list | tuple) and len(ends) == 2 else ("", "")
    low = None if low == -float("inf") else low
    high = None if high == float("inf") else high
    if not all(end is None or is_number(end) for end in (low, high)):
        raise StrepError(
            f"The {kind} on {name!r} is {ends!r}. A {kind} is a pair (lowest, highest) in the "
            f"column's own unit, with None for an open end: {kind}s={{{name!r}: (None, 20)}}.{also}"
        )
    if low is not None and high is not None and low > high:
        raise StrepError(f"The {kind} on {name!r} is {ends!r}. Put the lowest value first.")
    return None if low is None else float(low), None if high is None else float(high)


def within(values: Floats, ends: Range) -> Bools:
    """NaN lies within no range."""
    low, high = (-np.inf if ends[0] is None else ends[0]), (np.inf if ends[1] is None else ends[1])
    return (values >= low - SLACK * abs(low)) & (values <= high + SLACK * abs(high))


def method_key(evaluations: Evaluations) -> Hashable:
    """The key of a filter on methods' whole names: their column, where they have just one."""
    schema = evaluations.table.schema
    if len(schema.method) == 1:
        return schema.method[0]
    name = "method"
    while name in evaluations.table.frame.columns:
        name = f"strep_{name}"
    return name


def is_by_name(evaluations: Evaluations, key: Hashable) -> bool:
    schema = evaluations.table.schema
    return key == method_key(evaluations) or key in schema.method


def check_filters(evaluations: Evaluations, given: object) -> Filters:
    if given is None:
        return FrozenDict()
    if not isinstance(given, Mapping):
        raise StrepError(
            f"filters is a mapping, not {shorten(repr(given))}. "
            "Write filters={'params': (None, 10), 'license': ['mit']}."
        )
    whole = evaluations.whole
    checked = {}
    for name, rule in given.items():
        key = _checked_key(whole, name)
        if (one := _checked_filter(whole, key, rule)) not in ((None, None), {WITHOUT: []}):
            checked[key] = one
    return FrozenDict(checked)


def _checked_key(evaluations: Evaluations, name: Hashable) -> Hashable:
    table, methods = evaluations.table, method_key(evaluations)
    valid = [methods, *table.schema.method, *table.schema.properties, *table.attributes.columns]
    if name in valid:
        return name
    if name == "method":
        return methods
    mend = ""
    if any(name == role or name in getattr(table.schema, role) for role in ROLES[1:]):
        mend = "That column divides the comparisons, so choose among its values with where=."
    elif name in table.schema.ignored:
        mend = f"That column is no attribute ({table.schema.ignored[name]})."
    raise unknown("filter", name, dict.fromkeys(valid), mend)


def _checked_filter(evaluations: Evaluations, key: Hashable, rule: object) -> Filter:
    if isinstance(rule, tuple):
        if _numbers(evaluations, key) is None:
            example = _spellings(evaluations, key)[0].used()[:2]
            raise StrepError(
                f"The filter on {key!r} is a tuple, which is a range, but that column holds no "
                f"numbers. Name the values to keep in a list: filters={{{key!r}: {example!r}}}."
            )
        return check_range("filter", key, rule, " A list names the values to keep.")
    if isinstance(rule, Mapping):
        if list(rule) != [WITHOUT]:
            raise StrepError(
                f"The filter on {key!r} is {shorten(repr(rule))}. To leave values out, write "
                f"filters={{{key!r}: {{'without': [...]}}}}."
            )
        return FrozenDict({WITHOUT: _values(evaluations, key, rule[WITHOUT])})
    return _values(evaluations, key, rule)


def _values(evaluations: Evaluations, key: Hashable, given: object) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    values = [v.item() if isinstance(v, np.generic) else v for v in (given if several else [given])]  # type: ignore[attr-defined]
    for value in values:
        is_a_setting = value is None and _numbers(evaluations, key) is None  # as in max_depth=None
        if not is_a_setting and (not pd.api.types.is_scalar(value) or pd.isna(value)):
            raise StrepError(
                f"The filter on {key!r} lists {shorten(repr(value))}. List numbers or text; a row "
                "with no value never passes. For a range, write a tuple such as (None, 10)."
            )
    plain = (v if isinstance(v, str | int | float | None) else text_of(v) for v in values)
    return FrozenList(sorted(plain, key=str) if isinstance(given, set) else plain)


def _numbers(evaluations: Evaluations, key: Hashable) -> Floats | None:
    """A property's or an attribute's value in each evaluation, if those are numbers."""
    if column := evaluations.by_name.get(key):
        return column.cells.by_row(len(evaluations))
    if key in evaluations.table.schema.properties:
        return np.full(len(evaluations), np.nan)
    if key not in evaluations.table.attributes.columns:
        return None
    values = evaluations.attribute(key)
    return values.to_numpy(float, na_value=np.nan) if values.dtype.kind in "iuf" else None


def _spellings(evaluations: Evaluations, key: Hashable) -> list[Key]:
    """What each evaluation answers to. A method answers to its name with and without additions."""
    table, first = evaluations.table, evaluations.first_run
    if key == method_key(evaluations):
        cells = [column_key(table.frame[key]).take(first)] if key in table.schema.method else []
        return [evaluations.keys["method"], table.keys["method"].take(first), *cells]
    if key in table.schema.method:
        return [column_key(table.frame[key]).take(first)]
    numbers = _numbers(evaluations, key)
    return [column_key(evaluations.attribute(key) if numbers is None else pd.Series(numbers))]


def _listed(evaluations: Evaluations, key: Hashable, values: list[Any]) -> Bools:
    texts = [text_of(value) for value in values]
    found = np.zeros(len(evaluations), dtype=bool)
    for spelling in _spellings(evaluations, key):
        found |= spelling.names.isin(texts)[spelling.codes]
    if UNKNOWN in texts and key in evaluations.table.attributes.columns:
        found &= evaluations.attribute(key).notna().to_numpy()
    return found


def passing(evaluations: Evaluations, key: Hashable, rule: Filter) -> Bools:
    """The evaluations that one filter keeps."""
    if isinstance(rule, tuple):
        numbers = _numbers(evaluations, key)
        return np.zeros(len(evaluations), bool) if numbers is None else within(numbers, rule)
    if isinstance(rule, Mapping):
        return ~_listed(evaluations, key, rule[WITHOUT])
    return _listed(evaluations, key, rule)


def kept_by(evaluations: Evaluations, filters: Filters) -> Bools:
    """The evaluations that pass every filter, or an error if none does."""
    passed = {key: passing(evaluations, key, rule) for key, rule in filters.items()}
    kept = np.logical_and.reduce([np.ones(len(evaluations), dtype=bool), *passed.values()])
    if not kept.any():
        tightest = min(passed, key=lambda key: passed[key].sum())
        raise StrepError(
            f"No row passes the filters. The one on {tightest!r} keeps fewest: "
            f"{passed[tightest].sum():,} of {len(kept):,}. {_extent(evaluations, tightest)} "
            "Widen it, or leave it out."
        )
    return np.asarray(kept)


def _extent(evaluations: Evaluations, key: Hashable) -> str:
    numbers = _numbers(evaluations, key)
    if numbers is None:
        return f"Its values are {listing(_spellings(evaluations, key)[0].used())}."
    if np.isnan(numbers).all():
        return "No row has a value there."
    return f"Its values run from {np.nanmin(numbers):g} to {np.nanmax(numbers):g}."


def about_filters(evaluations: Evaluations, filters: Filters) -> Iterator[Notice]:
    """Values to keep that no row has, which may be misspelt."""
    for key, rule in filters.items():
        if isinstance(rule, list):
            present = {name for one in _spellings(evaluations.whole, key) for name in one.used()}
            if absent := [value for value in rule if text_of(value) not in present]:
                message = f"The filter on {key!r} keeps {listing(absent)}, which no row has."
                yield Notice("filter_unmatched", message, (key,), warns=True)
