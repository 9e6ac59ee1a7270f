"""What each column is, by its header, its cells and the columns beside it."""

import re
from collections.abc import Hashable, Mapping, Set

import numpy as np

from ...core.schema import QUALITY
from . import grids
from .columns import Column, Columns
from .kind_words import words
from .moments import shows_clock
from .own_kind import kind_of
from .reasons import Kind
from .settled import Settled

Kinds = Mapping[Column, Kind]
_HOUR = re.compile(r"(?<![\d:])(?!00:00:00)\d\d?:\d\d")
_MOST_BY_CHANCE = 2
"""More columns of twentieths than this are shares of twenty trials, rather than settings."""


def kinds_of(columns: Columns, settled: Settled, wanted: Set[Hashable]) -> Kinds:
    """The kind of every column but those left out. No `wanted` measurement is taken for less."""
    stated = {name: Kind(role) for role, names in settled.roles.items() for name in names}
    kinds = {
        column: stated.get(column.name) or kind_of(column, column.name in wanted)
        for column in columns.values()
        if column.name not in settled.left_out
    }
    kinds |= {c: Kind.DATE for c in _clocks_beside_dates(kinds) if c.name not in wanted}
    kinds |= dict.fromkeys(_sibling_scores(kinds), Kind.UNKNOWN)
    kinds |= dict.fromkeys(_false_spreads(kinds), Kind.UNKNOWN)
    return _with_grids(columns, kinds, wanted)


def _sibling_scores(kinds: Kinds) -> list[Column]:
    """Among several percentages with no known name, one may be whole, or be called "Context"."""
    scores = [c.reading for c, kind in kinds.items() if kind is Kind.UNKNOWN and _is_percent(c)]
    if len(scores) < 2:
        return []
    low, high = min(r.low for r in scores), max(r.high for r in scores)
    alike = [column for column, kind in kinds.items() if _may_be_score(column, kind)]
    return [c for c in alike if _is_percent(c) and low <= np.median(c.some_values) <= high]


def _false_spreads(kinds: Kinds) -> list[Column]:
    """A "Text-SE" with no "Text" beside it, and as large as its sibling "Text-CLIP", is a score."""
    spreads = [
        c for c, kind in kinds.items() if kind is Kind.SPREAD and c.header.keys[-1:] == ("se",)
    ]
    scores = [c for c, kind in kinds.items() if spreads and kind in (Kind.MEASURE, Kind.UNKNOWN)]
    stems = {column.header.stem for column in scores}
    least = {c.header.keys[0]: c.reading.low for c in scores if len(c.header.keys) > 1}
    return [
        column
        for column in spreads
        if column.form == "number" and column.header.stem not in stems
        if column.reading.low > least.get(column.header.keys[0], np.inf) / 2 > 0
    ]


def _may_be_score(column: Column, kind: Kind) -> bool:
    header = column.header
    if kind is Kind.WHOLE:
        return (
            header.kind == "unknown"
            and not _recurs(column)
            and not grids.are_multiples(column.some_values)
        )
    misnamed = kind in (Kind.RANK, Kind.UNDIRECTED, Kind.PROGRESS, Kind.SETTING)
    plain = len(header.keys) == 1 and not header.setting and header.keys[0] not in words("drawn")
    is_decimal = misnamed and plain and column.form == "number" and not column.is_whole
    return is_decimal and grids.look_measured(column.some_values)


def _is_percent(column: Column) -> bool:
    return column.reading.low >= 0 and 10 < column.reading.high <= 100


def _clocks_beside_dates(kinds: Kinds) -> list[Column]:
    """A "time" of 14:05 beside a "date" that has no time of its own."""
    dates = [c for c, kind in kinds.items() if kind is Kind.DATE and c.form == "date"]
    if not any(not _HOUR.search(str(c.sample[0])) for c in dates):
        return []
    times = [c for c, kind in kinds.items() if kind is Kind.MEASURE and c.header.keys == ("time",)]
    return [column for column in times if shows_clock(column)]


def _with_grids(columns: Columns, kinds: dict[Column, Kind], wanted: Set[Hashable]) -> Kinds:
    free = [c for c in kinds if c.name not in wanted and not columns.producer.is_objective(c.text)]
    unsure = [column for column in free if _is_unsure(column, kinds[column])]
    found = [column for column in unsure if grids.on_log_grid(column.some_values)]
    if any(map(_is_known_quality, kinds, kinds.values())):
        found += [*_on_even_grids(unsure), *(c for c in free if _is_doubling(c, kinds[c]))]
    with_grids = kinds | dict.fromkeys(found, Kind.GRID)
    return with_grids if {Kind.MEASURE, Kind.UNKNOWN} & {*with_grids.values()} else kinds


def _on_even_grids(unsure: list[Column]) -> list[Column]:
    even = [column for column in unsure if grids.on_even_grid(column.some_values)]
    return even if len(even) <= _MOST_BY_CHANCE else [*filter(_recurs, even)]


def _is_unsure(column: Column, kind: Kind) -> bool:
    """Plain decimals whose header does not prove them a measurement."""
    meaning = column.header.meaning
    if kind is not Kind.UNKNOWN and not (kind is Kind.MEASURE and meaning.doubtful):
        return False
    plain = column.reading.unit is None and column.reading.cells.spread is None
    is_value = column.header.kind == "value"
    return plain and not (meaning.unit or meaning.stated or is_value or column.is_whole)


def _is_doubling(column: Column, kind: Kind) -> bool:
    """A doubtful name such as "dp" over 1, 2, 4 and 8."""
    meaning = column.header.meaning
    if kind is not Kind.MEASURE or not meaning.doubtful or meaning.unit or not column.is_whole:
        return False
    return len(np.unique(column.some_values)) > 2 and grids.are_powers_of_two(column.some_values)


def _is_known_quality(column: Column, kind: Kind) -> bool:
    meaning = column.header.meaning
    of_quality = meaning.measure is not None and meaning.measure.group == QUALITY
    return kind is Kind.MEASURE and of_quality and not meaning.doubtful


def _recurs(column: Column) -> bool:
    return 3 * len(np.unique(column.some_values)) <= len(column.some_values)
