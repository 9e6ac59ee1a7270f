"""Tables that only spaces divide, as pandas, R and scripts print them, amid the lines of a log."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .captions import LONGEST_CAPTION
from .lines import Cell, Line

RULE = re.compile(r"(?=.*[-=─━═╌┄]{3})(?![│|] --- )[-=+:| \u2500-\u257f]+")
"""Polars' line of "---" is part of its header."""
_NUMBER = (
    r"(?:\$ *)?[-+−<>~≈×*]{0,3}\d(?:[\d.,:]*\d)?(?:[eE][-+]?\d+)?(?:[%×.]|[a-zA-Zµ]{1,3}(?:/\w+)?)?"
    r"[*†‡ʰ-ʸᵃ-ᶻ]*(?: (?:%|[nµum]?s|sec|min|[kKMG]i?B|[WJ]|fps|\w+/(?:s|op))(?!\S))?"
)
_FIGURE = re.compile(
    rf"(?<!\S)(?:{_NUMBER}(?: *\(?(?:±|\+/?-) *{_NUMBER}\)?| ?/ ?{_NUMBER}"
    r"| ?[(\[][-+±\d][^()\[\]]*[)\]])*|[-–—]+|\.\.\.|(?i:nan|n/a)|OOM)(?!\S)"
)
"""What stands in a column of numbers: one with its unit and spread, or a mark of absence."""
_APART = re.compile(r"\S+(?: \S+)*")
_PHRASE = re.compile(rf"{_FIGURE.pattern}|\S+(?: (?!{_FIGURE.pattern})\S+)*")
_WORD = re.compile(rf"{_FIGURE.pattern}|\S+")

Span = tuple[int, int]


class _Text(NamedTuple):
    """A line, with how many it has of each thing."""

    text: str
    figures: int
    decimals: int
    parts: int
    """Those that two spaces or more set apart."""


def _counted(text: str) -> _Text:
    figures = _FIGURE.findall(text[:2000]) if re.search(r"\d", text) else []
    decimals = sum(bool(re.search(r"\d\.\d", figure)) for figure in figures)
    return _Text(text, len(figures), decimals, len(_APART.findall(text)))


