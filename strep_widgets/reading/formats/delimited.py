"""CSV and TSV, with any usual separator, and tables printed with spaces."""

import csv
import io
import re
import warnings
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError, counted
from ...core.notices import Notice
from .. import limits
from ..headers import read_header
from ..raw_table import RawTable
from . import grid, own_csv
from .candidates import Candidate, Tables
from .file import File
from .heading import HEAD_ROWS, Heading, find_heading
from .lines import Row, filled_places, is_number, is_word

_SEPARATORS = ("\t", ";", ",", "|")
_ALIGNED = re.compile(r" {2,}|\t+")
_SAMPLE = 20
_NUMBERS, _WORDS, _TEXT = "numbers", "words", "text"
"""Kinds of column. pandas takes words for text by itself, faster than when it is told to."""


def tables(file: File) -> Tables:
    text, decimal = file.text, file.choices.decimal
    stated = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    text = text[stated.end() :] if stated else text
    head = _start(text, HEAD_ROWS)[:2_000_000]
    separator = stated[1] if stated else _separator(head)
    if separator:
        # Each copy of a long file costs a fifth of the time that parsing it does.
        is_same = text.isascii() and len(text) == len(file.data) and b"\r" not in file.data
        data = file.data if is_same else text.encode()
        if whole := _own(data, separator, head):
            return whole
        is_long = len(_start(text, grid.TYPED_BY_HAND)) < len(text)
        if is_long and (whole := _long(data, separator, head, decimal)):
            return whole
    limits.check_shape(text.count("\n") - HEAD_ROWS, 0)
    rows = _rows(text, separator) if separator else _printed_rows(text)
    limits.check_shape(0, max(map(len, rows), default=0))
    return [
        Candidate(partial(_table, rows[part], part.start, separator is None, decimal))
        for part in grid.stacked_tables(rows)
    ]


def _start(text: str, lines: int) -> str:
    found = re.match(rf"(?:[^\n]*+\n){{{lines}}}", text)
    return found[0] if found else text


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    try:
        return [*map(tuple, reader)]  # tuples spare the collector
    except csv.Error as error:
        raise StrepError(
            f"A cell in line {reader.line_num:,} is longer than the limit of "
            f"{limits.CELL_CHARACTERS:,} characters. Shorten it, or close a quote that is open."
        ) from error


def _separator(head: str) -> str | None:
    """The one that cuts most lines into the same number of cells."""
    merits = {separator: _merit(head, separator) for separator in _SEPARATORS if separator in head}
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best][0] else None


def _merit(head: str, separator: str) -> tuple[float, bool, int]:
    try:
        rows = [row for row in _split(head, separator)[:HEAD_ROWS] if "".join(row).strip()]
    except StrepError:  # a long line, which this separator does not cut
        rows = []
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, False, 0
    width, count = widths.most_common(1)[0]
    # Decimal commas cut the data evenly too, but not the header.
    return round((count + widths.total()) / len(rows), 2), separator in "\t;", width


def _rows(text: str, separator: str) -> list[Row]:
    text = text.rstrip("\n") + "\n"
    rows = _split(text, separator)
    if rows[-1] and rows[-1][-1].endswith("\n") and not text.endswith('\n"\n'):
        line = text.count("\n") + 1 - rows[-1][-1].count("\n")
        raise StrepError(f"A quote in line {line:,} is never closed. Close it, or remove it.")
    if longest := max(chain.from_iterable(rows), key=len, default=""):
        line = text.count("\n", 0, text.find(longest[:1000].partition('"')[0])) + 1
        limits.check_length(len(longest), f"line {line:,}")
    return rows


def _printed_rows(text: str) -> list[Row]:
    lines = [line.strip() for line in text.split("\n")]
    limits.check_length(max(map(len, text.split())), "the file")
    aligned = all(_ALIGNED.search(line) for line in lines[:20] if line)
    return [_ALIGNED.split(line) if aligned and line else line.split() for line in lines]


def _table(rows: list[Row], offset: int, printed: bool, decimal: str | None) -> RawTable:
    heading = find_heading(rows)
    if _lacks_first_name(rows[heading.end :], len(heading.names), printed):
        heading = replace(heading, names=["Unnamed: 0", *heading.names])
    rows, notices = _checked_rows(rows, heading, offset, exact=printed)
    return grid.below(heading, rows, decimal).with_notices(*notices)


