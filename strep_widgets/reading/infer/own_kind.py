"""What a column is by its own header and cells."""

import re

import numpy as np

from ...core.schema import QUALITY, ROLES
from ..headers.vocabulary import kind_of_word
from . import grids
from .columns import Column
from .kind_words import words
from .moments import is_moment
from .reasons import Kind

_BITS = (1, 2, 3, 4, 8, 16, 32, 64)
_TICK = re.compile("[✓✔☑✅√]")


def kind_of(column: Column, wanted: bool = False) -> Kind:
    """A `wanted` column is not taken for a point in time, or for a bound."""
    kind, form = column.header.kind, column.form
    if form == "empty":
        return Kind.SETTING if holds_ticks(column) and kind != "status" else Kind.EMPTY
    if (form == "date" and kind != "setting") or (not wanted and is_moment(column)):
        return Kind.DATE
    if kind == "knob":
        return Kind.SETTING
    if form != "number":
        return _of_text(column)
    return _of_unknown(column, wanted) if kind == "unknown" else _of_numbers(column)


def holds_ticks(column: Column) -> bool:
    """An ablation ticks the parts that each row has."""
    cells = column.sample if column.form == "empty" else ()
    return any(isinstance(cell, str) and _TICK.search(cell) for cell in cells)


def _of_text(column: Column) -> Kind:
    kind, measure = column.header.kind, column.header.meaning.measure
    if column.header.keys == ("source",) and all(map(_is_short, column.sample)):
        return Kind.INCIDENTAL  # "paper" or "ours", which may be all that tells two rows apart
    if kind == "date" and not any(map(str.isdigit, str(column.sample[0]))):
        return Kind.NOTE  # "submitted by"
    if kind != "measure":
        return Kind.TEXT if kind in ("unknown", "value", "undirected") else Kind(kind)
    if measure and measure.section == "parameters":
        return Kind.INCIDENTAL
    of_quality = measure is not None and measure.group == QUALITY
    is_outcome = of_quality if column.form == "flag" else column.header.keys[-1] in ("error", "err")
    return Kind.NOTE if is_outcome else Kind.TEXT


def _is_short(cell: object) -> bool:
    return len(str(cell)) <= 24 and not re.search(r"[/\\@]", str(cell))


def _of_numbers(column: Column) -> Kind:
    header = column.header
    if header.kind == "measure":
        return _of_measure(column) if header.meaning.measure else Kind.MEASURE
    if header.kind == "value" or header.keys == ("test",):
        return Kind.UNKNOWN
    if header.kind in (*ROLES, "metric", "run", "fold") and not column.is_whole:
        return Kind.UNKNOWN
    return Kind.UNKNOWN if _belies_its_name(column) else _of_named_numbers(column)


def _belies_its_name(column: Column) -> bool:
    """Measured decimals under a name such as "Code" or "head rate" are no note and no setting."""
    header, keys = column.header, {*column.header.keys}
    if header.kind == "progress":
        return column.reading.unit in ("ms", "s", "min", "h")  # how long one epoch takes
    if header.kind == "rank":
        return column.reading.high < 1 and "percentile" not in column.text.lower()
    if header.kind == "setting":
        # Nobody sets a mean, so "avg_temperature" is an outcome.
        drawn = bool(header.setting or (keys & words("drawn") and header.statistic != "centre"))
        loose = len(header.keys) > 1 and not drawn
    else:
        loose = header.kind in ("note", "id", "status", "host") or keys <= {"group", "category"}
    return loose and not column.is_whole and grids.look_measured(column.some_values)


def _of_named_numbers(column: Column) -> Kind:
    kind, keys = column.header.kind, column.header.keys
    if kind in ROLES:
        return Kind.FOLD if keys == ("split",) else Kind.SETTING
    if kind == "status" and keys[-1] in ("failed", "crashed") and column.reading.high > 1:
        return Kind.FAILURES
    if kind == "rank" and column.reading.high > 4 and grids.are_powers_of_two(column.some_values):
        return Kind.SETTING  # of an adapter or a factorisation
    if kind == "progress" and keys[-1] == "episode" and len(keys) > 1:
        return Kind.UNDIRECTED  # how many were evaluated
    if kind == "run" and kind_of_word(keys[0]) == "progress":
        return Kind.PROGRESS  # "epochs run"
    return Kind.WHOLE if kind == "undirected" and keys[-1] in ("n", "sample") else Kind(kind)


def _of_unknown(column: Column, wanted: bool) -> Kind:
    header, unit = column.header, column.reading.unit
    if not wanted and unit == "%" and column.is_whole and grids.recur(column.some_values):
        return Kind.SETTING
    if not wanted and _is_bound(column):
        return Kind.SPREAD
    if unit is not None or header.meaning.unit or column.reading.cells.spread is not None:
        return Kind.UNKNOWN
    if column.is_whole:
        return Kind.WHOLE
    return Kind.SETTING if grids.recur(column.some_values) else Kind.UNKNOWN


def _is_bound(column: Column) -> bool:
    """One end of an interval, as "lo" and "conf.high" are."""
    header = column.header
    named = bool({*header.keys} & {"lo", "hi", "conf"}) and {*header.stem} <= {"conf"}
    return named and header.statistic == "extreme"


def _of_measure(column: Column) -> Kind:
    """Some names of measurements are names of settings too, and whole values tell which."""
    header, reading = column.header, column.reading
    word, measure = header.keys[header.meaning.at], header.meaning.measure
    of_progress = kind_of_word(header.keys[-1]) == "progress"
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
