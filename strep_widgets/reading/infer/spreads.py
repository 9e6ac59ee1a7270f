"""Spreads that stand in columns of their own, and the number of repeats behind them."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ...core.arrays import Floats
from ...core.table import Cells
from ..headers.vocabulary import listed, vocabulary
from .columns import Column, Columns
from .properties import Described

_NO_DEVIATION = frozenset(("var", "variance", "iqr"))
_REPEATS = frozenset(("run", "seed", "fold", "trial", "repeat", "rep", "split"))


def attach_spreads(
    found: dict[Hashable, Described], columns: Columns, rest: list[Column]
) -> dict[Hashable, Hashable]:
    """Attach spreads and counts from the unused columns. Returns the property of each spread."""
    spreads = [c for c in rest if c.header.kind == "spread" and c.form == "number"]
    spreads = [c for c in spreads if not {*c.header.keys} & (listed("extreme") | _NO_DEVIATION)]
    owners: dict[Hashable, Hashable] = {}
    if not spreads:
        return owners
    by_stem = {columns[name].header.stem: name for name in found}
    order = list(columns)
    for spread in spreads:
        stem = spread.header.stem
        name = by_stem.get(stem) if stem else order[max(order.index(spread.name) - 1, 0)]
        if name in found and found[name].cells.spread is None:
            cells = found[name].cells
            factor = _factor(spread, found[name].described.unit)
            cells = replace(cells, spread=abs(_at(spread, cells)) * factor)
            found[name] = replace(
                found[name], cells=replace(cells, count=_count(spread, rest, cells))
            )
            owners[spread.name] = name
    return owners


def _factor(spread: Column, unit: str | None) -> float:
    symbols = vocabulary().symbols
    own = spread.reading.unit or spread.header.meaning.unit
    have, want = symbols.get(own) if own else None, symbols.get(unit or "")
    return have.size / want.size if have and want and have.family == want.family else 1.0


def _at(column: Column, cells: Cells) -> Floats:
    full = np.full(len(column.series), np.nan)
    full[column.reading.cells.rows] = column.reading.cells.values
    return np.where(np.isfinite(full), full, np.nan)[cells.rows]


def _count(spread: Column, rest: list[Column], cells: Cells) -> Floats | None:
    """How many repeats lie behind a standard deviation."""
    keys = {*spread.header.keys}
    if not keys & {"std", "stdev", "stddev", "sd", "standarddeviation"}:
        return None
    siblings = [c for c in rest if c.header.stem == spread.header.stem and c.form == "number"]
    if parts := [column for column in siblings if column.header.statistic == "part"]:
        filled = np.array([~np.isnan(_at(part, cells)) for part in parts])
        return np.asarray(filled.sum(axis=0), dtype=float)
    counts = [column for column in siblings if column.header.statistic == "count"]
    counts += [
        c
        for c in rest
        if c.header.keys[:1] in (("n",), ("num",)) and {*c.header.keys[1:]} <= _REPEATS
        if len(c.header.keys) > 1 and c.is_whole
    ]
    return _at(counts[0], cells) if counts else None