def _lacks_first_name(body: list[Row], width: int, printed: bool) -> bool:
    """R and pandas print no name above the row labels."""
    longer = bool(body) and all(len(row) == width + 1 and row[-1].strip() for row in body if row)
    return longer and (printed or not any(row[-1].isdecimal() for row in body if row))


def _own(data: bytes, separator: str, head: str) -> RawTable | None:
    """The file of `export.to_csv`, in which every name is meant as it stands."""
    names = next(iter(_split(head.partition("\n")[0], separator)), ())
    if separator != "," or not (roles := own_csv.roles_of(names)) or len({*names}) < len(names):
        return None
    if any(len(row) > len(names) for row in _split(head, separator)[:2]):
        return None
    kinds = [_TEXT if at < len(roles) else _NUMBERS for at in range(len(names))]
    frame = _even(data, separator, 1, kinds, skipinitialspace=False)
    return None if frame is None else RawTable(frame=frame.set_axis([*names], axis=1))


def _long(data: bytes, separator: str, first: str, decimal: str | None) -> RawTable | None:
    """What `_table` would give, ten times as fast; or None where some row needs a closer look."""
    head = _first_rows(first, separator)
    heading = find_heading(head)
    if {len(row) for row in head[heading.end :]} != {len(heading.names)}:
        return None
    limits.check_shape(0, len(heading.names))
    names, sample = heading.names, grid.below(heading, head, decimal)
    kinds = [
        _NUMBERS if _measures(sample.frame.get(name)) else _WORDS if is_word(cell) else _TEXT
        for name, cell in zip(names, head[-1], strict=True)
    ]
    frame = _even(data, separator, heading.end, kinds, decimal=sample.decimal or ".")
    if frame is None or (kinds[0] != _NUMBERS and frame[0].eq(str(names[0])).any()):
        return None  # the header may stand again below
    padded = b" " in data or (separator != "\t" and b"\t" in data)
    columns = {
        name: _typed(name, frame[at], sample.decimal, padded) for at, name in enumerate(names)
    }
    frame = pd.DataFrame(columns, copy=False)
    if frame[names[-1]].hasnans and frame.iloc[:, 1:].isna().all(axis=1).any():
        return None  # a blank line, a remark or a section's heading
    used = [name for name in names if name in sample.frame or frame[name].notna().any()]
    return grid.finished(frame if used == names else frame[used], sample.decimal, sample.caption)


def _first_rows(text: str, separator: str) -> list[Row]:
    """The titles, the header and a sample; all of them where a decimal comma may show itself."""
    rows = _split(text, separator)[:-1]
    titles = sum(len(row) < len(rows[-1]) for row in rows)
    return rows if grid.decimal_of(rows) else rows[: titles + 2 * _SAMPLE]


def _measures(column: "pd.Series[Any] | None") -> bool:
    """Whether its digits are surely amounts. Among other whole numbers, "007" may yet come."""
    if column is None or column.dtype.kind not in "if" or grid.is_name(column.name):
        return False
    return read_header(str(column.name)).kind == "measure" or bool((column % 1 > 0).any())


def _even(
    data: bytes, separator: str, skipped: int, kinds: list[str], **options: Any
) -> pd.DataFrame | None:
    """The rows below the header, if each has all its cells. A column of another kind is text.

    The first row must be no longer than the header: pandas would cut it, and later ones too.
    """
    width = len(kinds)
    options.setdefault("skipinitialspace", b" " in data)  # which slows the parser
    options["dtype"] = {at: str for at, kind in enumerate(kinds) if kind == _TEXT}
    gaps = (["", "nan", "NaN"] if kind == _NUMBERS else [""] for kind in kinds)
    options["na_values"] = dict(enumerate(gaps))
    try:
        # It warns of mixed columns, and of an option for pandas 2.
        with warnings.catch_warnings(action="ignore"):
            frame: pd.DataFrame = pd.read_csv(
                io.BytesIO(data.rstrip(b"\n") if data.endswith(b"\n\n") else data),
                sep=separator,
                skiprows=skipped,
                nrows=limits.ROWS + 1,
                names=range(width),
                index_col=False,
                keep_default_na=False,
                skip_blank_lines=False,
                float_precision="round_trip",
                **options,
            )
    except ValueError:
        return None
    found = [kind if _kind_of(frame[at]) == kind else _TEXT for at, kind in enumerate(kinds)]
    if found != kinds:
        return _even(data, separator, skipped, found, **options)
    # pandas pads a short row without a word, which leaves a gap in the last column.
    if frame[width - 1].hasnans and not _is_even(data.decode(), separator, skipped, width):
        return None
    return frame


