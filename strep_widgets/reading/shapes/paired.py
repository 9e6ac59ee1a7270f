"""Columns that hold several measurements in each cell, as "76.1/92.9" under "top-1/top-5"."""

import re
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import listing
from ..cells.text import MISSING, read_cell
from ..data import worded
from ..evidence import Tier
from ..headers import read_header
from ..headers.vocabulary import FIRM
from ..profile import Column
from .draft import Draft, Fit, frame_of

_LONGEST = 300
_MOST_PARTS = 6
_SLASH = re.compile(r"(?<!<)/")
_NOT_AVAILABLE = re.compile(r"\bn/a\b", re.I)
_BRACKETED = re.compile(r"([^()\[\]]*)[(\[]([^()\[\]]*/[^()\[\]]*)[)\]]([^/]*)")
_SHARED_END = re.compile(r"(.*?\S) ?(\([^()]*\)|\[[^\[\]]*\]|%)")
_UNIT_AT_END = re.compile(r"[\d*] ?(%|[A-Za-zµ]{1,3})$")
_CAPTIONED = re.compile(r"(?<![\w/])([^\W\d][\w@-]*) ?/ ?([^\W\d][\w@-]*)(?![\w@-]| ?/)")
_NUMBER = r"\W{0,3}?(-?\d+(?:\.\d+)?%?)\W{0,3}?"
_PAIR = re.compile(rf"^{_NUMBER}\s*/\s*{_NUMBER}$")


def paired_cells(draft: Draft) -> Fit | None:
    """A column for each part, where the header or else the caption names them all."""
    profile, kept = draft.profile, draft.mentioned
    free = [column for column in profile.shown if column.name not in kept]
    named = {c: parts for c in free if "/" in c.text and (parts := _split(c.text, c.series))}
    notices = [
        worded("paired_cells", (title for title, _ in parts), paired=listing([column.name]))
        for column, parts in named.items()
    ]
    titles = _CAPTIONED.findall(draft.raw.caption[:300])
    if paired := [c for c in free if len(titles) == 1 and c not in named and _holds_pairs(c)]:
        named |= {column: _halves(column, titles[0]) for column in paired}
        paired_names = listing(column.name for column in paired)
        notices.append(worded("captioned pairs", paired=paired_names, titles=listing(titles[0])))
    if not named:
        return None
    columns: list[tuple[Hashable, Any]] = []
    for column in profile.columns.values():
        whole: list[tuple[Hashable, Any]] = [(column.name, column.series.array)]
        columns += named.get(column, whole)
    frame = frame_of(columns, profile.frame.index)
    return Fit(Tier.NAME, draft.with_frame(frame).saying(*notices))


def _holds_pairs(column: Column) -> bool:
    if column.form != "text" or column.meaning.measure:
        return False
    cells = (str(cell) for cell in column.series.dropna().unique())
    return all(_PAIR.match(cell) or not any(map(str.isalnum, cell)) for cell in cells)


def _halves(column: Column, titles: tuple[str, str]) -> list[tuple[str, Any]]:
    halves = column.series.astype("string").str.extract(_PAIR).astype(object)
    return [(f"{title} ({column.text})", halves[at].array) for at, title in enumerate(titles)]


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
