"""Which of the columns that nobody has settled are properties."""

import re
from collections.abc import Iterator

import numpy as np

from ...core.errors import listing
from ...core.notices import Notice
from ...core.schema import Property
from . import duplicates
from .column_kinds import REASONS, kind_of
from .columns import Column, Columns
from .options import Request

NOT_GIVEN = "not among the given properties"
_SEVERAL = re.compile(r"[\W_]*\d[\d.]*\s?\w{0,2}\W*\s*[/|;]\s*\W*\d")


def choose_properties(columns: Columns, request: Request) -> list[Notice]:
    """Settle every remaining column in `request`, as a property or as ignored."""
    rest = [column for column in columns.values() if not request.settles(column.name)]
    kinds = {column: kind_of(column) for column in rest}
    if request.exact:
        for column, kind in kinds.items():
            request.ignored[column.name] = REASONS.get(kind, NOT_GIVEN)
        return []
    chosen = [column for column in rest if kinds[column] in ("measure", "unknown")]
    if not request.properties and "measure" not in kinds.values():
        chosen += [c for c in rest if kinds[c] == "whole" and not _counts_rows(c)]
        chosen = chosen or [c for c in rest if kinds[c] == "undirected" and not c.is_whole]
    unused = {column: why for column in chosen if (why := _why_unused(column, columns))}
    kept = [column for column in chosen if column not in unused]
    unused |= duplicates.among([*(columns[name] for name in request.properties), *kept], {*kept})
    scored = {*chosen} - {*unused}
    if not scored and not request.properties:
        scored = {*chosen}
    for column in rest:
        if column in scored:
            request.properties[column.name] = Property()
        else:
            request.ignored[column.name] = unused.get(column) or REASONS[kinds[column]]
    found = request.properties
    request.properties = {n: found[n] for n in (*request.leading, *columns) if n in found}
    return list(_passed_over([c for c in rest if c not in scored], kinds))


def _counts_rows(column: Column) -> bool:
    values = column.reading.cells.values
    return len(values) > 3 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _why_unused(column: Column, columns: Columns) -> str:
    if why := columns.producer.why_unused(column.text):
        return why
    reading = column.reading
    if reading.low == reading.high and len(reading.cells.values) > 1:
        if column.header.kind != "measure":
            return "has no known name, and is the same in every row"
        if reading.low in (0, -1):
            return f"is {reading.low:g} in every row, so it was not measured"
    return ""


def _passed_over(ignored: list[Column], kinds: dict[Column, str]) -> Iterator[Notice]:
    """Columns that the user may well have expected to count."""
    several = [
        column
        for column in ignored
        if column.header.kind == "measure"
        and column.form == "text"
        and _SEVERAL.match(str(column.sample[0])[:100])
    ]
    if several:
        names = tuple(column.name for column in several)
        message = (
            f"Cells of {listing(names)} hold several numbers, such as "
            f"{listing(several[0].sample[:1])}, so they are not scored. Give each its own column."
        )
        yield Notice("several_numbers", message, names, warns=True)
    if names := tuple(c.name for c in ignored if kinds[c] in ("whole", "undirected")):
        message = (
            f"Not scored, since no known name says what is better: {listing(names)}. "
            f"To score one, pass better={{{names[0]!r}: 'higher'}} or 'lower'."
        )
        yield Notice("unscored", message, names)
