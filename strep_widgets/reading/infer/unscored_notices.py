"""What the user is told of columns that are not scored, though one might expect them to be."""

import re
from collections.abc import Iterator, Mapping

from ...core.errors import listing
from ...core.notices import Notice
from .columns import Column
from .questions import Decision, Question
from .reasons import Kind, Reason, Why

_SEVERAL = re.compile(r"[\W_]*\d[\d.]*\s?\w{0,2}\W*\s*[/|;]\s*\W*\d")


def about_unscored(ignored: Mapping[Column, Reason]) -> list[Notice | Question]:
    return [*_questions(ignored), *_passed_over(ignored), *_left_out(ignored)]


def _questions(ignored: Mapping[Column, Reason]) -> Iterator[Question]:
    for decision, why in ((Decision.GRID, Kind.GRID), (Decision.TRAINING, Why.TRAINING)):
        if found := [column for column, reason in ignored.items() if reason.why is why]:
            better = {c.name: c.header.meaning.better or "higher" for c in found[:6]}
            yield Question(decision, tuple(column.name for column in found), {"better": better})


def _left_out(ignored: Mapping[Column, Reason]) -> Iterator[Notice]:
    """Columns whose headers promise a measurement, and which are not scored all the same."""

    def is_surprising(column: Column, why: Kind | Why) -> bool:
        if why in (Kind.DATE, Kind.SPREAD):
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
    if several := [
        column for column in ignored if column.header.kind == "measure" and holds_several(column)
    ]:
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


def holds_several(column: Column) -> bool:
    return column.form == "text" and bool(_SEVERAL.match(str(column.sample[0])[:100]))
