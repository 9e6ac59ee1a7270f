"""The table within a grid of cells: below its header, above footnotes, between blank rows."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..cells.text import mark_of, read_cell
from ..headers import distinct_names, read_header
from ..raw_table import RawTable
from ..shapes import without_totals
from .captions import caption_of, says_what_is_measured
from .heading import HEAD_ROWS, Heading, find_heading, is_unnamed, names_columns
from .lines import Row, cell_text, filled_places, is_number, is_word

_WHOLE = r"-?+(?:0|[1-9][0-9]{0,17}+)"
TYPED_BY_HAND = 2_000
"""Only in a grid of up to this many rows are further tables looked for."""
SECTION = "group"
"""The name of the column that the headings become."""


def stacked_tables(rows: Sequence[Row]) -> list[slice]:
    """Where each table lies: another begins with a header of its own below a gap."""
    starts, header, has_numbers, gap = [0], list[str](), False, None
    for at, row in enumerate(rows if len(rows) <= TYPED_BY_HAND else ()):
        cells = [cell_text(row[place]) for place in filled_places(row)]
        if len(cells) < 2:
            gap = at if gap is None and not cells else gap
            continue
        if any(map(is_number, cells[:300])):
            has_numbers = bool(header)
        elif cells[1:] == header[1:] and (cells == header or _is_title(header[0])):
            pass  # the same table goes on
        elif names_columns(row) and (gap is not None or not has_numbers):
            starts += [gap] if has_numbers and gap is not None else []
            header, has_numbers = cells, False
        gap = None
    if not has_numbers and len(starts) > 1:
        starts.pop()
    return [slice(start, end) for start, end in pairwise([*starts, len(rows)])]


def of_rows(rows: Sequence[Row], decimal: str | None) -> RawTable:
    return below(find_heading(rows), rows, decimal)


def below(heading: Heading, rows: Sequence[Row], decimal: str | None) -> RawTable:
    """Name the columns, drop what is not data, and turn plain numbers into numbers."""
    decimal = decimal or decimal_of(rows[:HEAD_ROWS])
    cells = _cells(rows[heading.end :], heading.named_width)
    names = distinct_names([*heading.names, *[None] * (cells.shape[1] - len(heading.names))])
    filled = pd.notna(cells)
    used = [at for at, some in enumerate(filled.any(axis=0)) if some or not is_unnamed(names[at])]
    if not used:
        return RawTable(frame=pd.DataFrame())
    names, cells = [names[at] for at in used], cells[:, used]
    names, cells, caption = _data(names, cells, heading.titles)
    filled = pd.notna(cells)
    columns = {
        name: typed(name, cells[:, at], filled[:, at], decimal) for at, name in enumerate(names)
    }
    return finished(pd.DataFrame(columns), decimal, caption)


def _data(names: list[Any], cells: Any, titles: Sequence[str]) -> tuple[list[Any], Any, str]:
    """The rows of results, each with the title of its block if there are several; and a caption."""
    retitled = (cells[:, 1:] == np.array(names[1:], object)).all(axis=1) & (cells[:, 0] != names[0])
    if in_corner := len(names) > 1 and retitled.any() and _is_title(names[0]):
        cells[retitled, 1:], titles, names = None, [names[0], *titles], ["method", *names[1:]]
    filled = pd.notna(cells)
    lone = (filled.sum(axis=1) == 1) & (len(names) > 1)
    for at in np.flatnonzero(lone & ~filled[:, 0]):
        lone[at] = is_word(cells[at, filled[at].argmax()])
    alone = [str(row[some.argmax()]) for row, some in zip(cells[lone], filled[lone], strict=True)]
    keep = _is_data(cells, names, filled.any(axis=1), lone & filled[:, 0])
    data = keep & ~lone
    first = titles[0] if titles else None
    sections: Any = np.array([first, *alone], dtype=object)[np.cumsum(lone)][data]
    if in_corner or (lone.any() and _recur(cells[data, 0], sections)):
        return *with_sections(names, cells[data], sections), caption_of([], titles[1:])
    remarks = [text for text, kept in zip(alone, keep[lone], strict=True) if not kept]
    return names, cells[keep], caption_of(titles[:1], [*titles, *remarks])


def _is_title(corner: object) -> bool:
    """Whether a header's first cell may title its block, and not name the column."""
    return is_word(corner) and not is_unnamed(str(corner)) and not read_header(str(corner)).exact


def finished(frame: pd.DataFrame, decimal: str | None, caption: str) -> RawTable:
    frame, notices = without_totals(frame, decimal)
    frame = frame.reset_index(drop=True)
    return RawTable(frame=frame, notices=notices, decimal=decimal, caption=caption)


