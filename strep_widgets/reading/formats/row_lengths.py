"""Rows with more or fewer cells than the header, whose values may stand in the wrong columns."""

from itertools import accumulate, islice

from ...core.errors import StrepError, counted
from ...core.notices import Notice
from .heading import Heading, Row, filled_places, is_number, is_word

_SAMPLE = 20


def checked_rows(
    rows: list[Row], heading: Heading, offset: int, exact: bool
) -> tuple[list[Row], list[Notice]]:
    """The rows, with those blanked whose cells have slipped. `offset` rows come before them."""
    width, named = len(heading.names), heading.named_width
    odd = [
        at
        for at, row in enumerate(islice(rows, heading.end, None), heading.end)
        if len(row) != width and row and not row[0].startswith("#")
    ]
    for at in odd:
        _check(rows[at], offset + at + 1, width, exact)
    short = [at for at in odd if len(rows[at]) < named and len(filled_places(rows[at])) > 1]
    return _without_slipped(rows, short, heading, offset) if short else (rows, [])


def _check(row: Row, number: int, width: int, exact: bool) -> None:
    if "".join(row[width:]).strip() or (exact and len(row) < width):
        raise StrepError(
            f"Row {number:,} has {len(row)} cells where the header has {width}: "
            f"{', '.join(row)[:80]!r}. Put quotes round cells that hold the separator."
        )


def _without_slipped(
    rows: list[Row], short: list[int], heading: Heading, offset: int
) -> tuple[list[Row], list[Notice]]:
    named = heading.named_width
    whole = (row for row in islice(rows, heading.end, None) if len(row) >= named)
    sample = list(islice(whole, _SAMPLE))
    kinds = [sum(_kind(row[at]) for row in sample) for at in range(named)]
    slipped = {at for at in short if _has_slipped(rows[at], kinds)}
    notices = [
        _notice(sorted(slipped), rows, offset, "has slipped out of the columns, so it is left out"),
        _notice(sorted({*short} - slipped), rows, offset, "is read as if its last were empty"),
    ]
    kept = [() if at in slipped else row for at, row in enumerate(rows)]
    return kept, [notice for notice in notices if notice]


def _kind(cell: str) -> int:
    return 1 if is_number(cell) else -1 if is_word(cell) else 0


def _has_slipped(row: Row, kinds: list[int]) -> bool:
    """Whether its words and numbers fit the columns better with the gap in the middle."""
    own, gap = [_kind(cell) for cell in row], len(kinds) - len(row)
    gains = [(k * kinds[at] < 0) - (k * kinds[at + gap] < 0) for at, k in enumerate(own)]
    return max(accumulate(reversed(gains))) > 0


def _notice(places: list[int], rows: list[Row], offset: int, fate: str) -> Notice | None:
    if not places:
        return None
    more = f" So it is with {counted(len(places) - 1, 'other row')}." if len(places) > 1 else ""
    message = (
        f"Row {offset + places[0] + 1:,} ({', '.join(rows[places[0]])[:60]!r}) has fewer cells "
        f"than the header and {fate}.{more} Write a separator for each empty cell."
    )
    return Notice("short_rows", message, warns=True)
