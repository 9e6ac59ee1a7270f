"""Which of the columns that nobody has settled are properties."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import replace

import numpy as np

from . import duplicates, grids, training_metrics
from .column_kinds import Kinds
from .columns import Column, Columns
from .reasons import Kind, Reason, Why
from .settled import Settled
from .unscored_notices import about_unscored

_MEASURED = (Kind.MEASURE, Kind.UNKNOWN)


def with_properties(
    columns: Columns, kinds: Kinds, settled: Settled, wanted: Set[Hashable]
) -> Settled:
    """Every remaining column is settled, as a property or as ignored."""
    rest = {column: kind for column, kind in kinds.items() if not settled.settles(column.name)}
    if settled.exact:
        return settled.ignoring({c.name: _not_given(kind) for c, kind in rest.items()})
    chosen = _measurements(rest, bool(settled.properties), wanted)
    unused = _unused(columns, chosen, [columns[name] for name in settled.properties], wanted)
    scored = {*chosen} - {*unused}
    if not scored and not settled.properties:
        scored = {*chosen}
    ignored = {c: unused.get(c, Reason(kind)) for c, kind in rest.items() if c not in scored}
    settled = _scoring(columns, settled, scored).ignoring({c.name: r for c, r in ignored.items()})
    return settled.saying(*about_unscored(ignored))


def _not_given(kind: Kind) -> Reason:
    return Reason(Why.NOT_GIVEN if kind in _MEASURED else kind)


def _scoring(columns: Columns, settled: Settled, scored: Set[Column]) -> Settled:
    found = {**settled.properties, **{c.name: columns.producer.property(c.text) for c in scored}}
    order = (*settled.leading, *columns)
    return replace(settled, properties={name: found[name] for name in order if name in found})


def _measurements(rest: Kinds, has_properties: bool, wanted: Set[Hashable]) -> list[Column]:
    def of(*kinds: Kind) -> list[Column]:
        return [column for column, kind in rest.items() if kind in kinds]

    if has_properties or of(Kind.MEASURE):
        return of(*_MEASURED)
    whole = [column for column in of(Kind.WHOLE) if not _counts_rows(column)]
    if of(Kind.UNKNOWN):
        whole = [c for c in whole if c.name in wanted or not grids.are_multiples(c.some_values)]
    return [*of(Kind.UNKNOWN), *whole] or [c for c in of(Kind.UNDIRECTED) if not c.is_whole]


def _counts_rows(column: Column) -> bool:
    reading = column.reading
    size = len(reading.cells.values)
    if size <= 3 or reading.low not in (0, 1) or reading.high - reading.low != size - 1:
        return False
    return len(np.unique(reading.cells.values)) == size


def _unused(
    columns: Columns, chosen: Sequence[Column], stated: Sequence[Column], wanted: Set[Hashable]
) -> dict[Column, Reason]:
    """The measurements that say nothing, or nothing new."""
    free = [column for column in chosen if column.name not in wanted]
    unused = {column: why for column in free if (why := _why_unused(column, columns))}
    kept = [*stated, *(column for column in chosen if column not in unused)]
    repeats = duplicates.among(kept, {*free} - {*unused})
    unused |= {column: Reason(Why.WORDED, str(why)) for column, why in repeats.items()}
    trained = training_metrics.beside_validation([c for c in kept if c not in unused])
    return unused | {c: Reason(Why.TRAINING, trained[c].name) for c in free if c in trained}


def _why_unused(column: Column, columns: Columns) -> Reason | None:
    if why := columns.producer.why_unused(column.text):
        return Reason(Why.WORDED, why)
    reading = column.reading
    if reading.low == reading.high and len(reading.cells.values) > 1:
        if column.header.kind != "measure":
            return Reason(Why.CONSTANT)
        if reading.low in (0, -1):
            return Reason(Why.UNMEASURED, reading.low)
    return None
