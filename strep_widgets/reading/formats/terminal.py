"""Tables that a terminal drew with lines, as Polars, DuckDB, Rich and tabulate do."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise

import numpy as np

from ...core.notices import Notice
from ..raw_table import RawTable
from . import benchmarks
from .candidates import Candidate
from .file import File
from .heading import is_number
from .printed import read_lines
from .printed_lines import Cell, Line, of_one_width

_BAR = re.compile(r"[│┃║┆┊╎|]")
_RULE = re.compile(r"(?=.*[-=─━═╌┄]{3})(?![│|] --- )[-=+:| \u2500-\u257f]+")
"""Polars' line of "---" is part of its header."""
_SHOWN = re.compile(
    r"^[ \u2500-\u257f]*[─━═]{3}|^ *\+?[-=]{3,}\+[-=+]* *$|^ *[-=]{2,}( +[-=]{2,})+ *$", re.M
)
"""A rule that no Markdown table has."""
_SQL_TYPE = re.compile(
    r"varchar|double|float|u?int(\d+|eger)|bigint|boolean|decimal.*|date|timestamp.*"
)
_BLANK = re.compile(r"(?<=\d)\n\n(?=[^\n|]+\|[^\n]*\d\.\d)")
"""An empty line between two rows."""
_LONGEST_LOG = 5_000_000
_PLAIN = re.compile(r"-?\d+\.\d+%?")
_GAPS = frozenset(("…", "·", "..."))
_CUT = Notice(
    "cut_table",
    "The terminal left out some rows or columns, so they are not ranked.",
    fix="Print the whole table, or save it as CSV.",
    warns=True,
)

Block = list[list[str]]
"""The lines between two rules, as cells with their padding."""


def is_drawn(file: File) -> bool:
    """A log may hold its table anywhere."""
    is_log = len(file.text) < _LONGEST_LOG and not file.is_called(".csv", ".tsv")
    return file.start[0] != "<" and bool(candidates(file.text if is_log else file.start, None))


def tables(file: File) -> list[Candidate]:
    return candidates(file.text, file.choices.decimal)


def candidates(text: str, decimal: str | None, first: int = 0) -> list[Candidate]:
    if benchmarks.is_printout(text):
        return [Candidate(first, partial(benchmarks.read_printout, text))]
    return [
        Candidate(at, partial(_read, blocks, title, decimal), title)
        for at, (title, blocks) in enumerate(_drawn(text) if _SHOWN.search(text) else (), first)
    ]


def _drawn(text: str) -> Iterator[tuple[str, list[Block]]]:
    """Each run of rules and rows that has both, with the line above it."""
    lines, title = [line.rstrip() for line in _BLANK.sub("\n", text).split("\n")], ""
    has_bars = any(_BAR.search(line) and not _RULE.fullmatch(line) for line in lines)

    def belongs(line: str) -> bool:
        return bool(
            _RULE.fullmatch(line)
            or (_BAR.search(line) if has_bars else re.search(r"\S  +\S", line))
        )

    for is_table, run in groupby(lines, belongs):
        part = list(run)
        if not is_table:
            title = next((line.strip() for line in part[::-1] if re.search(r"\w", line)), "")
            continue
        for piece in _apart(part):
            rules = [line for line in piece if _RULE.fullmatch(line)]
            split = _splitter(piece, rules)
            parts = groupby(piece, rules.__contains__)
            blocks = [[*map(split, block)] for is_rule, block in parts if not is_rule]
            if any(map(_SHOWN.search, rules)) and sum(map(len, blocks)) > 1:
                yield "" if title.startswith(("shape:", "```")) else title[:100], blocks


def _apart(lines: list[str]) -> list[list[str]]:
    """Where two rules touch, one table ends and another begins."""
    ends = [at for at in range(1, len(lines)) if all(map(_RULE.fullmatch, lines[at - 1 : at + 1]))]
    return [lines[start:end] for start, end in pairwise([0, *ends, len(lines)])]


