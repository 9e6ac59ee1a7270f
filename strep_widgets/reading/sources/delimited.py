"""CSV and TSV, with any usual separator."""

import csv
import io
import re
import warnings
from collections import Counter
from itertools import islice

import pandas as pd

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .choices import Choices
from .heading import HEAD_ROWS, Heading, find_heading

_SEPARATORS = ("\t", ";", ",", "|")
_ALIGNED = re.compile(r" {2,}|\t+")
_SMALL = 2_000_000
"""Up to this many characters, each line is checked; longer files go to pandas' faster parser."""


def read_delimited(text: str, choices: Choices) -> RawTable:
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    limits.check_shape(text.count("\n") - HEAD_ROWS, 0)
    stated = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    text = text[stated.end() :] if stated else text
    separator = stated[1] if stated else _separator(text[:200_000])
    if separator is None:
        lines = text.split("\n")
        aligned = all(_ALIGNED.search(line.strip()) for line in lines[:20] if line.strip())
        rows = [_ALIGNED.split(line.strip()) if aligned else line.split() for line in lines]
        heading = find_heading(rows)
        _check_widths(rows, heading, exact=True)
        return grid.of_rows(rows, choices.decimal or grid.decimal_of(rows[:HEAD_ROWS]))
    head = _rows(text, separator, HEAD_ROWS if len(text) > _SMALL else None)
    limits.check_shape(0, max(map(len, head), default=0))
    decimal = choices.decimal or grid.decimal_of(head[:HEAD_ROWS])
    heading = find_heading(head)
    _check_widths(head, heading, exact=False)
    if heading is not None and len(text) > _SMALL and decimal != ",":
        try:
            return grid.finish(_with_pandas(text, separator, heading), heading, decimal)
        except (pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError):
            pass  # the slower way below names the line
    rows = _rows(text, separator, None) if len(text) > _SMALL else head
    _check_widths(rows, heading, exact=False)
    return grid.of_rows(rows, decimal)


def _with_pandas(text: str, separator: str, heading: Heading) -> pd.DataFrame:
    with warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)
        # Older versions of pandas need the option to read every digit.
        warnings.filterwarnings("ignore", "The 'float_precision' argument is deprecated")
        return pd.read_csv(
            io.BytesIO(text.encode("utf-8", "replace")),
            sep=separator,
            names=range(len(heading.names)),
            index_col=False,
            skiprows=heading.end,
            dtype={at: str for at, name in enumerate(heading.names) if grid.is_name(name)},
            keep_default_na=False,
            na_values=["", "NaN", "nan"],
            skipinitialspace=separator != "\t",
            float_precision="round_trip",
            low_memory=False,
        )


def _rows(text: str, separator: str, most: int | None) -> list[list[str]]:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator not in "\t ")
    try:
        rows = list(islice(reader, most))
    except csv.Error as error:
        raise StrepError(
            f"Line {reader.line_num:,} has a cell longer than the limit of "
            f"{limits.CELL_CHARACTERS:,} characters, or a quote that is never closed. Mend it."
        ) from error
    if rows and rows[-1] and rows[-1][-1].count("\n") > 0 and text.count('"') % 2 and most is None:
        line = reader.line_num - rows[-1][-1].rstrip("\n").count("\n")
        raise StrepError(f"A quote in line {line:,} is never closed. Close it, or remove it.")
    return rows


def _separator(sample: str) -> str | None:
    """The one that cuts most lines into the same number of cells."""

    def merit(separator: str) -> tuple[float, bool, int]:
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

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best][0] else None


def _check_widths(rows: list[list[str]], heading: Heading | None, exact: bool) -> None:
    """A row with too many cells has a stray separator, which shifts the values that follow."""
    if heading is None:
        return
    width = len(heading.names)
    body = rows[heading.end :]
    longer = body and all(len(row) == width + 1 and row[-1].strip() for row in body if row)
    if longer and (exact or not any(re.fullmatch(r"\d+", row[-1]) for row in body if row)):
        heading.names.insert(0, "Unnamed: 0")  # R and pandas print no name above the row labels
        rows[heading.end - 1].insert(0, "")
        return
    for number, row in enumerate(body, heading.end + 1):
        too_many = len(row) > width and any(cell.strip() for cell in row[width:])
        if (too_many or (exact and 0 < len(row) < width and row != [""])) and row[0][:1] != "#":
            raise StrepError(
                f"Row {number:,} has {len(row)} cells where the header has {width}: "
                f"{', '.join(row)[:80]!r}. Put quotes round cells that hold the separator."
            )
