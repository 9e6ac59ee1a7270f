"""Columns that hold several measurements in each cell, as "76.1/92.9" under "top-1/top-5"."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from ...core.errors import listing
from ..cells.text import MISSING, read_cell
from ..data import worded
from ..headers import read_header
from ..headers.vocabulary import FIRM
from ..profile import MEASURED, Column
from .draft import Draft, frame_of

_LONGEST = 300
_MOST_PARTS = 6
_SLASH = re.compile(r"(?<!<)/")
_NOT_AVAILABLE = re.compile(r"\bn/a\b", re.I)
_BRACKETED = re.compile(r"([^()\[\]]*)[(\[]([^()\[\]]*/[^()\[\]]*)[)\]]([^/]*|\s*\[.*\])")
_SHARED_END = re.compile(r"(.*?\S) ?(\([^()]*\)|\[[^\[\]]*\]|%)")
_UNIT_AT_END = re.compile(r"[\d*] ?(%|[A-Za-zµ]{1,3})$")
_CAPTIONED = re.compile(r"(?<![\w/])([^\W\d][\w@-]*) ?/ ?([^\W\d][\w@-]*)(?![\w@-]| ?/)")


def paired_cells(draft: Draft) -> Draft | None:
    """A column for each part, named by the header, by the caption or else by its place."""
    profile, kept = draft.profile, draft.mentioned | draft.profile.hidden
    columns: list[tuple[Hashable, Any]] = []
    by_notice: dict[str, dict[Hashable, list[str]]] = defaultdict(dict)
    for name, column in profile.columns.items():
        parts = _split(column) if name not in kept and column.holds_objects else []
        notice, titles = _named(column, len(parts), draft) if parts else ("", [])
        columns += zip(titles, parts, strict=True) if titles else [(name, column.array)]
        if titles:
            by_notice[notice][name] = titles
    notices = (worded(k, chain(*v.values()), paired=listing(v)) for k, v in by_notice.items())
    if not by_notice:
        return None
    return draft.with_frame(frame_of(columns, profile.frame.index)).saying(*notices)


def _named(column: Column, count: int, draft: Draft) -> tuple[str, list[str]]:
    """The key of the notice, and a title for each part or for none."""
    if (titles := _titles(column.text, count)) or column.form != "text":
        return "paired_cells", titles
    captioned = _CAPTIONED.findall(draft.raw.caption[:300])
    if len(captioned) == 1 and count == 2 and not column.meaning.measure:
        return "paired_cells", [f"{title} ({column.text})" for title in captioned[0]]
    # "MNLI m/mm" has a place for two numbers. So has any header, if nothing else can be scored.
    slashes = column.text.count("/")
    fits = slashes == count - 1 if slashes else not draft.profile.of_kind(*MEASURED)
    return "unnamed pairs", [f"{column.text} ({at + 1})" for at in range(count) if fits]


def _split(column: Column) -> list[Any]:
    """The cells of each part, where most cells have several numbers and none has other text."""
    is_name = column.header.kind in ("method", "date", "setting")
    if is_name or "/" not in str(column.sample) or None in map(_parts, column.sample):
        return []
    rows = [_parts(cell) for cell in column.key.names.tolist()]
    lengths = [len(row) for row in rows if row]
    count = max(lengths, default=0)
    if None in rows or not 1 < count <= _MOST_PARTS or 2 * lengths.count(count) <= len(lengths):
        return []
    # Of a cell with fewer numbers, nothing says which ones it has.
    table = [row if row and len(row) == count else [None] * count for row in rows]
    return [*np.array(table, dtype=object)[column.key.codes].T]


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
    for titles in _readings(header) if "/" in header and len(header) <= _LONGEST else ():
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
