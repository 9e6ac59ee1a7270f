"""The table within a grid of cells: below its header, above footnotes, between blank rows."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import listing
from ...core.notices import Notice
from ..cells.numbers import cell_of
from ..cells.text import mark_of, read_cell, value_of
from ..headers.header import read_header
from ..headers.unique_names import distinct_names
from ..raw_table import RawTable
from .heading import Heading, Row, cell_text, find_heading

_TOTALS = re.compile(r"(grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|std|median", re.I)


def of_rows(rows: Sequence[Row], decimal: str | None) -> RawTable:
    heading = find_heading(rows)
    if heading is None:
        return RawTable(frame=pd.DataFrame())
    width = max(len(heading.names), *map(len, rows))
    padded = [[*row, *[None] * (width - len(row))] for row in rows[heading.end :]]
    return finish(pd.DataFrame(padded, columns=range(width), dtype=object), heading, decimal)


def finish(body: pd.DataFrame, heading: Heading, decimal: str | None) -> RawTable:
    """Name the columns, drop what is not data, and turn plain numbers into numbers."""
    names = distinct_names([*heading.names, *[None] * (body.shape[1] - len(heading.names))])
    columns = {name: _stripped(body.iloc[:, at]) for at, name in enumerate(names)}
    columns = {
        name: column
        for name, column in columns.items()
        if not str(name).startswith("Unnamed: ") or column.notna().any()
    }
    frame = pd.DataFrame(columns)
    if frame.empty:
        return RawTable(frame=frame)
    counts = frame.notna().sum(axis=1).to_numpy()
    keep = counts > 0
    first = frame.iloc[:, 0]
    if first.dtype.kind == "O":
        for at in np.flatnonzero((first == frame.columns[0]).to_numpy(dtype=bool, na_value=False)):
            keep[at] = sum(cell_text(cell) == name for name, cell in frame.iloc[at].items()) < 2
        lone = np.flatnonzero((counts == 1) & first.notna().to_numpy())
        for row in lone.tolist() if frame.shape[1] > 1 else ():
            after_gap = row > 0 and not keep[row - 1]
            keep[row] = not _is_remark(str(first.iloc[row]), after_gap)
    frame = _as_numbers(frame if keep.all() else frame[keep], decimal)
    frame, notices = _without_totals(frame)
    return RawTable(frame=frame.reset_index(drop=True), notices=notices, decimal=decimal)


def _is_remark(text: str, after_gap: bool) -> bool:
    return (
        after_gap
        or text.startswith(("#", "*", "†", "//", "("))
        or ": " in text
        or text.count(" ") > 3
    )


def _stripped(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if column.dtype.kind != "O":
        return column
    codes, distinct = pd.factorize(column)
    cells = [
        (cell.strip() or None) if isinstance(cell, str) else cell for cell in distinct.tolist()
    ]
    return pd.Series(np.array([*cells, None], dtype=object)[codes], column.index, dtype=object)


def _as_numbers(frame: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    plain = re.compile(
        r"-?(0|[1-9]\d{0,17})" + rf"({re.escape(decimal or '.')}\d+)?([eE][-+]?\d+)?"
    )
    columns = {}
    for name, column in frame.items():
        if column.dtype == object:
            codes, found = pd.factorize(column)
            distinct = found.tolist()
            texts = all(isinstance(cell, str) and plain.fullmatch(cell) for cell in distinct)
            if texts and not is_name(name):
                values = np.array([*(float(c.replace(",", ".")) for c in distinct), np.nan])[codes]
                whole = (
                    all(cell.lstrip("-").isdecimal() for cell in distinct)
                    and codes.min(initial=0) >= 0
                )
                column = pd.Series(values.astype(np.int64) if whole else values, column.index)
            else:
                column = column.infer_objects()
        columns[name] = column
    return pd.DataFrame(columns)


def is_name(header: Hashable) -> bool:
    """Whether a column's digits are names, in which 1.10 is not 1.1."""
    found = read_header(str(header))
    return found.keys == ("version",) or (found.kind == "method" and found.preference < 2)


def _without_totals(frame: pd.DataFrame) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    """Drop last rows such as "Total", unless they are methods: "Mean" is a common baseline."""
    end, labels = len(frame), list[str]()
    while end > 2:
        label = next((c for c in frame.iloc[end - 1] if not pd.isna(c)), None)
        if not isinstance(label, str) or not _TOTALS.fullmatch(label.strip("*: ")):
            break
        end, labels = end - 1, [label, *labels]
    if not labels:
        return frame, ()
    sure = any(re.search("total|sum|gesamt|std", label, re.I) for label in labels)
    if not sure and not any(_sums_up(frame.iloc[: end + 1, at]) for at in range(frame.shape[1])):
        return frame, ()
    message = f"Left out {listing(labels)} at the end of the table, which sums up the rows above."
    return frame.iloc[:end].infer_objects(), (Notice("totals", message),)


def _sums_up(column: "pd.Series[Any]") -> bool:
    cells = [None if pd.isna(cell) else cell_of(cell) for cell in column.iloc[-10_000:]]
    values = np.array([value_of(cell.number, ".") for cell in cells if cell and cell.number])
    if len(values) < 3 or not cells[-1] or not np.isfinite(values).all() or not np.ptp(values):
        return False
    return bool(abs(values[:-1].mean() - values[-1]) <= np.ptp(values) * 0.02)


def decimal_of(rows: Sequence[Row]) -> str | None:
    """A comma, if the cells prove that to be the decimal mark."""
    texts = (cell for row in rows for cell in row[:300] if isinstance(cell, str))
    cells = (read_cell(text) for text in texts if "," in text or "." in text)
    marks = Counter(mark_of(cell.number) for cell in cells if cell and "e" not in cell.number)
    return "," if marks[","] > marks["."] else None
