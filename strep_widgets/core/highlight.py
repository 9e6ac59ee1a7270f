"""`highlight=`: the methods that a chart or a table marks as the author's own."""

from collections.abc import Iterable

from .errors import unknown
from .keys import text_of
from .outcome import Outcome

Highlight = Iterable[str] | str | None


def highlighted_names(outcome: Outcome, highlight: Highlight) -> frozenset[str]:
    """Each must be a method of the table, though a filter may have taken it out."""
    several = isinstance(highlight, Iterable) and not isinstance(highlight, str)
    given = () if highlight is None else highlight if several else [highlight]
    names, known = [text_of(name) for name in given], outcome.whole.keys["method"].names
    for name in names:
        if name not in known:
            raise unknown("method in highlight:", name, known)
    return frozenset(names)
