"""The header of a printed table: how many rows it has, and the name that they give each column."""

import re
from functools import reduce
from itertools import groupby, pairwise

from ...headers.header import read_header
from ..heading import is_number, is_word, joined_levels
from .lines import Cell, Line

_DEEPEST = 5
_SAMPLE = 50


def panels(lines: list[Line]) -> list[list[Line]]:
    """The tables within one frame: another begins where a header names other measurements."""
    lines = [line for line in lines if line.filled]
    while len(lines) > 2 and _is_title(lines[0]):
        lines = lines[1:]
    if not lines:
        return []
    values = value_columns(lines)
    depth = header_depth(lines, values)
    header, parts = [line.texts for line in lines[:depth]], [lines[:depth]]
    has_rows = False
    for above, line in pairwise(lines[depth - 1 :]):
        is_apart = line.ruled or line.head or _is_title(above)
        if has_rows and is_apart and line.texts not in header and _is_new_header(line, values):
            parts, header, has_rows = [*parts, []], [], False
        if line.texts not in header:
            parts[-1].append(line)
            has_rows = has_rows or any(is_number(line.cells[at].text) for at in values)
    return parts


def _is_title(line: Line) -> bool:
    return len(line.filled) == 1 and len(line.cells) > 1 and bool(line.cells[0].text)


def _is_new_header(line: Line, values: list[int]) -> bool:
    texts = [line.cells[at].text for at in values if line.cells[at].text]
    if len({*texts}) < 2 or not all(map(is_word, texts)):
        return False
    headers = [read_header(text) for text in texts]
    names_measure = any(header.kind == "measure" or header.meaning.stated for header in headers)
    return line.head or names_measure or read_header(line.cells[0].text).exact


def value_columns(lines: list[Line]) -> list[int]:
    """Those with more numbers than words below the first row."""
    rows = [line.texts for line in lines[1:][-_SAMPLE:] if len(line.filled) > 1]
    numeric = (row for row in rows if any(map(is_number, row[1:])))
    columns = enumerate(zip(*numeric, strict=True))
    return [at for at, texts in columns if sum(map(is_number, texts)) > sum(map(is_word, texts))]


def header_depth(lines: list[Line], values: list[int]) -> int:
    values = [at for at in values if at] or values
    for depth in range(1, min(_DEEPEST, len(lines))):
        ends = any(line.ruled for line in lines[depth + 1 : depth + 3])
        if not _continues(lines[depth - 1], lines[depth], values, ends):
            return depth
    return min(_DEEPEST, max(len(lines) - 1, 1))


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
    texts = [line.cells[at].text for at in values]
    divides = any(above.spans(at) for at in values)
    unlabelled = not line.cells[0].text or not above.cells[0].text
    if any(map(is_number, texts)):
        # Numbers can be names too, such as the 1, 5 and 10 below "Recall@k".
        names_only = not any("." in text for text in texts) or (rule_follows and not line.ruled)
        return divides and names_only and _is_label(line.cells[0].text, unlabelled)
    has_words = any(is_word(text) or text.strip("()[] ") == "%" for text in texts)
    return has_words and (divides or unlabelled or (rule_follows and not line.ruled))


def _is_label(text: str, unlabelled: bool) -> bool:
    return not text or (unlabelled and read_header(text).exact)


def column_names(header: list[Line], values: list[int]) -> list[str]:
    """The levels joined. A column of labels takes the lowest, since the upper name the levels."""
    names = []
    for at, cells in enumerate(zip(*(line.cells for line in header), strict=True)):
        texts = [text for text, _ in groupby(cell.text for cell in cells if cell.text)]
        is_label = at < min(values, default=0) and texts and read_header(texts[-1]).exact
        names.append(texts[-1] if is_label else reduce(joined_levels, texts or [""]))
    return names


def without_spacers(lines: list[Line], depth: int) -> list[Line]:
    """Empty columns only set others apart. A cell that spans the table does not fill them."""
    kept = [
        at
        for at in range(len(lines[0].cells))
        if any(line.cells[at].text and not line.spans(at) for line in lines[depth - 1 :])
        or any(line.cells[at].text and len(line.filled) > 1 for line in lines[depth:])
    ]
    if not kept:
        return lines
    return [Line([line.cells[at] for at in kept], line.ruled, line.head) for line in lines]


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
