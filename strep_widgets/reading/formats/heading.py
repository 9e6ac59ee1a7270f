"""The header of a table: where it stands, how many rows it has, and the names that they give."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from typing import Any

from ...core.errors import StrepError, listing
from ..cells.unit_names import unit_of
from ..headers import distinct_names, plain, read_header
from .lines import (
    Cell,
    Line,
    Row,
    cell_text,
    filled_places,
    is_blank,
    is_number,
    is_word,
    of_one_width,
)

HEAD_ROWS = 200
DEEPEST = 5
_SAMPLE = 50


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


def heading_of(names: Sequence[Any], end: int, titles: tuple[str, ...] = ()) -> Heading:
    return Heading(distinct_names([None if is_blank(n) else n for n in names]), end, titles)


def find_heading(rows: Sequence[Row]) -> Heading:
    """Among the first rows of a grid that shows no spans; it has no names if they are blank."""
    filled = {at: cells for at, row in enumerate(rows[:HEAD_ROWS]) if (cells := filled_places(row))}
    if not filled:
        return Heading([], len(rows))
    start = _start(rows, filled)
    refuse_numbers(rows[start], rows[start + 1 : start + 2])
    top = start - (start - 1 in filled and _heads(rows[start - 1], rows[start]))
    places = [at for at in filled if at >= top][: 2 * DEEPEST]
    lines = [Line([Cell(cell_text(c)) for c in rows[at]], head=at <= start) for at in places]
    width = len(lines[0].cells)
    some = [line.only(range(min(len(line.cells), 300))) for line in of_one_width(lines)]
    depth = header_depth(some, values := value_columns(some))
    names = column_names(lines[:depth], values, fill=True)[: width if depth == 1 else None]
    above = [at for at in reversed(filled) if at < top and len(filled[at]) == 1]
    return heading_of(
        [re.sub(r"(?i)^# (?=model|method|name)", "", name) for name in names],
        places[depth - 1] + 1,
        tuple(cell_text(rows[at][filled[at][0]]) for at in above),
    )


def _start(rows: Sequence[Row], filled: dict[int, list[int]]) -> int:
    """The row that names the columns, given the filled places of each row."""
    usual = _usual([len(cells) for cells in filled.values()])
    lines = [at for at in filled if not str(rows[at][filled[at][0]]).startswith(("# ", "//"))]
    wide = [at for at in lines if _is_wide(filled[at], rows[at + 1 : at + 2], usual)] or [*filled]
    # "Exported:, 2024-05-01" is as wide as a narrow table, but names no column.
    start = next((at for at in wide[:12] if names_columns(rows[at])), wide[0])
    is_data = any(map(is_number, rows[start])) and len(filled[wide[0]]) >= usual > 2
    if is_data or any(sum(map(is_number, rows[at])) > 1 for at in wide if at < start):
        start = wide[0]
    is_remark = start - 1 in filled and start - 1 not in lines and len(filled[start - 1]) >= usual
    if is_remark or (start - 1 in wide and _is_row_of_words(rows[start - 1 : start + 2])):
        start -= 1
    return start


def _is_wide(filled: list[int], below: Sequence[Row], usual: int) -> bool:
    """Of two columns, only the one with the numbers needs a name."""
    cells = (cell for row in below for cell in row[filled[0] : filled[0] + 1])
    is_title = usual != 2 or not any(map(is_number, cells))
    return len(filled) >= max(min(2, usual), usual * 0.6) or not is_title


def _is_row_of_words(near: Sequence[Row]) -> bool:
    """Whether the middle row has its name in the second column, as the rows of numbers do."""
    return (
        len(near) == 3 and is_blank(near[1][0]) and all(any(map(is_word, row[1:2])) for row in near)
    )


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


def names_columns(row: Row) -> bool:
    headers = [read_header(cell) for cell in row[:60] if isinstance(cell, str) and is_word(cell)]
    known = sum(header.kind == "measure" or header.exact for header in headers)
    return known >= 2 or (known == 1 and is_blank(row[0]) and not any(map(is_number, row)))


def _heads(above: Row, row: Row) -> bool:
    """Whether a sparse row heads the columns below: their names repeat, or it gives a direction."""
    names = [cell for cell in row if not is_blank(cell)]
    directs = any(plain(cell_text(cell))[1] for cell in above[1:300])
    return directs or (len(filled_places(above)) > 1 and len(set(names)) < len(names))


def value_columns(lines: list[Line]) -> list[int]:
    """Those with more numbers than words below the first row."""
    rows = [line.texts for line in lines[1:][-_SAMPLE:] if len(line.filled) > 1]
    numeric = (row for row in rows if any(map(is_number, row[1:])))
    columns = enumerate(zip(*numeric, strict=True))
    return [at for at, texts in columns if sum(map(is_number, texts)) > sum(map(is_word, texts))]


def header_depth(lines: list[Line], values: list[int]) -> int:
    values = [at for at in values if at] or values
    for depth in range(1, min(DEEPEST, len(lines))):
        ends = any(line.ruled for line in lines[depth + 1 : depth + 3])
        if not _continues(lines[depth - 1], lines[depth], values, ends):
            return depth
    return min(DEEPEST, max(len(lines) - 1, 1))


def _continues(above: Line, line: Line, values: list[int], rule_follows: bool) -> bool:
    if line.head or any(a is b and a.text for a, b in zip(above.cells, line.cells, strict=True)):
        return True
    texts = [line.cells[at].text for at in values]
    if line.spans(0) and len(line.filled) == 1:
        return False
    if not any(texts):  # pandas gives the names of the index a row of their own
        names = not line.ruled and (rule_follows or read_header(line.cells[0].text).exact)
        return names and not above.cells[0].text
    return _names_values(above, line, values, rule_follows)


def _names_values(above: Line, line: Line, values: list[int], rule_follows: bool) -> bool:
    texts, upper = ([own.cells[at].text for at in values] for own in (line, above))
    divides, is_ruled_off = len({*upper} - {""}) < len(upper), rule_follows and not line.ruled
    first, is_unlabelled = line.cells[0].text, _is_unlabelled(above, line, values[0])
    if any(map(is_number, texts)):
        # Numbers can be names too, such as the 1, 5 and 10 below "Recall@k".
        are_names = not any("." in text for text in texts) or is_ruled_off
        return divides and are_names and (not first or (is_unlabelled and read_header(first).exact))
    words = [text for text in texts if is_word(text) or text.strip("()[] ") == "%"]
    are_units = len(words) > 1 and all(read_header(f"({word})").meaning.unit for word in words)
    return bool(words) and (divides or is_unlabelled or is_ruled_off or are_units)


def _is_unlabelled(above: Line, line: Line, labels: int) -> bool:
    """Whether one of the two has no name in front. Beside a column of groups, it is the second."""
    corner, first = above.cells[0].text, line.cells[0].text
    are_named = labels > 1 and not corner and is_word(above.texts[1]) and is_word(line.texts[1])
    return not (corner and is_word(first)) and not is_number(first) and not are_named


def column_names(header: list[Line], values: list[int], fill: bool = False) -> list[str]:
    """The levels joined. With `fill`, a title also heads the blanks to its right."""
    levels = [line.texts for line in header]
    lowest = max(levels[::-1], key=lambda texts: sum(bool(texts[at]) for at in values))
    for upper in levels[: levels.index(lowest)]:
        _share_out(upper, lowest, values)
        for at in range(1, len(upper)) if fill else ():
            reaches = lowest[at] and not _contradicts(upper[at - 1], lowest[at])
            upper[at] = upper[at] or (upper[at - 1] if reaches else "")
    columns = (
        [text for text, _ in groupby(filter(None, own))] for own in zip(*levels, strict=True)
    )
    corner = header[-1].cells[0]  # which may span a column of numbers too, such as horizons
    labels = max(min(values, default=0), header[-1].cells.count(corner) * header[-1].spans(0))
    return [
        _label_name(texts, at) if at < labels and texts else reduce(_joined, texts or [""])
        for at, texts in enumerate(columns)
    ]


def _label_name(texts: list[str], at: int) -> str:
    """A corner may name the levels of the header, as "Dataset" above "Metric" does."""
    kinds = [read_header(text).kind for text in texts]
    if re.fullmatch(r"(?i)(model|method)s? metrics?", " ".join(texts[-2:])):
        return "task" if at else "dataset"
    if len({*kinds}) > 1 and {*kinds} <= {"dataset", "task", "metric"}:
        return "method"
    return texts[-1] if read_header(texts[-1]).exact else reduce(_joined, texts)


def _share_out(upper: list[str], names: list[str], values: list[int]) -> None:
    """Where names repeat, a title heads their whole round, above whichever of them it stands."""
    counts = Counter(names[at] for at in values)
    places = [at for at in values if names[at] and counts[names[at]] > 1]
    titles = [(number, upper[at]) for number, at in enumerate(places) if upper[at]]
    share, rest = divmod(len(places), len(titles) or 1)
    if titles and not rest and all(number // share == n for n, (number, _) in enumerate(titles)):
        for number, at in enumerate(places):
            upper[at] = titles[number // share][1]


def _contradicts(group: str, name: str) -> bool:
    """A grid does not show how far a heading reaches, but it ends where the direction turns."""
    header, stated = read_header(name), plain(group)[1]
    return bool(stated) and header.kind == "measure" and header.meaning.better != stated


def _joined(upper: str, lower: str) -> str:
    is_unit = lower[:1] not in "([" and unit_of(lower, "time") is not None
    said = lower in (upper, "-", "–", "—") or (is_unit and upper.endswith(f"_{lower}"))
    shown = "" if said else f"({lower})" if is_unit else lower
    return f"{upper} {shown}".strip()
