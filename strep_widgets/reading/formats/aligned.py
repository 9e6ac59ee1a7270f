"""Tables that only spaces divide, as pandas, R and scripts print them, amid the lines of a log."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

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
        is_flush = line.figures > 0 and abs(len(line.text) - len(first.text)) < 3
        follows = at == last + 1 and (is_divided or is_flush)
        is_row = follows or (is_like and (is_divided or first.parts == 1))
        is_remark = ": " in line.text and line[1:] != first[1:]
        if is_row and not is_remark:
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
    if not rows[0].decimals and all(row.decimals for row in rows[1:]):
        return []  # the first is a header with numbers in it
    head = [names]
    while upper and len(head) < 3 and (upper[-1].parts > 1 or upper[-1].text[:2] == "  "):
        head.insert(0, upper.pop())
    return head if _are_names(max(head, key=lambda line: len(line.text)), rows) else []


def _are_names(names: _Text, rows: list[_Text]) -> bool:
    """Unlike a sentence, or the header of a CSV file."""
    first = rows[0]
    is_delimited = any(0 < names.text.count(sign) <= first.text.count(sign) for sign in ",;|")
    is_sentence = re.search(":( |$)| = ", f"{names.text} {first.text}")
    if is_delimited or is_sentence or " " not in first.text.strip():
        return False
    end_in_figures = all(_FIGURE.fullmatch(_WORD.findall(row.text)[-1]) for row in rows)
    fewest = min(row.figures for row in rows)
    as_many = fewest <= len(names.text.split()) <= len(_PHRASE.findall(first.text)) + 2
    return names.parts > 1 or names.text[:2] == "  " or (end_in_figures and as_many)


def lines_of(head: list[str], rows: list[str], title: str = "") -> list[Line]:
    """The header and the rows as cells. `title` is that of the first block, if there are more."""
    if len(head) > 1 and len(_APART.findall(head[-1])) == 1 and not head[-2].startswith("  "):
        head, rows, title = head[:-1], [head[-1], *rows], ""  # unlike the name of pandas' index
    data = [row for row in rows if (line := _counted(row)).parts > 1 or line.figures]
    lowest = len(head) - 1 - (len(head) > 1 and _counted(head[-1]).parts == 1)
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
    placed, named = [_columns(words, rows, names)] * len(rows), _from_the_right(words, rows)
    even = [way for way in (apart, phrases, placed, words, named) if _is_even(way, rows)]
    if placed in even and _has_own_names(placed[0], names):
        return placed
    counts = (len(_APART.findall(names)), len(names.split()))
    fitting = [w for n in counts for w in even if len(w[0]) - _is_indented(names, w[0]) == n]
    return next(iter(fitting or [way for way in even if way is not words]), named)


def _has_own_names(columns: list[Span], names: str) -> bool:
    pairs = pairwise(columns)
    return all(
        " " in names[end:start] and names[start:last].strip() for (_, end), (start, last) in pairs
    )


def _is_even(way: list[list[Span]], rows: list[str]) -> bool:
    """Whether all rows have as many cells, and none of those is plainly two."""
    cells = (_counted(row[a:b]) for row, own in zip(rows, way, strict=True) for a, b in own)
    is_cut = all(
        cell.decimals < 2 and (cell.parts < 2 or _FIGURE.fullmatch(cell.text.strip()))
        for cell in cells
    )
    return len({*map(len, way)}) == 1 < len(way[0]) and way[0][0][1] > 0 and is_cut


def _columns(words: list[list[Span]], rows: list[str], names: str) -> list[Span]:
    """Between the places that are blank in every row, but for those within names."""
    inked = {at for row in words for span in row for at in range(*span)}
    starts = [at for at in sorted(inked) if at - 1 not in inked]
    ends = [at + 1 for at in sorted(inked) if at + 1 not in inked]
    columns = [(starts[0], ends[0])]
    for span in zip(starts[1:], ends[1:], strict=True):
        is_apart = _are_two(columns[-1], span, rows, names)
        columns[-1:] = [columns[-1], span] if is_apart else [(columns[-1][0], span[1])]
    return columns


def _are_two(left: Span, right: Span, rows: list[str], names: str) -> bool:
    """Columns that are only one space apart must both be full, and have names of their own."""
    both = [row for row in rows if row[slice(*left)].strip() and row[slice(*right)].strip()]
    if not both or any("  " in row[left[0] : right[1]].strip() for row in both):
        return True
    before, between, after = (names[a:b].strip() for a, b in pairwise([*left, *right]))
    has_figures = _FIGURE.search(both[0][slice(*right)])
    return len(both) == len(rows) and bool(after and not between and (before or has_figures))


def _is_indented(names: str, columns: list[Span]) -> bool:
    """Whether no name stands above the first column."""
    return not names[: columns[0][1]].strip()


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
        if (len(parts) == len(columns) and not _is_indented(line, columns)) or lacks_one:
            return [""] * lacks_one + parts
    cuts = [_between(line, left, right) for left, right in pairwise(columns)]
    if any(line[cut - 1 : cut + 1].isalnum() for cut in cuts):
        return _nearest(re.compile(r"\S+"), line, columns)
    return [line[start:end].strip() for start, end in pairwise([0, *cuts, None])]


def _between(names: str, left: Span, right: Span) -> int:
    """Where one name ends. A long one reaches out to the left of a column that is flush right."""
    if (gap := names.find("  ", left[1] - 2, right[0] + 2)) > 0:
        return gap + 1
    ends_words = not any(names[end : end + 1].strip() for _, end in (left, right))
    is_flush_left = (
        names[left[0] : left[0] + 1].strip() and not names[right[0] - 1 : right[0]].strip()
    )
    return right[0] if is_flush_left and not ends_words else left[1]


def _nearest(pattern: re.Pattern[str], line: str, columns: list[Span]) -> list[str]:
    names = [""] * len(columns)
    for found in pattern.finditer(line):
        gaps = [max(found.start(), start) - min(found.end(), end) for start, end in columns]
        at = gaps.index(min(gaps))
        names[at] = f"{names[at]} {found[0]}".strip()
    return names
