"""The tables of one file, and the choice among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...core.errors import NoResultsYet, StrepError, shorten, unknown
from ...core.notices import Notice
from ...core.schema import QUALITY, RESOURCES
from ..headers import Header, read_header, text_of_name
from ..raw_table import RawTable
from .lines import is_number

_NAMED = 8
"""How many of a file's other tables a notice lists."""
_NO_TABLE = "It holds no table. Write a header row, then a row per method."


@dataclass(frozen=True)
class Candidate:
    """One of a file's tables, not yet read."""

    read: Callable[[], RawTable]
    title: str = ""
    """The caption or heading, by which people know it."""
    name: str | int | None = None
    """What `sheet=` calls it, if not by its position."""
    on_request: bool = False
    """It is part of another, and read only where `sheet=` names it."""

    def __str__(self) -> str:
        return f"{self.name!r} ({shorten(self.title, 50)})" if self.title else repr(self.name)


Tables = RawTable | Sequence[Candidate]
Merit = Callable[[list[Header]], int]


def by_measurements(headers: list[Header]) -> int:
    kinds = {header.kind for header in headers}
    if QUALITY in _groups(headers):
        return 3
    if headers[0].kind == "dataset" and "method" not in kinds:
        return 1  # it may only describe the datasets
    return 3 if kinds & {"measure", "value"} else 2 if "method" in kinds else 1


def by_quality(headers: list[Header]) -> int:
    """A paper or a page describes its models before it compares them."""
    return by_measurements(headers) + (QUALITY in _groups(headers))


def by_trade_off(headers: list[Header]) -> int:
    """A script saves warm-ups and histories beside its results, in no telling order."""
    kinds = {header.kind for header in headers}
    if "progress" in kinds and "method" not in kinds:
        return by_measurements(headers)
    return by_quality(headers) + ({QUALITY, RESOURCES} <= _groups(headers))


def _groups(headers: list[Header]) -> set[str]:
    return {m.group for h in headers if h.kind == "measure" and (m := h.meaning.measure)}


def one_table(tables: Tables, sheet: str | int | None, merit: Merit) -> RawTable:
    """The table asked for, or else the first of the highest merit."""
    given = [Candidate(lambda: tables)] if isinstance(tables, RawTable) else tables
    candidates = [replace(c, name=at) if c.name is None else c for at, c in enumerate(given)]
    if sheet is not None:
        return _asked_for(candidates, sheet).read()
    candidates = [candidate for candidate in candidates if not candidate.on_request]
    if len(candidates) == 1:
        if not len((table := candidates[0].read()).frame.columns):
            raise NoResultsYet(_NO_TABLE)
        return table
    found, skipped = _readable(candidates)
    merits = [_merit(table, merit) for _, table in found]
    chosen, table = found[merits.index(max(merits))]
    least = min(max(merits), 1)
    others = [c for (c, _), m in zip(found, merits, strict=True) if m >= least and c is not chosen]
    return table.with_notices(*skipped, *([_several(chosen, others)] if others else []))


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


def _readable(
    candidates: Sequence[Candidate],
) -> tuple[list[tuple[Candidate, RawTable]], list[Notice]]:
    """A table that cannot be read, such as one for layout, does not stand in the others' way."""
    found, errors = [], []
    for candidate in candidates:
        try:
            if not (table := candidate.read()).frame.empty:
                found.append((candidate, table))
        except StrepError as error:
            errors.append((candidate, error))
    if not found:
        raise errors[0][1] if errors else NoResultsYet(_NO_TABLE)
    return found, [
        Notice("unread_table", f"The table {candidate} is passed over. {error}", warns=True)
        for candidate, error in errors
    ]


def _merit(table: RawTable, merit: Merit) -> int:
    """0 for a table without numbers."""
    corner = table.frame.iloc[:20, :300]
    if not any(map(is_number, corner.to_numpy(dtype=object).ravel())):
        return 0
    return merit([read_header(text_of_name(name)) for name in corner.columns])


def _several(chosen: Candidate, others: list[Candidate]) -> Notice:
    names = ", ".join(map(str, others[:_NAMED]))
    more = f" and {len(others) - _NAMED:,} more" if len(others) > _NAMED else ""
    return Notice(
        "several_tables",
        f"The file holds several tables, and only {chosen} is read, not {names}{more}.",
        fix=f"For another, use read_results(path, sheet={others[0].name!r}).",
        warns=True,
    )
