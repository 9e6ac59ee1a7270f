"""The tables within one printed frame, and columns that are none: spacers and halves."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..headers import read_header
from .heading import DEEPEST, column_names, header_depth, value_columns
from .lines import Cell, Line, is_number, is_word


class Panel(NamedTuple):
    title: str
    lines: list[Line]


def panels(lines: list[Line]) -> list[Panel]:
    """The tables within one frame: another begins where a header names other measurements."""
    title, lines = _titled(_with_titles_in_body([line for line in lines if line.filled]))
    if not lines:
        return []
    values = value_columns(lines)
    depth = header_depth(lines, values)
    header, parts = [line.texts for line in lines[:depth]], [lines[:depth]]
    has_rows = False
    for above, line in pairwise(lines[depth - 1 :]):
        is_apart = line.ruled or line.head or above.is_lone()
        if has_rows and is_apart and line.texts not in header and _is_new_header(line, values):
            parts.append([parts[-1].pop()] if parts[-1][-1].is_lone() else [])
            header, has_rows = [], False
        if line.texts not in header:
            parts[-1].append(line)
            has_rows = has_rows or _has_numbers(line, values)
    return [Panel(title, parts[0]), *map(_titled, parts[1:])]


def _titled(lines: list[Line]) -> Panel:
    titles = [*takewhile(_is_title, lines[:-2])]
    return Panel(". ".join(line.texts[0] for line in titles[::-1]), lines[len(titles) :])


def _is_title(line: Line) -> bool:
    return len(line.filled) == 1 and len(line.cells) > 1 and bool(line.cells[0].text)


def _has_numbers(line: Line, values: list[int]) -> bool:
    return any(is_number(line.cells[at].text) for at in values)


def _with_titles_in_body(lines: list[Line]) -> list[Line]:
    """The first of several blocks has its title in the header, where it would seem to head all."""
    values = value_columns(lines) if lines else []
    is_data = [_has_numbers(line, values) for line in lines]
    depth = is_data.index(True) if any(is_data[:DEEPEST]) else 0
    if not depth or lines[depth - 1].is_lone():
        return lines
    for at, top in enumerate(lines[:depth]):
        for title in top.filled:
            if later := _later_titles(lines, is_data, at, title):
                rest = Line([Cell() if c is title else c for c in top.cells], top.ruled, top.head)
                header = [*lines[:at], *[rest] * bool(rest.filled), *lines[at + 1 : depth]]
                body = [_spanning(later.get(n), line) for n, line in enumerate(lines)][depth:]
                return [*header, _spanning(title, top), *body]
    return lines


def _spanning(title: Cell | None, line: Line) -> Line:
    return line if title is None else Line([title] * len(line.cells), ruled=True)


def _may_be_title(line: Line, places: list[int]) -> bool:
    """It stands alone, in the corner, or over all columns but the names."""
    is_corner = places == [0] and not read_header(line.cells[0].text).exact
    heads_all = len(places) > 1 and places[-1] == len(line.cells) - 1 and len(line.filled) == 2
    return line.is_lone() or is_corner or heads_all


def _later_titles(lines: list[Line], is_data: list[bool], at: int, title: Cell) -> dict[int, Cell]:
    """By line, the cells that stand as `title` does in line `at`, above rows of their own."""
    top, depth = lines[at], is_data.index(True)
    places = [n for n, cell in enumerate(top.cells) if cell is title]
    if not _may_be_title(top, places):
        return {}
    header, found = [line.texts for line in lines[:depth]], dict[int, Cell]()
    for number, line in enumerate(lines[depth:-1], depth):
        own = line.cells[places[0]]
        fits = [own.text if n in places else text for n, text in enumerate(top.texts)] == line.texts
        goes_on = is_data[number + 1] or lines[number + 1].texts in header
        if fits and goes_on and is_word(own.text) and own.text != title.text:
            found[number] = own
    labels = [line.texts[0] for line, data in zip(lines, is_data, strict=True) if data]
    # A lone cell may also be a level of the header, or a method with no results.
    is_sure = not top.is_lone() or len(places) == len(top.cells) or len({*labels}) < len(labels)
    return found if is_sure or any(lines[n + 1].texts in header for n in found) else {}


def _is_new_header(line: Line, values: list[int]) -> bool:
    texts = [line.cells[at].text for at in values if line.cells[at].text]
    if len({*texts}) < 2 or not all(map(is_word, texts)):
        return False
    headers = [read_header(text) for text in texts]
    names_measure = any(header.kind == "measure" or header.meaning.stated for header in headers)
    return line.head or names_measure or read_header(line.cells[0].text).exact


def without_spacers(lines: list[Line], depth: int) -> list[Line]:
    """Empty columns only set others apart. A cell that spans the table does not fill them."""
    kept = [
        at
        for at in range(len(lines[0].cells))
        if any(line.cells[at].text and not line.spans(at) for line in lines[depth - 1 :])
        or any(line.cells[at].text and len(line.filled) > 1 for line in lines[depth:])
    ]
    return [line.only(kept) for line in lines] if kept else lines


def with_split_columns_joined(lines: list[Line], depth: int, joint: str) -> list[Line]:
    """Columns under one and the same heading are one: a name in parts, or a mean and its spread."""
    columns = list(zip(*(line.cells for line in lines), strict=True))
    joined = [list(columns[0])]
    for before, column in pairwise(columns):
        texts = [c.text for c, b in zip(column, before, strict=True) if c.text and c is not b]
        glue = _glue(before[:depth], column[:depth], texts, joint)
        if glue is None:
            joined.append(list(column))
        else:
            parts = zip(joined[-1][depth:], before[depth:], column[depth:], strict=True)
            joined[-1][depth:] = [a if b is c else _glued(a, glue, c) for a, b, c in parts]
    rows = zip(*joined, strict=True)
    return [Line([*cells], line.ruled, line.head) for line, cells in zip(lines, rows, strict=True)]


def _glue(
    before: tuple[Cell, ...], header: tuple[Cell, ...], texts: list[str], joint: str
) -> str | None:
    pairs = [(a, b) for a, b in zip(before, header, strict=True) if a.text or b.text]
    is_spread = bool(texts) and all(re.match(r"\(?±", text) for text in texts)
    if is_spread and not any(b.text and b is not a for a, b in pairs):
        return " "
    if not pairs or any(a is not b for a, b in pairs):
        return None
    if not any(is_number(text) and text[0] != "(" for text in texts):
        return " "
    return joint or None


def _glued(first: Cell, glue: str, second: Cell) -> Cell:
    if not first.text or not second.text:
        return first if first.text else second
    return Cell(f"{first.text}{glue}{second.text}", first.emphasised, first.bold)


def methods_above(header: list[Line], values: list[int]) -> dict[int, tuple[str, str]]:
    """By column, its method and its measurement, where the corner shows the rows to be datasets."""
    upper, lower = header[-2:] if header[1:] else header * 2
    kinds = [read_header(text).kind for text in lower.texts]
    pairs = {
        at: (upper.texts[at], lower.texts[at])
        for at in values
        if upper.spans(at) and upper.cells[at] is not lower.cells[at] and kinds[at] == "measure"
    }
    methods, measures = ({pair[side] for pair in pairs.values()} for side in (0, 1))
    is_whole = len(methods) * len(measures) == len(pairs) == len(kinds) - min(pairs, default=0)
    corner = column_names(header, values)[0]
    has_datasets = read_header(corner).kind in ("dataset", "task") and "method" not in kinds[:4]
    return pairs if len(methods) > 1 and is_whole and has_datasets else {}
