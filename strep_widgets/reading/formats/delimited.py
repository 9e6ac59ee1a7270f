"""CSV and TSV, with any usual separator, and tables printed with spaces."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .choices import Candidate, Choices, with_notices
from .csv_cells import rows_of
from .heading import HEAD_ROWS, Row, find_heading
from .long_csv import by_column
from .row_lengths import checked_rows

_SEPARATORS = ("\t", ";", ",", "|")
_ALIGNED = re.compile(r" {2,}|\t+")


def delimited_tables(text: str, choices: Choices) -> list[Candidate]:
    lines = text.count("\n")
    limits.check_shape(lines - HEAD_ROWS, 0)
    stated = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    text = text[stated.end() :] if stated else text
    separator = stated[1] if stated else _separator(_head(text))
    if separator and lines > grid.TYPED_BY_HAND and (whole := _long(text, separator, choices)):
        return [Candidate(0, lambda: whole)]
    rows = _rows(text, separator) if separator else _printed_rows(text)
    limits.check_shape(0, max(map(len, rows), default=0))
    return [
        Candidate(at, partial(_table, rows[part], part.start, separator is None, choices))
        for at, part in enumerate(grid.stacked_tables(rows))
    ]


def _head(text: str) -> str:
    """The first lines, among which the header stands."""
    return "\n".join(text[:2_000_000].split("\n", 2 * HEAD_ROWS)[: 2 * HEAD_ROWS])


def _long(text: str, separator: str, choices: Choices) -> RawTable | None:
    head = rows_of(_head(text), separator).rows[:-1]
    heading = find_heading(head)
    if heading is None or {len(row) for row in head[heading.end :]} != {len(heading.names)}:
        return None
    limits.check_shape(0, len(heading.names))
    return by_column(text, separator, head, heading, choices.decimal)


def _table(rows: list[Row], offset: int, printed: bool, choices: Choices) -> RawTable:
    heading = find_heading(rows)
    if heading is None:
        return grid.of_rows(rows, choices.decimal)
    if _lacks_first_name(rows[heading.end :], len(heading.names), printed):
        heading = replace(heading, names=["Unnamed: 0", *heading.names])
    rows, notices = checked_rows(rows, heading, offset, exact=printed)
    return with_notices(grid.below(heading, rows, choices.decimal), notices)


def _lacks_first_name(body: list[Row], width: int, printed: bool) -> bool:
    """R and pandas print no name above the row labels."""
    longer = bool(body) and all(len(row) == width + 1 and row[-1].strip() for row in body if row)
    return longer and (printed or not any(row[-1].isdecimal() for row in body if row))


def _printed_rows(text: str) -> list[Row]:
    lines = [line.strip() for line in text.split("\n")]
    aligned = all(_ALIGNED.search(line) for line in lines[:20] if line)
    return [_ALIGNED.split(line) if aligned and line else line.split() for line in lines]


def _rows(text: str, separator: str) -> list[Row]:
    rows, open_quote = rows_of(text, separator)
    if open_quote:
        line = text.rstrip("\n").count("\n") + 1 - rows[-1][-1].rstrip("\n").count("\n")
        raise StrepError(f"A quote in line {line:,} is never closed. Close it, or remove it.")
    if longest := max(chain.from_iterable(rows), key=len, default=""):
        line = text.count("\n", 0, text.find(longest[:1000].partition('"')[0])) + 1
        limits.check_length(len(longest), f"line {line:,}")
    return rows


def _separator(sample: str) -> str | None:
    """The one that cuts most lines into the same number of cells."""
    merits = {separator: _merit(sample, separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best][0] else None


def _merit(sample: str, separator: str) -> tuple[float, bool, int]:
    if separator not in sample:
        return 0, False, 0
    rows = [row for row in rows_of(sample, separator).rows[:HEAD_ROWS] if "".join(row).strip()]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, False, 0
    width, count = widths.most_common(1)[0]
    # Decimal commas cut the data evenly too, but not the header.
    return round((count + widths.total()) / len(rows), 2), separator in "\t;", width
