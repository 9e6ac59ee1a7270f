"""The table within a grid of cells: below titles, above footnotes, between blank rows."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError, listing
from ...core.notices import Notice
from ..cell_text import MISSING, mark_of, read_cell, value_of
from ..headers import read_header
from ..numbers import cell_of, unit_of
from ..results import Results
from ..shapes import distinct_names

Row = Sequence[Any]
HEAD_ROWS = 200
_TOTALS = re.compile(r"(grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|std|median", re.I)


@dataclass(frozen=True)
class Heading:
    names: list[Hashable]
    end: int
    """The first row below it."""


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _filled(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row) if not is_blank(cell)]


def _is_number(cell: object) -> bool:
    parts = None if is_blank(cell) else cell_of(cell)
    return bool(parts and parts.number and (not parts.unit or unit_of(parts.unit, "")))


def _is_word(cell: object) -> bool:
    return not is_blank(cell) and not _is_number(cell) and cell_of(cell) != MISSING


def find_heading(rows: Sequence[Row]) -> Heading | None:
    """The header among the first rows of a grid, or None where they are all blank."""
    filled = {at: cells for at, row in enumerate(rows[:HEAD_ROWS]) if (cells := _filled(row))}
    if not filled:
        return None
    counts = sorted(len(cells) for cells in filled.values())
    usual = Counter(count for count in counts if count > 1 or counts[-1] == 1).most_common(1)[0][0]
    usual = max(usual, counts[len(counts) // 2])
    lines = [at for at in filled if not str(rows[at][filled[at][0]]).startswith(("# ", "//"))]
    wide = [at for at in lines if len(filled[at]) >= max(min(2, usual), usual * 0.6)] or [*filled]
    # "Exported:, 2024-05-01" is as wide as a narrow table, but names no column.
    start = next((at for at in wide[:12] if _names_columns(rows[at])), wide[0])
    if any(sum(map(_is_number, rows[at])) > 1 for at in wide if at < start):
        start = wide[0]
    if start - 1 in filled and start - 1 not in lines and len(filled[start - 1]) >= usual:
        start -= 1
    levels = [start]
    below = [at for at in filled if at > start]
    numeric = [
        at for at in range(min(len(rows[start]), 300))
        if sum(at < len(rows[r]) and _is_number(rows[r][at]) for r in below[1:6]) > len(below[1:6]) / 2
    ]  # fmt: skip
    if numeric and below and _continues_heading(rows[below[0]], numeric):
        levels.append(below[0])
    elif start - 1 in filled and _spans(rows[start - 1], rows[start]):
        levels.insert(0, start - 1)
    names = _names([rows[at] for at in levels])
    end = levels[-1] + 1
    # pandas writes the name of the index in a row of its own below a header of two levels.
    if (
        len(levels) > 1
        and end in filled
        and all(is_blank(_at(names, at)) or at == 0 for at in filled[end])
    ):
        if all(read_header(str(rows[end][at])).exact for at in filled[end]):
            for at in filled[end]:
                names[at] = rows[end][at]
            end += 1
    if all(_is_number(cell) for cell in rows[start][1:]) and any(
        "." in str(cell) for cell in rows[start][1:]
    ) and not read_header(str(rows[start][0])).exact and not is_blank(rows[start][0]):  # fmt: skip
        raise StrepError(
            f"Its first row, {listing(rows[start], 4)}, holds numbers rather than names. "
            "Add a header row that names each column."
        )
    return Heading(distinct_names([None if is_blank(name) else name for name in names]), end)


def _at(row: Row, at: int) -> Any:
    return row[at] if at < len(row) else None


def _names_columns(row: Row) -> bool:
    headers = [read_header(cell) for cell in row[:60] if isinstance(cell, str) and cell.strip()]
    known = sum(header.kind == "measure" or header.exact for header in headers)
    return known >= 2 or (known == 1 and is_blank(row[0]) and not any(map(_is_number, row)))


def _continues_heading(row: Row, numeric: list[int]) -> bool:
    """Words above columns of numbers are units, or a second level of names."""
    cells = [_at(row, at) for at in numeric]
    words = [cell for cell in cells if _is_word(cell) or str(cell).strip(" ()[]") == "%"]
    known = [
        w
        for w in words
        if (h := read_header(f"({w})")).kind != "unknown"
        or h.statistic
        or h.meaning.unit
        or h.keys in (("test",), ("dev",), ("s",))
    ]
    return not any(map(_is_number, cells)) and bool(known) and len(words) * 2 >= len(cells)


def _spans(above: Row, row: Row) -> bool:
    """Whether a sparse row names groups of the columns below, whose names then repeat."""
    names = [cell for cell in row if not is_blank(cell)]
    return len(_filled(above)) > 1 and len(set(names)) < len(names)


def _text(cell: object) -> str:
    return "" if is_blank(cell) else " ".join(str(cell).split())


def _names(levels: list[Row]) -> list[Any]:
    width = max(map(len, levels))
    upper, lower = ([_text(_at(row, at)) for at in range(width)] for row in (levels[0], levels[-1]))
    if len(levels) == 1:
        return [re.sub(r"^# (?=model|method|name)", "", name, flags=re.I) for name in upper]
    names, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or (group if bottom else "")
        is_unit = bottom[:1] not in "([" and unit_of(bottom, "time") is not None
        shown = f"({bottom})" if is_unit else "" if bottom == group else bottom
        names.append(f"{group} {shown}".strip())
    return names


def of_rows(rows: Sequence[Row], decimal: str | None) -> Results:
    heading = find_heading(rows)
    if heading is None:
        return Results(pd.DataFrame())
    body = pd.DataFrame(rows[heading.end :], dtype=object)
    width = max(body.shape[1], len(heading.names))
    return finish(body.reindex(columns=range(width)), heading, decimal)


def finish(body: pd.DataFrame, heading: Heading, decimal: str | None) -> Results:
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
        return Results(frame)
    counts = frame.notna().sum(axis=1).to_numpy()
    keep = counts > 0
    first = frame.iloc[:, 0]
    if first.dtype.kind == "O":
        for at in np.flatnonzero((first == frame.columns[0]).to_numpy(dtype=bool, na_value=False)):
            keep[at] = sum(_text(cell) == name for name, cell in frame.iloc[at].items()) < 2
        lone = np.flatnonzero((counts == 1) & first.notna().to_numpy())
        for at in lone if frame.shape[1] > 1 else ():
            keep[at] = not _is_remark(str(first.iloc[at]), after_gap=at > 0 and not keep[at - 1])
    frame = _as_numbers(frame if keep.all() else frame[keep], decimal)
    frame, notices = _without_totals(frame)
    return Results(frame.reset_index(drop=True), _notices=notices, _decimal=decimal)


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
    end, labels = len(frame), []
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