def tables_in(texts: list[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """The title, header and rows of each run of lines that hold like numbers."""
    lines, done = [*map(_counted, texts)], 0
    for start in (at for at, line in enumerate(lines) if line.figures):
        above = [own for own in lines[max(start - 8, done) : start] if not RULE.fullmatch(own.text)]
        if not (head := above and _head(above, _rows(lines, start, start + 20))):
            continue
        rows = _rows(lines, start, len(lines))
        before = (line.text.strip() for line in above[: above.index(head[0])][::-1])
        title = next((text for text in before if re.search(r"\w", text)), "")
        texts = [row.text for row in rows if row.text and not RULE.fullmatch(row.text)]
        yield title * (len(title) <= LONGEST_CAPTION), [line.text for line in head], texts
        done = start + len(rows)


def _rows(lines: list[_Text], start: int, limit: int) -> list[_Text]:
    """Rules, blank lines and the titles of blocks do not end a table, if like rows follow."""
    first, last = lines[start], start
    for at in range(start + 1, min(limit, len(lines))):
        line = lines[at]
        is_like = line.figures == first.figures or line.decimals == first.decimals > 0
        is_divided = line.parts > 1 and not RULE.fullmatch(line.text)
        is_row = (is_like and first.parts == 1) or (is_divided and (is_like or at == last + 1))
        if is_row and ": " not in line.text:
            last = at
        elif is_divided or at - last > 3:
            break
    return lines[start : last + 1]


def _head(above: list[_Text], rows: list[_Text]) -> list[_Text]:
    """The lines that name the rows' columns, if they are a table's."""
    *upper, names = (above[:-1] if above and not above[-1].text else above) or [_counted("")]
    rows = [row for row in rows if row.figures]
    if len(rows) < 2 or names.decimals >= rows[0].decimals > 0 or names[1:] == rows[1][1:]:
        return []
    if rows[1].decimals > 0 == rows[0].decimals:
        return []  # the first is a header with numbers in it
    head = [names]
    while upper and len(head) < 3 and (upper[-1].parts > 1 or upper[-1].text[:2] == "  "):
        head.insert(0, upper.pop())
    return head if _are_names(max(head, key=lambda line: line.parts), rows) else []


def _are_names(names: _Text, rows: list[_Text]) -> bool:
    """Unlike a sentence, or the header of a CSV file."""
    first = rows[0]
    is_delimited = any(0 < names.text.count(sign) <= first.text.count(sign) for sign in ",;|")
    if (
        is_delimited
        or re.search(":( |$)| = ", f"{names.text} {first.text}")
        or " " not in first.text.strip()
    ):
        return False
    end_in_figures = all(_FIGURE.fullmatch(_WORD.findall(row.text)[-1]) for row in rows)
    fewest = min(row.figures for row in rows)
    as_many = fewest <= len(names.text.split()) <= len(_PHRASE.findall(first.text)) + 2
    return names.parts > 1 or (end_in_figures and as_many)


def lines_of(head: list[str], rows: list[str], title: str = "") -> list[Line]:
    """The header and the rows as cells. `title` is that of the first block, if there are more."""
    if len(head) > 1 and len(_APART.findall(head[-1])) == 1 and " " in head[-1].strip():
        head, rows, title = head[:-1], [head[-1], *rows], ""  # unlike the name of pandas' index
    data = [row for row in rows if (line := _counted(row)).parts > 1 or line.figures]
    lowest = max(reversed(range(len(head))), key=lambda at: len(head[at].split()))
    spans = _cut(data, head[lowest])
    columns = [
        (min(column)[0], max(end for _, end in column)) for column in zip(*spans, strict=True)
    ]
    cells = {row: [row[a:b].strip() for a, b in own] for row, own in zip(data, spans, strict=True)}
    header = [_nearest(_APART, line, columns) for line in head]
    header[lowest] = _names(head[lowest], columns)
    body = [
        [*map(Cell, cells[row])] if row in cells else [Cell(row.strip(" :-=#*"))] * len(columns)
        for row in [*[title] * (len(data) < len(rows) and bool(title)), *rows]
    ]
    return [*(Line([*map(Cell, own)], head=True) for own in header), *map(Line, body)]


def _spans(pattern: re.Pattern[str], line: str) -> list[Span]:
    return [found.span() for found in pattern.finditer(line)]


def _cut(rows: list[str], names: str) -> list[list[Span]]:
    """Of the ways to cut the rows evenly, the first that gives a cell for each name."""
    apart, phrases, words = ([_spans(p, row) for row in rows] for p in (_APART, _PHRASE, _WORD))
    placed, named = _by_position(phrases), _from_the_right(words, rows)

    def is_even(way: list[list[Span]]) -> bool:
        cells = (row[a:b] for row, own in zip(rows, way, strict=True) for a, b in own)
        is_cut = all(_counted(cell).decimals < 2 for cell in cells)
        return len({*map(len, way)}) == 1 < len(way[0]) and way[0][0][1] > 0 and is_cut

    even = [*filter(is_even, (apart, phrases, words, placed, named))]
    counts = (len(_APART.findall(names)), len(names.split()))
    fitting = (
        way for n in counts for way in even if len(way[0]) - _is_indented(names, way[0]) == n
    )
    return next(fitting, None) or next((way for way in even if way is not words), named)


def _is_indented(names: str, columns: list[Span]) -> bool:
    """Whether no name stands above the first column."""
    return not names[: columns[0][1]].strip()


def _by_position(rows: list[list[Span]]) -> list[list[Span]]:
    """At the places that are blank in every row, since some cells are empty."""
    inked = {at for row in rows for span in row for at in range(*span)}
    starts = [at for at in sorted(inked) if at - 1 not in inked]
    ends = [at + 1 for at in sorted(inked) if at + 1 not in inked]
    return [[*zip(starts, ends, strict=True)]] * len(rows)


def _from_the_right(words: list[list[Span]], rows: list[str]) -> list[list[Span]]:
    """A name, which may hold spaces and numbers, and then as many figures as all rows have."""
    count = min(
        min(_counted(row).figures or 1, len(own)) for row, own in zip(rows, words, strict=True)
    )
    return [[(0, own[-count - 1][1] if len(own) > count else 0), *own[-count:]] for own in words]


def _names(line: str, columns: list[Span]) -> list[str]:
    """R and pandas print none above the rows' labels."""
    for parts, is_tight in ((_APART.findall(line), False), (line.split(), "  " not in line)):
        lacks_one = len(parts) + 1 == len(columns) and (is_tight or _is_indented(line, columns))
        if len(parts) == len(columns) or lacks_one:
            return [""] * lacks_one + parts
    return _nearest(re.compile(r"\S+"), line, columns)


def _closest(span: Span, others: list[Span]) -> int:
    return int(np.argmin([max(span[0], start) - min(span[1], end) for start, end in others]))


def _nearest(pattern: re.Pattern[str], line: str, columns: list[Span]) -> list[str]:
    names = [""] * len(columns)
    for found in pattern.finditer(line):
        at = _closest(found.span(), columns)
        names[at] = f"{names[at]} {found[0]}".strip()
    return names
