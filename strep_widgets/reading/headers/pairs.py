"""Columns that hold several measurements in each cell, as "76.1/92.9" under "top-1/top-5"."""

import re
from collections.abc import Container, Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import listing, shorten
from ...core.notices import Notice
from ..cells.text import MISSING, read_cell
from .header import read_header, text_of_name
from .unique_names import distinct_names
from .vocabulary import FIRM

_LONGEST = 300
_MOST_PARTS = 6
_SLASH = re.compile(r"(?<!<)/")
_NOT_AVAILABLE = re.compile(r"\bn/a\b", re.I)
_BRACKETED = re.compile(r"([^()\[\]]*)[(\[]([^()\[\]]*/[^()\[\]]*)[)\]]([^/]*)")
_SHARED_END = re.compile(r"(.*?\S) ?(\([^()]*\)|\[[^\[\]]*\]|%)")
_UNIT_AT_END = re.compile(r"[\d*] ?(%|[A-Za-zµ]{1,3})$")


def split_pairs(
    frame: pd.DataFrame, keep: Container[Hashable] = ()
) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    """The frame with a column for each part, where header and cells agree on their number."""
    splits = {
        at: parts
        for at, name in enumerate(frame.columns.tolist())
        if name not in keep
        and "/" in (text := text_of_name(name))
        and (parts := _split(text, frame.iloc[:, at]))
    }
    if not splits:
        return frame, ()
    names: list[Hashable] = []
    arrays: list[Any] = []
    for at, name in enumerate(frame.columns.tolist()):
        for title, cells in splits.get(at) or [(name, frame.iloc[:, at].array)]:
            names.append(title)
            arrays.append(cells)
    result = pd.DataFrame(dict(enumerate(arrays)), copy=False)
    result.index = frame.index
    result.columns = pd.Index(distinct_names(names), dtype=object, tupleize_cols=False)
    return result, tuple(_notice(frame.columns[at], parts) for at, parts in splits.items())


def _notice(name: Hashable, parts: list[tuple[str, Any]]) -> Notice:
    titles = tuple(title for title, _ in parts)
    message = (
        f"Each cell of {shorten(repr(name))} holds several numbers, read as {listing(titles)}."
    )
    return Notice("paired_cells", message, titles)


def _split(header: str, column: "pd.Series[Any]") -> list[tuple[str, Any]]:
    if column.dtype.kind not in "OU" or len(header) > _LONGEST:
        return []
    some = [parts for cell in column.dropna().iloc[:40].tolist() if (parts := _parts(cell))]
    count = max(map(len, some), default=0)
    if not 1 < count <= _MOST_PARTS or not (titles := _titles(header, count)):
        return []
    try:
        codes, distinct = pd.factorize(column)
    except TypeError:  # lists
        return []
    rows = [_parts(cell) for cell in distinct.tolist()]
    if any(row is None or len(row) not in (0, count) for row in rows):
        return []
    empty: list[Any] = [None] * count
    table = np.array([*(row or empty for row in rows), empty], dtype=object)[codes]
    return [(title, table[:, at]) for at, title in enumerate(titles)]


def _parts(cell: object) -> list[str] | None:
    """A cell's numbers as text: none for a missing cell, and None for any other text."""
    if not isinstance(cell, str) or len(cell) > _LONGEST:
        return None
    if read_cell(cell) == MISSING:
        return []
    parts = [part.strip() for part in _SLASH.split(_NOT_AVAILABLE.sub("-", cell))]
    read = [read_cell(part) for part in parts]
    if None in read:
        return None
    # In "12/15 ms", the unit is that of both.
    shared = _UNIT_AT_END.search(parts[-1])
    if shared and not any(one and one.unit for one in read[:-1]):
        return [f"{p} {shared[1]}" if p[-1:].isdigit() else p for p in parts]
    return parts


def _titles(header: str, count: int) -> list[str]:
    """A header for each part; none unless each then names a measurement of its own."""
    for titles in _readings(header):
        headers = [read_header(title) for title in titles]
        if len(titles) != count or len({*titles}) < count or not all(titles):
            continue
        # "solved/total" is one tally, and "mean/std" needs a name to belong to.
        if all(h.kind in ("measure", "spread") for h in headers) and headers[0].kind == "measure":
            return titles
    return []


def _readings(header: str) -> Iterator[list[str]]:
    if inner := _BRACKETED.fullmatch(header):  # "AP (box/mask)"
        name, parts, rest = (group.strip() for group in inner.groups())
        if not read_header(header).meaning.unit_words or rest:
            yield [f"{name} ({part.strip()}) {rest}".strip() for part in parts.split("/")]
        return
    parts = [part.strip() for part in _SLASH.split(header)]
    end = ""
    if (shared := _SHARED_END.fullmatch(parts[-1])) and not _SHARED_END.fullmatch(parts[0]):
        parts[-1], end = shared[1], f" {shared[2]}"
    for titles in _completions(parts):
        yield [f"{title}{end}" for title in titles]


def _completions(parts: list[str]) -> Iterator[list[str]]:
    """The parts, with the words that only the first or the last spells out."""
    first, last = parts[0], parts[-1]
    stem = first.rstrip("0123456789.")
    if stem != first and all(re.fullmatch(r"[\d.]+|[A-Za-z]", part) for part in parts[1:]):
        yield [first, *(stem + part for part in parts[1:])]  # "R@1/5/10", "ROUGE-1/2/L"
    lead, tail = first.rpartition(" ")[0], last.partition(" ")[2]
    if tail and not _is_whole_name(first):  # "top-1/top-5 error", "train/test time"
        yield [*(f"{part} {tail}" for part in parts[:-1]), last]
    if lead and " " not in last and not _repeats_a_name(lead, last):  # "Set5 PSNR/SSIM"
        yield [first, *(f"{lead} {part}" for part in parts[1:])]
    yield parts


def _is_whole_name(text: str) -> bool:
    measure = read_header(text).meaning.measure
    return measure is not None and measure.strength == FIRM


def _repeats_a_name(lead: str, last: str) -> bool:
    """As "error" would, if "error rate/F1" became "error F1"."""
    return _is_whole_name(lead) and _is_whole_name(last)
