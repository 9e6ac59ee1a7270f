"""Spreads that stand in columns of their own, and the number of repeats behind them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...core.arrays import Floats, positions
from ...core.table import Cells
from ...core.units import conversion
from ..headers.vocabulary import listed
from .columns import Column, Columns
from .described import Described
from .samples import values_at

_NO_DEVIATION = frozenset(("var", "variance", "iqr"))
_DEVIATIONS = frozenset(("std", "stdev", "stddev", "sd", "standarddeviation"))
_REPEATS = frozenset(("run", "seed", "fold", "trial", "repeat", "rep", "split"))


def with_spreads(
    found: Mapping[Hashable, Described], columns: Columns, rest: Sequence[Column]
) -> tuple[dict[Hashable, Described], dict[Hashable, Hashable]]:
    """The properties with spreads and counts from the unused columns; and each spread's owner."""
    result = dict(found)
    owners: dict[Hashable, Hashable] = {}
    spreads = [column for column in rest if _is_spread(column)]
    if not spreads:
        return result, owners
    by_stem = {columns[name].header.stem: name for name in found}
    left_of = {name: before for before, name in pairwise(columns)}
    siblings: dict[tuple[str, ...], list[Column]] = defaultdict(list)
    for column in rest:
        siblings[column.header.stem].append(column)
    of_all = [column for column in rest if _counts_repeats(column)]
    # A bare "std" belongs to a bare "mean", or else to the column on its left.
    means = [name for name in found if _is_bare_mean(columns[name])]
    for spread in sorted(spreads, key=lambda column: not _DEVIATIONS & {*column.header.keys}):
        stem = spread.header.stem
        bare = means[0] if len(means) == 1 else left_of.get(spread.name)
        name = by_stem.get(stem) if stem else bare
        if name in result and result[name].cells.spread is None:
            result[name] = _with_spread(result[name], spread, siblings[stem], of_all)
            owners[spread.name] = name
    return result, owners


def _is_bare_mean(column: Column) -> bool:
    return not column.header.stem and "mean" in column.header.keys


def _is_spread(column: Column) -> bool:
    keys = {*column.header.keys}
    if column.header.kind != "spread" or keys & listed("extreme") or keys & _NO_DEVIATION:
        return False
    return column.form == "number"


def _counts_repeats(column: Column) -> bool:
    first, *others = column.header.keys or ("",)
    return first in ("n", "num") and bool(others) and {*others} <= _REPEATS and column.is_whole


def _with_spread(
    one: Described, spread: Column, siblings: Sequence[Column], of_all: Sequence[Column]
) -> Described:
    own = spread.reading.unit or spread.header.meaning.unit
    # "Accuracy std (%)" is in the unit of the accuracy, even where that proves to be a fraction.
    factor = 1 if own == "%" else float(conversion(own, one.described.unit))
    is_deviation = _DEVIATIONS & {*spread.header.keys}
    count = _count(siblings, of_all, one.cells) if is_deviation else None
    return replace(
        one, cells=replace(one.cells, spread=abs(_at(spread, one.cells)) * factor, count=count)
    )


def _at(column: Column, cells: Cells) -> Floats:
    values = values_at(column.reading.cells, positions(cells.rows, len(cells.values)))
    return np.where(np.isfinite(values), values, np.nan)


def _count(siblings: Sequence[Column], of_all: Sequence[Column], cells: Cells) -> Floats | None:
    """How many repeats lie behind a standard deviation."""
    numbers = [column for column in siblings if column.form == "number"]
    if parts := [column for column in numbers if column.header.statistic == "part"]:
        filled = np.array([~np.isnan(_at(part, cells)) for part in parts])
        return np.asarray(filled.sum(axis=0), dtype=float)
    counts = [*(column for column in numbers if column.header.statistic == "count"), *of_all]
    return _at(counts[0], cells) if counts else None
