"""The header within a grid of cells: below any titles, and of one level or two."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...core.errors import StrepError, listing
from ..cells.numbers import cell_of, unit_of
from ..cells.text import MISSING
from ..headers import distinct_names, plain, read_header

Row = Sequence[Any]
HEAD_ROWS = 200
LONGEST_CAPTION = 100
"""A longer line is running text."""


@dataclass(frozen=True)
class Heading:
    names: list[Hashable]
    end: int
    """The first row below it."""
    titles: tuple[str, ...] = ()
    """The lines of one cell that stand above it, the nearest first."""

    @property
    def named_width(self) -> int:
        """The number of columns up to the last that has a name."""
        named = (at for at, name in enumerate(self.names, 1) if not is_unnamed(name))
        return max(named, default=0)


def is_unnamed(name: Hashable) -> bool:
    return str(name).startswith("Unnamed: ")


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled_places(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row) if not is_blank(cell)]


def is_number(cell: object) -> bool:
    parts = None if is_blank(cell) else cell_of(cell)
    return bool(parts and parts.number and (not parts.unit or unit_of(parts.unit, "")))


def is_word(cell: object) -> bool:
    return not is_blank(cell) and not is_number(cell) and cell_of(cell) != MISSING


def find_heading(rows: Sequence[Row]) -> Heading | None:
    """The header among the first rows of a grid, or None where they are all blank."""
    filled = {at: cells for at, row in enumerate(rows[:HEAD_ROWS]) if (cells := filled_places(row))}
    if not filled:
        return None
    start = _start(rows, filled)
    refuse_numbers(rows[start], rows[start + 1 : start + 2])
    levels = _levels(rows, filled, start)
    names, end = _names([rows[at] for at in levels]), levels[-1] + 1
    if len(levels) > 1 and end in filled and _names_index(rows[end], names):
        names = [rows[end][at] if at in filled[end] else name for at, name in enumerate(names)]
        end += 1
    above = [at for at in reversed(filled) if at < levels[0] and len(filled[at]) == 1]
    return heading_of(names, end, tuple(cell_text(rows[at][filled[at][0]]) for at in above))


def heading_of(names: Sequence[Any], end: int, titles: tuple[str, ...] = ()) -> Heading:
    return Heading(distinct_names([None if is_blank(n) else n for n in names]), end, titles)


def caption_of(own: Sequence[str], around: Iterable[str] = ()) -> str:
    """A table's own text. Other text may be about anything, and gives only a direction."""
    parts = [text.strip().rstrip(".:") for text in own]
    if not any(plain(text)[1] for text in parts):
        sentences = (part for text in around for part in re.split(r"(?<=[.!])\s", text))
        parts += islice((s for s in sentences if len(s) <= LONGEST_CAPTION and plain(s)[1]), 1)
    return ". ".join(dict.fromkeys(filter(None, parts)))


def _levels(rows: Sequence[Row], filled: dict[int, list[int]], start: int) -> list[int]:
    below = [at for at in filled if at > start][:6]
    if below and _continues_heading(rows[start], rows[below[0]], [rows[at] for at in below[1:]]):
        return [start, below[0]]
    if start - 1 in filled and _spans(rows[start - 1], rows[start]):
        return [start - 1, start]
    return [start]


def _names_index(row: Row, names: list[Any]) -> bool:
    """pandas writes the name of the index in a row of its own below a header of two levels."""
    return all(
        (at == 0 or is_blank(_at(names, at))) and read_header(str(row[at])).exact
        for at in filled_places(row)
    )


def _start(rows: Sequence[Row], filled: dict[int, list[int]]) -> int:
    """The row that names the columns, given the filled places of each row."""
    usual = _usual([len(cells) for cells in filled.values()])
    lines = [at for at in filled if not str(rows[at][filled[at][0]]).startswith(("# ", "//"))]
    wide = [at for at in lines if len(filled[at]) >= max(min(2, usual), usual * 0.6)] or [*filled]
    # "Exported:, 2024-05-01" is as wide as a narrow table, but names no column.
    start = next((at for at in wide[:12] if names_columns(rows[at])), wide[0])
    is_data = any(map(is_number, rows[start])) and len(filled[wide[0]]) >= usual > 2
    if is_data or any(sum(map(is_number, rows[at])) > 1 for at in wide if at < start):
        start = wide[0]
    is_remark = start - 1 in filled and start - 1 not in lines and len(filled[start - 1]) >= usual
    if is_remark or (start - 1 in wide and _is_row_of_words(rows[start - 1 : start + 2])):
        start -= 1
    return start


