"""Which of the columns that nobody has settled are properties."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np

from ...core.errors import listing
from ...core.notices import Notice
from ...core.schema import Property
from . import duplicates, grids, training_metrics
from .column_kinds import Kinds
from .columns import Column, Columns
from .questions import Decision, Question
from .reasons import Kind, Reason, Why
from .settled import Settled

_MEASURED = (Kind.MEASURE, Kind.UNKNOWN)
_SEVERAL = re.compile(r"[\W_]*\d[\d.]*\s?\w{0,2}\W*\s*[/|;]\s*\W*\d")


def with_properties(
    columns: Columns, kinds: Kinds, settled: Settled, wanted: Set[Hashable]
) -> Settled:
    """Every remaining column is settled, as a property or as ignored."""
    rest = {column: kind for column, kind in kinds.items() if not settled.settles(column.name)}
    if settled.exact:
        return settled.ignoring(
            {c.name: Reason(Why.NOT_GIVEN if k in _MEASURED else k) for c, k in rest.items()}
        )
    chosen = _measurements(rest, bool(settled.properties), wanted)
    unused = _unused(columns, chosen, [columns[name] for name in settled.properties], wanted)
    if len(unused) == len(chosen) and not settled.properties:
        unused = {}
    scored = {c.name: columns.producer.property(c.text) for c in chosen if c not in unused}
    ignored = {c: unused.get(c) or Reason(kind) for c, kind in rest.items() if c.name not in scored}
    found: dict[Hashable, Property] = {**settled.properties, **scored}
    ordered = {name: found[name] for name in (*settled.leading, *columns) if name in found}
    settled = settled.ignoring({column.name: why for column, why in ignored.items()})
    return replace(settled, properties=ordered).saying(
        *_questions(ignored), *_passed_over(ignored), *_left_out(ignored)
    )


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


def _questions(ignored: Mapping[Column, Reason]) -> Iterator[Question]:
    for decision, why in ((Decision.GRID, Kind.GRID), (Decision.TRAINING, Why.TRAINING)):
        if found := [column for column, reason in ignored.items() if reason.why is why]:
            better = {c.name: c.header.meaning.better or "higher" for c in found[:6]}
            yield Question(decision, tuple(column.name for column in found), {"better": better})


def _left_out(ignored: Mapping[Column, Reason]) -> Iterator[Notice]:
    """Columns whose headers promise a measurement, and which are not scored all the same."""

    def is_surprising(column: Column, why: Kind | Why) -> bool:
        if why is Kind.DATE:
            return column.header.kind in ("measure", "unknown") and column.form == "number"
        return why is Why.WORDED and column.header.statistic not in ("part", "extreme")

    found = {c.name: reason for c, reason in ignored.items() if is_surprising(c, reason.why)}
    if found:
        shown = [f"{listing([name])} ({reason})" for name, reason in [*found.items()][:6]]
        more = f" and {len(found) - 6:,} more" if len(found) > 6 else ""
        message = f"Not scored: {', '.join(shown)}{more}. To score one, name it in better=."
        yield Notice("left_out", message, tuple(found))


def _passed_over(ignored: Mapping[Column, Reason]) -> Iterator[Notice]:
    """Columns that the user may well have expected to count."""
    if several := [column for column in ignored if _holds_several(column)]:
        names = tuple(column.name for column in several)
        message = (
            f"Cells of {listing(names)} hold several numbers, such as "
            f"{listing(several[0].sample[:1])}, so they are not scored. Give each its own column."
        )
        yield Notice("several_numbers", message, names, warns=True)
    if names := tuple(c.name for c, r in ignored.items() if r.why in (Kind.WHOLE, Kind.UNDIRECTED)):
        message = (
            f"Not scored, since no known name says what is better: {listing(names)}. "
            f"To score one, pass better={{{names[0]!r}: 'higher'}} or 'lower'."
        )
        yield Notice("unscored", message, names)
    for column, reason in ignored.items():
        if reason.why is Kind.FAILURES and column.reading.high > 0:
            message = (
                f"{column.name!r} counts up to {column.reading.high:g} failures in a run, and a "
                f"run in which much fails looks fast. To take such runs out, pass "
                f"filters={{{column.name!r}: (0, 0)}}."
            )
            yield Notice("failures", message, (column.name,), warns=True)


def _holds_several(column: Column) -> bool:
    is_text = column.header.kind == "measure" and column.form == "text"
    return is_text and bool(_SEVERAL.match(str(column.sample[0])[:100]))
