"""Results that a script printed as pairs, such as "oak: accuracy=0.9, time=2.5 s", in no table."""

import re
from collections import defaultdict

from ..raw_table import RawTable
from . import grid
from .levels import names_measure

_PAIR = re.compile(
    r"(?<![^\s,;|\[(])([^\W\d][^:=,;|]{0,79}?) *[:=] *"
    r"(-?\d[\d.]*(?:e[-+]?\d+)?(?: ?%| ?[a-zA-Zµ]{1,3}(?![\w:=]| \w*[:=]))?"
    r"(?: ?\(?(?:±|\+/-) ?[\d.]+%?\)?)?)(?![^\s,;|)\]])"
)
_NAMED = re.compile(r"([^:=|]+?)(?: *: | -+>? | *\| |  +) *([^\W\d].*)")
"""A name and what follows it."""
_TITLE = re.compile(
    r"(?i)^[\W_]*((model|method|algorithm|classifier)( name)? ?: *|results for )?|[^\w)]+$"
)


def table_in(text: str, decimal: str | None) -> RawTable | None:
    """Measurements belong to the name before or above them. Else each name has one number."""
    records, title = defaultdict[str, dict[str, str]](dict), ""
    for line in (line[:1000].strip() for line in text.split("\n") if re.search(r"\w", line)):
        named = _NAMED.fullmatch(line)
        if named and (pairs := _PAIR.findall(named[2])):
            records[_TITLE.sub("", named[1])].update(pairs)
        elif pairs := _PAIR.findall(line):
            records[title].update(pairs)
        else:
            title = _TITLE.sub("", line)
    measured = {name: record for name, record in records.items() if names_measure(record)}
    if len(measured) > 1:
        columns = [*{key: None for record in measured.values() for key in record}]
        rows = ([name, *map(record.get, columns)] for name, record in measured.items())
        return grid.of_rows([["method", *columns], *rows], decimal)
    title, record = max(records.items(), key=lambda item: len(item[1]), default=("", {}))
    header = (
        ["metric", "value"]
        if measured
        else ["method", title if names_measure([title]) else "value"]
    )
    return grid.of_rows([[title], header, *record.items()], decimal) if len(record) > 1 else None
