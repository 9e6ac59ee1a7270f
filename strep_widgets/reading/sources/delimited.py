"""CSV and TSV, with any usual separator, and tables printed with spaces."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .choices import Candidate, Choices, with_notices
from .heading import HEAD_ROWS, Row, find_heading
from .row_lengths import checked_rows

_SEPARATORS = ("\t", ";", ",", "|")
_ALIGNED = re.compile(r" {2,}|\t+")


def delimited_tables(text: str, choices: Choices) -> list[Candidate]:
    limits.check_shape(text.count("\n") - HEAD_ROWS, 0)
    stated = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    text = text[stated.end() :] if stated else text
    separator = stated[1] if stated else _separator(text[:200_000])
    rows = _rows(text, separator) if separator else _printed_rows(text)
    limits.check_shape(0, max(map(len, rows), default=0))
    return [
        Candidate(at, partial(_table, rows[part], part.start, separator is None, choices))
        for at, part in enumerate(grid.stacked_tables(rows))
    ]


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
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator not in "\t ")
    try:
        rows: list[Row] = list(map(tuple, reader))  # tuples, which the garbage collector skips
    except csv.Error as error:
        raise StrepError(
            f"Line {reader.line_num:,} has a cell longer than the limit of "
            f"{limits.CELL_CHARACTERS:,} characters, or a quote that is never closed. Mend it."
        ) from error
    if rows and rows[-1] and "\n" in rows[-1][-1] and text.count('"') % 2:
        line = reader.line_num - rows[-1][-1].rstrip("\n").count("\n")
        raise StrepError(f"A quote in line {line:,} is never closed. Close it, or remove it.")
    return rows


def _separator(sample: str) -> str | None:
    """The one that cuts most lines into the same number of cells."""
    merits = {separator: _merit(sample, separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best][0] else None


def _merit(sample: str, separator: str) -> tuple[float, bool, int]:
    try:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, HEAD_ROWS) if "".join(row).strip()]
    except csv.Error:
        return (0.1 if separator in sample else 0), False, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, False, 0
    width, count = widths.most_common(1)[0]
    # Decimal commas cut the data evenly too, but not the header.
    return round((count + widths.total()) / len(rows), 2), separator in "\t;", width