def _is_row_of_words(near: Sequence[Row]) -> bool:
    """Whether the middle row has its name in the second column, as the rows of numbers do."""
    return len(near) == 3 and is_blank(near[1][0]) and all(is_word(_at(row, 1)) for row in near)


def _usual(counts: list[int]) -> int:
    counts = sorted(counts)
    common = Counter(count for count in counts if count > 1 or counts[-1] == 1).most_common(1)
    return max(common[0][0], counts[len(counts) // 2])


def refuse_numbers(row: Row, below: Sequence[Row] = ()) -> None:
    """A name that comes again in the row `below` heads no column either."""
    recurs = len(row) > 2 and any(own[:1] == row[:1] or own[1:2] == row[1:2] for own in below)
    start = 2 if recurs and is_word(row[1]) else 1
    has_point = start > 1 or any("." in str(cell) for cell in row[start:])
    fractions = all(map(is_number, row[start:])) and has_point
    if fractions and not is_blank(row[0]) and (start > 1 or not read_header(str(row[0])).exact):
        raise StrepError(
            f"Its first row, {listing(row, 4)}, holds numbers rather than names. "
            "Add a header row that names each column."
        )


def _at(row: Row, at: int) -> Any:
    return row[at] if at < len(row) else None


def names_columns(row: Row) -> bool:
    headers = [read_header(cell) for cell in row[:60] if isinstance(cell, str) and is_word(cell)]
    known = sum(header.kind == "measure" or header.exact for header in headers)
    return known >= 2 or (known == 1 and is_blank(row[0]) and not any(map(is_number, row)))


def _continues_heading(header: Row, row: Row, body: list[Row]) -> bool:
    """Words above columns of numbers are units, or a second level of names."""
    numeric = [
        at
        for at in range(min(max(len(header), len(row)), 300))
        if sum(is_number(_at(line, at)) for line in body) * 2 > len(body)
    ]
    cells = [_at(row, at) for at in numeric]
    words = [cell for cell in cells if is_word(cell) or str(cell).strip(" ()[]") == "%"]
    divided = is_blank(row[0]) and len(words) == len(cells) > 1 and _spans(header, row)
    is_labelled = both_name_rows(header, row, min(numeric, default=0))
    if is_labelled or any(map(is_number, cells)) or not (divided or any(map(_may_head, words))):
        return False
    if is_blank(row[0]) or is_blank(header[0]) or cell_of(row[0]) == MISSING:
        return True
    # With a name in its first cell it is a method's row, unless the header is incomplete without.
    incomplete = len({*map(cell_text, header)} - {""}) < len(header)
    return len(words) * 2 >= len(cells) and (incomplete or (_may_head(row[0]) and len(words) > 1))


def both_name_rows(header: Row, row: Row, labels: int) -> bool:
    """Beside a first column of groups, the second names each row, and so heads nothing."""
    return labels > 1 and is_blank(header[0]) and is_word(_at(header, 1)) and is_word(_at(row, 1))


def _may_head(cell: object) -> bool:
    header = read_header(f"({cell})")
    known = header.kind != "unknown" or header.keys in (("dev",), ("s",))
    return known or bool(header.statistic or header.meaning.unit)


def _spans(above: Row, row: Row) -> bool:
    """Whether a sparse row heads the columns below: their names repeat, or it gives a direction."""
    names = [cell for cell in row if not is_blank(cell)]
    directs = any(plain(cell_text(cell))[1] for cell in above[1:300])
    return directs or (len(filled_places(above)) > 1 and len(set(names)) < len(names))


def cell_text(cell: object) -> str:
    return "" if is_blank(cell) else " ".join(str(cell).split())


def _names(levels: list[Row]) -> list[Any]:
    width = max(map(len, levels))
    upper, lower = (
        [cell_text(_at(row, at)) for at in range(width)] for row in (levels[0], levels[-1])
    )
    if len(levels) == 1:
        return [re.sub(r"^# (?=model|method|name)", "", name, flags=re.I) for name in upper]
    names, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or (group if bottom and not _contradicts(group, bottom) else "")
        names.append(joined_levels(group, bottom))
    return names


def _contradicts(group: str, name: str) -> bool:
    """A grid does not show how far a heading reaches, but it ends where the direction turns."""
    header, stated = read_header(name), plain(group)[1]
    return bool(stated) and header.kind == "measure" and header.meaning.better != stated


def joined_levels(upper: str, lower: str) -> str:
    is_unit = lower[:1] not in "([" and unit_of(lower, "time") is not None
    said = lower in (upper, "-", "–", "—") or (is_unit and upper.endswith(f"_{lower}"))
    shown = "" if said else f"({lower})" if is_unit else lower
    return f"{upper} {shown}".strip()
