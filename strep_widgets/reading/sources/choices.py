"""What the caller has said about a file, and the choice among a file's tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ...core.errors import StrepError, listing, unknown
from ...core.notices import Notice
from ..headers.header import read_header, text_of_name
from ..raw_table import RawTable


@dataclass(frozen=True)
class Choices:
    allow_pickle: bool = False
    sheet: str | int | None = None
    decimal: str | None = None
    encoding: str | None = None


def with_notice(table: RawTable, notice: Notice) -> RawTable:
    return replace(table, notices=(*table.notices, notice))


def one_table(tables: Mapping[str | int, Callable[[], RawTable]], choices: Choices) -> RawTable:
    """The table asked for, or else the first that names a measurement."""
    sheet, names = choices.sheet, list(tables)
    if sheet is not None:
        if type(sheet) is int and -len(names) <= sheet < len(names):
            return tables[names[sheet]]()
        if not isinstance(sheet, str) or sheet not in tables:
            raise unknown("sheet", sheet, names)
        return tables[sheet]()
    found = {name: table for name, read in tables.items() if not (table := read()).frame.empty}
    if not found:
        raise StrepError("It holds no table. Write a header row, then a row per method.")
    likely = [name for name, table in found.items() if _has_measurements(table)] or [*found]
    if len(likely) == 1:
        return found[likely[0]]
    message = (
        f"The file holds several tables ({listing(likely)}), and only {likely[0]!r} is read. "
        f"For another, use read_results(path, sheet={likely[1]!r})."
    )
    return with_notice(found[likely[0]], Notice("several_tables", message, warns=True))


def _has_measurements(table: RawTable) -> bool:
    kinds = (read_header(text_of_name(name)).kind for name in table.frame.columns)
    return any(kind in ("measure", "value") for kind in kinds)