def _kind_of(column: "pd.Series[Any]") -> str:
    if column.dtype.kind in "if":
        return _NUMBERS
    return _WORDS if pd.api.types.infer_dtype(column) == "string" else _TEXT


def _is_even(text: str, separator: str, skipped: int, width: int) -> bool:
    if '"' in text:
        return {*map(len, _split(text.rstrip("\n"), separator)[skipped:])} == {width}
    body = text.rstrip("\n").split("\n", skipped)[-1]
    return body.count(separator) == (body.count("\n") + 1) * (width - 1)


def _typed(name: Any, column: "pd.Series[Any]", decimal: str | None, padded: bool) -> Any:
    if column.dtype.kind in "if":
        return column.to_numpy()
    if any(map(is_word, column.head(_SAMPLE).dropna())) and column.dtype != object:
        return (column.str.strip().replace("", None) if padded else column).array
    codes, distinct = pd.factorize(column)
    texts = [text.strip() or None for text in distinct.tolist()]
    cells = np.array([*texts, None] if codes.min() < 0 else texts, dtype=object)
    return pd.Series(grid.typed(name, cells, pd.notna(cells), decimal)).array.take(codes)


def _checked_rows(
    rows: list[Row], heading: Heading, offset: int, exact: bool
) -> tuple[list[Row], list[Notice]]:
    """The rows, with those blanked whose cells have slipped. `offset` rows come before them."""
    width, named = len(heading.names), heading.named_width
    short = []
    for at, row in enumerate(islice(rows, heading.end, None), heading.end):
        if len(row) == width or not row or row[0].startswith("#"):
            continue
        if "".join(row[width:]).strip() or (exact and len(row) < width):
            raise StrepError(
                f"Row {offset + at + 1:,} has {len(row)} cells where the header has {width}: "
                f"{', '.join(row)[:80]!r}. Put quotes round cells that hold the separator."
            )
        if len(row) < named and len(filled_places(row)) > 1:
            short.append(at)
    return _without_slipped(rows, short, heading, offset) if short else (rows, [])


def _without_slipped(
    rows: list[Row], short: list[int], heading: Heading, offset: int
) -> tuple[list[Row], list[Notice]]:
    named = heading.named_width
    whole = (row for row in islice(rows, heading.end, None) if len(row) >= named)
    sample = list(islice(whole, _SAMPLE))
    kinds = [sum(_sign(row[at]) for row in sample) for at in range(named)]
    slipped = {at for at in short if _has_slipped(rows[at], kinds)}
    fates = {
        "has slipped out of the columns, so it is left out": sorted(slipped),
        "is read as if its last were empty": sorted({*short} - slipped),
    }
    kept = [() if at in slipped else row for at, row in enumerate(rows)]
    return kept, [_notice(places, rows, offset, fate) for fate, places in fates.items() if places]


def _sign(cell: str) -> int:
    """1 for a number, -1 for a word."""
    return 1 if is_number(cell) else -1 if is_word(cell) else 0


def _has_slipped(row: Row, kinds: list[int]) -> bool:
    """Whether its words and numbers fit the columns better with the gap in the middle."""
    own, gap = [_sign(cell) for cell in row], len(kinds) - len(row)
    gains = [(k * kinds[at] < 0) - (k * kinds[at + gap] < 0) for at, k in enumerate(own)]
    return max(accumulate(reversed(gains))) > 0


def _notice(places: list[int], rows: list[Row], offset: int, fate: str) -> Notice:
    more = f" So it is with {counted(len(places) - 1, 'other row')}." if len(places) > 1 else ""
    finding = (
        f"Row {offset + places[0] + 1:,} ({', '.join(rows[places[0]])[:60]!r}) has fewer cells "
        f"than the header and {fate}.{more}"
    )
    return Notice("short_rows", finding, warns=True, fix="Write a separator for each empty cell.")