def _cells(rows: Sequence[Row], least: int) -> Any:
    """A matrix of objects, with None for each blank."""
    beyond = (max(filled_places(row[least:]), default=-1) + 1 for row in rows if len(row) > least)
    width = least + max(beyond, default=0)
    blanks = ("",) * width
    even = [row if len(row) == width else (*row, *blanks)[:width] for row in rows]
    is_text = {*map(type, chain.from_iterable(even))} == {str}
    stripped = map(str.strip if is_text else _stripped, chain.from_iterable(even))
    cells = np.fromiter(stripped, dtype=object, count=len(rows) * width)
    cells[cells == ""] = None
    return cells.reshape(len(rows), width)


def _stripped(cell: Any) -> Any:
    return cell.strip() if isinstance(cell, str) else cell


def _is_data(cells: Any, names: list[Hashable], filled: Any, lone: Any) -> Any:
    """Whether each row is neither blank, nor the header again, nor a remark."""
    keep = filled.copy()
    for at in np.flatnonzero(cells[:, 0] == names[0]):
        keep[at] = sum(cell_text(c) == name for name, c in zip(names, cells[at], strict=True)) < 2
    for at in np.flatnonzero(lone):
        keep[at] = not _is_remark(str(cells[at, 0]), after_gap=bool(at) and not keep[at - 1])
    return keep


def _is_remark(text: str, after_gap: bool) -> bool:
    return (
        after_gap
        or text.startswith(("#", "*", "†", "//", "("))
        or ": " in text
        or text.count(" ") > 3
    )


def typed(name: Hashable, cells: Any, filled: Any, decimal: str | None) -> Any:
    """Numbers, where each cell is a plain one: "007" is not."""
    texts = cells[filled].tolist()
    lines = "\n".join([*texts, ""]) if {*map(type, texts)} <= {str} else None
    if lines is not None and lines.count("\n") == len(texts) and not is_name(name):
        if filled.all() and re.fullmatch(rf"(?:{_WHOLE}\n)*+", lines):
            return np.fromiter(map(int, texts), np.int64, len(texts))
        plain = rf"{_WHOLE}(?:{re.escape(decimal or '.')}[0-9]++)?+(?:[eE][-+]?[0-9]++)?+|nan|NaN"
        if re.fullmatch(rf"(?:(?:{plain})\n)*+", lines):
            texts = lines.replace(",", ".").split() if decimal == "," else texts
            column = np.full(len(cells), np.nan)
            column[filled] = np.fromiter(map(float, texts), float, len(texts))
            return column
    return pd.Series(cells, dtype=object).infer_objects()


def is_name(header: Hashable) -> bool:
    """Whether a column's digits are names, in which 1.10 is not 1.1."""
    found = read_header(str(header))
    return found.keys == ("version",) or (found.kind == "method" and found.preference < 2)


def decimal_of(rows: Sequence[Row]) -> str | None:
    """A comma, if the cells prove that to be the decimal mark."""
    texts = [cell for row in rows for cell in row[:300] if isinstance(cell, str)]
    if "," not in "".join(texts):
        return None
    cells = (read_cell(text) for text in texts if "," in text or "." in text)
    marks = Counter(mark_of(cell.number) for cell in cells if cell and "e" not in cell.number)
    return "," if marks[","] > marks["."] else None


def _recur(labels: Any, sections: Any) -> bool:
    """Whether the same rows stand in each. Else a lone cell may be a method with no result yet."""
    counts = pd.Series(sections).groupby(labels, sort=False).nunique()
    return not pd.isna(sections).any() and (counts > 1).sum() >= max(2, len(counts) / 2)


def with_sections(names: Sequence[Any], rows: Any, titles: Any) -> tuple[list[Any], Any]:
    """Each row's title as a column; or in the columns' names, if it says what they measure."""
    cells, distinct = np.array(rows, object).reshape(-1, len(names)), [*dict.fromkeys(titles)]
    labels = label_count(cells[:200].tolist())
    keys = [tuple(row) for row in cells[:, :labels]]
    found = dict(zip(zip(keys, titles, strict=True), cells[:, labels:], strict=True))
    if (
        len({*keys}) == len(keys)
        or len(found) < len(keys)
        or not all(map(says_what_is_measured, distinct))
        or any(map(says_what_is_measured, names[labels:]))
    ):
        return distinct_names([*names, SECTION]), np.column_stack([cells, np.array(titles, object)])
    gaps = [None] * (len(names) - labels)
    wide = [
        [*key, *chain.from_iterable(found.get((key, title), gaps) for title in distinct)]
        for key in dict.fromkeys(keys)
    ]
    joined = [f"{title} {name}" for title in distinct for name in names[labels:]]
    return distinct_names([*names[:labels], *joined]), np.array(wide, dtype=object)


def label_count(rows: Sequence[Row]) -> int:
    """How many columns at the left hold words."""
    for at, cells in enumerate(zip(*rows[:200], strict=True)):
        if sum(map(is_word, cells)) <= sum(map(is_number, cells)):
            return at
    return 0
