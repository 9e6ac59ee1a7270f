"""What the caller has said about a file, and the choice among a file's tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ...core.errors import NoResultsYet, StrepError, shorten, unknown
from ...core.notices import Notice
from ...core.schema import QUALITY
from ..headers.header import read_header, text_of_name
from ..raw_table import RawTable
from .heading import is_number

_NAMED = 8
"""How many of a file's other tables a notice lists."""


@dataclass(frozen=True)
class Choices:
    allow_pickle: bool = False
    sheet: str | int | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Candidate:
    """One of a file's tables, not yet read."""

    name: str | int
    """What `sheet=` calls it."""
    read: Callable[[], RawTable]
    title: str = ""
    """The caption or heading, by which people know it."""

    def __str__(self) -> str:
        return f"{self.name!r} ({shorten(self.title, 50)})" if self.title else repr(self.name)


def with_notices(table: RawTable, notices: Iterable[Notice]) -> RawTable:
    return replace(table, notices=(*table.notices, *notices))


def only_table(table: RawTable, choices: Choices) -> RawTable:
    if choices.sheet not in (None, 0):
        raise StrepError("It holds only one table. Leave out sheet=.")
    return table


def one_table(
    candidates: Sequence[Candidate], choices: Choices, by_quality: bool = False
) -> RawTable:
    """The table asked for, or else the first that names a measurement.

    A paper or a page describes its models before it compares them, so there a measure of quality
    counts for more than any other: that is `by_quality`.
    """
    if choices.sheet is not None:
        return _asked_for(candidates, choices.sheet).read()
    if len(candidates) == 1:
        return _with_rows(candidates[0].read())
    found = _readable(candidates)
    merits = [_merit(table.frame, by_quality) for _, table in found]
    chosen, table = found[merits.index(max(merits))]
    least = min(max(merits), 1)
    others = [c for (c, _), m in zip(found, merits, strict=True) if m >= least and c is not chosen]
    return with_notices(table, [_several(chosen, others)] if others else [])


def _with_rows(table: RawTable) -> RawTable:
    if not len(table.frame.columns):
        raise NoResultsYet("It holds no table. Write a header row, then a row per method.")
    return table


def _asked_for(candidates: Sequence[Candidate], sheet: object) -> Candidate:
    if type(sheet) is int and -len(candidates) <= sheet < len(candidates):
        return candidates[sheet]
    if isinstance(sheet, str):
        named = [c for c in candidates if c.name == sheet]
        if found := named or [c for c in candidates if c.title == sheet and sheet]:
            return found[0]
    if len(candidates) == 1 and candidates[0].name in (0, ""):
        raise StrepError("It holds only one table. Leave out sheet=.")
    raise unknown("sheet", sheet, [candidate.name for candidate in candidates])


def _readable(candidates: Sequence[Candidate]) -> list[tuple[Candidate, RawTable]]:
    """A table that cannot be read, such as one for layout, does not stand in the others' way."""
    found, errors = [], []
    for candidate in candidates:
        try:
            if not (table := candidate.read()).frame.empty:
                found.append((candidate, table))
        except StrepError as error:
            errors.append((candidate, error))
    if not found and errors:
        raise errors[0][1]
    if not found:
        raise NoResultsYet("It holds no table. Write a header row, then a row per method.")
    skipped = [
        Notice("unread_table", f"The table {candidate} is passed over. {error}", warns=True)
        for candidate, error in errors
    ]
    return [(candidate, with_notices(table, skipped)) for candidate, table in found]


def _merit(frame: pd.DataFrame, by_quality: bool) -> int:
    """0 for a table without numbers, 1 for any other, and more for one of measurements."""
    headers = [read_header(text_of_name(name)) for name in frame.columns[:300]]
    if not any(map(is_number, frame.iloc[:20, :300].to_numpy(dtype=object).ravel())):
        return 0
    measures = [h.meaning.measure for h in headers if h.kind == "measure"]
    of_quality = any(measure and measure.group == QUALITY for measure in measures)
    kinds = {header.kind for header in headers}
    if of_quality:
        return 4 if by_quality else 3
    if headers[0].kind == "dataset" and "method" not in kinds:
        return 1  # it may only describe the datasets
    if kinds & {"measure", "value"}:
        return 3
    return 2 if "method" in kinds else 1


def _several(chosen: Candidate, others: list[Candidate]) -> Notice:
    names = ", ".join(map(str, others[:_NAMED]))
    more = f" and {len(others) - _NAMED:,} more" if len(others) > _NAMED else ""
    message = (
        f"The file holds several tables, and only {chosen} is read, not {names}{more}. "
        f"For another, use read_results(path, sheet={others[0].name!r})."
    )
    return Notice("several_tables", message, warns=True)
