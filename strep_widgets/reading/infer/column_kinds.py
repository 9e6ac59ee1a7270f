"""What each column is, by its header, its cells and the columns beside it."""

import re
from collections.abc import Hashable, Mapping, Set

import numpy as np

from ...core.schema import QUALITY, ROLES
from ..headers.vocabulary import vocabulary
from . import grids
from .columns import Column, Columns
from .moments import is_moment, shows_clock
from .reasons import Kind

Kinds = Mapping[Column, Kind]
_HOUR = re.compile(r"(?<![\d:])(?!00:00:00)\d\d?:\d\d")
_BITS = (1, 2, 3, 4, 8, 16, 32, 64)
_MOST_BY_CHANCE = 2
"""More columns of twentieths than this are shares of twenty trials, rather than settings."""


def kinds_of(columns: Columns, left_out: Set[Hashable], wanted: Set[Hashable]) -> Kinds:
    """The kind of every column but those `left_out`. No `wanted` measurement is taken for less."""
    kinds = {c: kind_of(c, c.name in wanted) for c in columns.values() if c.name not in left_out}
    kinds |= {c: Kind.DATE for c in _clocks_beside_dates(kinds) if c.name not in wanted}
    return _with_grids(columns, kinds, wanted)


def _clocks_beside_dates(kinds: Kinds) -> list[Column]:
    """A "time" of 14:05 beside a "date" that has no time of its own."""
    dates = [c for c, kind in kinds.items() if kind is Kind.DATE and c.form == "date"]
    if not any(not _HOUR.search(str(c.sample[0])) for c in dates):
        return []
    times = [c for c, kind in kinds.items() if kind is Kind.MEASURE and c.header.keys == ("time",)]
    return [column for column in times if shows_clock(column)]


def _with_grids(columns: Columns, kinds: dict[Column, Kind], wanted: Set[Hashable]) -> Kinds:
    unsure = [c for c, kind in kinds.items() if _is_unsure(c, kind) and c.name not in wanted]
    unsure = [c for c in unsure if not columns.producer.is_objective(c.text)]
    found = [column for column in unsure if grids.on_log_grid(column.some_values)]
    if any(_is_known_quality(column, kind) for column, kind in kinds.items()):
        even = [column for column in unsure if grids.on_even_grid(column.some_values)]
        found += [c for c in even if len(even) <= _MOST_BY_CHANCE or _recurs(c)]
    with_grids = kinds | dict.fromkeys(found, Kind.GRID)
    return with_grids if {Kind.MEASURE, Kind.UNKNOWN} & {*with_grids.values()} else kinds


def _is_unsure(column: Column, kind: Kind) -> bool:
    """Plain decimals whose header does not prove them a measurement."""
    meaning = column.header.meaning
    if kind is not Kind.UNKNOWN and not (kind is Kind.MEASURE and meaning.doubtful):
        return False
    plain = column.reading.unit is None and column.reading.cells.spread is None
    is_value = column.header.kind == "value"
    return plain and not (meaning.unit or meaning.stated or is_value or column.is_whole)


def _is_known_quality(column: Column, kind: Kind) -> bool:
    meaning = column.header.meaning
    of_quality = meaning.measure is not None and meaning.measure.group == QUALITY
    return kind is Kind.MEASURE and of_quality and not meaning.doubtful


def _recurs(column: Column) -> bool:
    return 3 * len(np.unique(column.some_values)) <= len(column.some_values)


def kind_of(column: Column, wanted: bool = False) -> Kind:
    """What a column is by its own header and cells."""
    kind, form = column.header.kind, column.form
    if form == "empty":
        return Kind.EMPTY
    if (form == "date" and kind != "setting") or (not wanted and is_moment(column)):
        return Kind.DATE
    if kind == "knob":
        return Kind.SETTING
    return _of_numbers(column) if form == "number" else _of_text(column)


def _of_text(column: Column) -> Kind:
    kind, measure = column.header.kind, column.header.meaning.measure
    if kind != "measure":
        return Kind.TEXT if kind in ("unknown", "value", "undirected") else Kind(kind)
    if measure and measure.section == "parameters":
        return Kind.INCIDENTAL
    of_quality = measure is not None and measure.group == QUALITY
    is_outcome = of_quality if column.form == "flag" else column.header.keys[-1] in ("error", "err")
    return Kind.NOTE if is_outcome else Kind.TEXT


def _of_numbers(column: Column) -> Kind:
    header = column.header
    if header.kind == "measure":
        return _of_measure(column) if header.meaning.measure else Kind.MEASURE
    if header.kind == "value" or header.keys == ("test",):
        return Kind.UNKNOWN
    if header.kind == "unknown":
        return _of_unknown(column)
    if header.kind in (*ROLES, "metric", "run", "fold") and not column.is_whole:
        return Kind.UNKNOWN
    return _of_named_numbers(column)


def _of_named_numbers(column: Column) -> Kind:
    kind, keys = column.header.kind, column.header.keys
    if kind in ROLES:
        return Kind.FOLD if keys == ("split",) else Kind.SETTING
    if kind == "status" and keys[-1] in ("failed", "crashed") and column.reading.high > 1:
        return Kind.FAILURES
    return Kind.WHOLE if kind == "undirected" and keys[-1] in ("n", "sample") else Kind(kind)


def _of_unknown(column: Column) -> Kind:
    if column.reading.unit is not None or column.header.meaning.unit:
        return Kind.UNKNOWN
    if column.is_whole:
        return Kind.WHOLE
    return Kind.SETTING if grids.recur(column.some_values) else Kind.UNKNOWN


def _of_measure(column: Column) -> Kind:
    """Some names of measurements are names of settings too, and whole values tell which."""
    header, reading = column.header, column.reading
    word, measure = header.keys[header.meaning.at], header.meaning.measure
    of_progress = vocabulary().kinds.get(header.keys[-1], ("",))[0] == "progress"
    ambiguous = of_progress or word in ("precision", "size", "r", "p")
    if not ambiguous or header.meaning.unit or reading.unit is not None or not column.is_whole:
        return Kind.MEASURE
    if _is_set_by_hand(word, column):
        return Kind.SETTING
    return Kind.UNDIRECTED if of_progress and measure and measure.group == QUALITY else Kind.MEASURE


def _is_set_by_hand(word: str, column: Column) -> bool:
    if word == "precision":
        return column.reading.high > 1 and bool(np.isin(column.some_values, _BITS).all())
    return word in ("r", "p") or (word == "size" and not (column.some_values % 8).any())