def _splitter(lines: list[str], rules: list[str]) -> Callable[[str], list[str]]:
    rows = [line.strip() for line in lines if line not in rules]
    if not any(map(_BAR.search, rows)):
        starts = [0, *(start for start, _ in _spans(lines, rules)[1:])]
        return lambda line: [line[start:end] for start, end in pairwise([*starts, None])]
    left, right = (all(_BAR.match(row[at]) for row in rows) for at in (0, -1))
    return lambda line: _BAR.split(line)[left : -1 if right else None]


def _spans(lines: list[str], rules: list[str]) -> list[tuple[int, int]]:
    """The columns of a table without bars: its rule's pieces, or else where any line has text."""
    pieces = [found.span() for found in re.finditer(r"\S+", rules[0])] if rules else []
    if len(pieces) > 1:
        return pieces
    inked = {
        at for line in lines if line not in rules for at, sign in enumerate(line) if sign != " "
    }
    shadow = "".join("x" if at in inked else " " for at in range(max(inked, default=0) + 1))
    return [found.span() for found in re.finditer(r"x+(?: x+)*", shadow)]


def _read(blocks: list[Block], title: str, decimal: str | None) -> RawTable:
    if len(blocks) > 2 and len(blocks[0][0]) == 1:  # a title within the frame
        title, blocks = blocks[0][0][0].strip(), blocks[1:]
    head, *body = blocks if len(blocks) > 1 else [blocks[0][:1], blocks[0][1:]]
    _divide(head, [*chain(*body)])
    rows = [[_joined(_names(cells)) for cells in zip(*head, strict=False)]]
    rows += [row for block in body for row in _unwrapped(block) if len(row) == len(rows[0])]
    rows = rows[: len(rows) - bool(re.match(r"\d+ rows", rows[-1][0]))]
    kept = [at for at, name in enumerate(rows[0]) if name not in _GAPS]
    whole = [row for row in rows if not {*row} <= _GAPS]
    lines = [Line([Cell(row[at]) for at in kept], ruled=n == 1) for n, row in enumerate(whole)]
    table = read_lines(of_one_width(lines), title, decimal)
    return table.with_notices(_CUT) if len(whole) < len(rows) or len(kept) < len(rows[0]) else table


def _divide(head: Block, lines: Block) -> None:
    """Scripts print several numbers between two bars. Each word above goes to the nearest."""
    if len({*map(len, [*head, *lines])}) > 1:
        return
    for at in reversed(range(len(head[0]))):
        parts = [line[at].split() for line in lines]
        if (
            len({*map(len, parts)}) > 1
            or len(parts[0]) < 2
            or not all(map(_PLAIN.fullmatch, chain(*parts)))
        ):
            continue
        middles = [sum(found.span()) for found in re.finditer(r"\S+", lines[0][at])]
        names = [""] * len(middles)
        for word in re.finditer(r"\S+", head[-1][at]):
            names[np.abs(np.subtract(middles, sum(word.span()))).argmin()] += f" {word[0]}"
        for line, cells in zip(
            [*head, *lines],
            [*([upper[at]] * len(names) for upper in head[:-1]), names, *parts],
            strict=True,
        ):
            line[at : at + 1] = cells


def _names(cells: tuple[str, ...]) -> list[str]:
    """Polars and DuckDB print each column's type below its name."""
    texts = [cell.strip() for cell in cells]
    if "---" in texts:
        return [*cells[: texts.index("---")]]
    return [*cells[: -1 if len(cells) > 1 and _SQL_TYPE.fullmatch(texts[-1]) else None]]


def _unwrapped(block: Block) -> Block:
    """A line without numbers goes on from the one above if its first words had no room there."""
    rows: list[Block] = []
    for above, line in pairwise([[], *block]):
        pairs = [(a, b.split()[0]) for a, b in zip(above, line, strict=False) if b.strip()]
        wraps = all(
            not is_number(a.strip()) and len(a.strip()) + len(b) + 3 > len(a) for a, b in pairs
        )
        if len(above) == len(line) > len(pairs) and wraps:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [[_joined([*cells]) for cells in zip(*row, strict=True)] for row in rows]


def _joined(cells: list[str]) -> str:
    """One word that fills its cell was cut, and needs no space."""
    words = (cell.strip() + ("" if re.fullmatch(r" \S+ ", cell) else " ") for cell in cells)
    return " ".join("".join(words).split())
