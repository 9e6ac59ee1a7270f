"""Tables that a terminal drew with lines, as Polars, DuckDB, Rich, tabulate and scripts do."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, chain, groupby, pairwise
from statistics import mode

import numpy as np
import pandas as pd

from ...core.errors import StrepError, shorten
from ...core.notices import Notice
from ..raw_table import RawTable
from . import benchmarks
from .candidates import Candidate
from .file import File
from .heading import LONGEST_CAPTION, is_number
from .printed import read_lines
from .printed_lines import Cell, Line

_BAR = re.compile(r"[│┃║┆┊╎|]")
_APART = re.compile(r"(?<=\S)  +(?=\S)")
_RULE = re.compile(r"(?=.*[-=─━═╌┄]{3})(?![│|] --- )[-=+:| \u2500-\u257f]+")
"""Polars' line of "---" is part of its header."""
_FRAME = re.compile(r"[ \u2500-\u257f]*[─━═]{3}.*| *\+?[-=]{3,}\+[-=+]*| *[-=]{2,}( +[-=]{2,})+")
"""A rule that only a table has, and no table in Markdown."""
_UNDERLINE = re.compile(r" *[-=]{8,}")
_BLANK = re.compile(r"(?<=\d)\n\n(?=[^\n|]+\|[^\n]*\d\.\d)")
"""An empty line between two rows."""
_DECIMAL = re.compile(r"-?\d+\.\d+%?")
_NO_HEADER = re.compile(r"\d\.\d+(?!\S)|[|,;\t]")
_SQL_TYPE = re.compile(r"varchar|double|float|u?int(\d+|eger)|bigint|boolean|decimal.*|date")
_LONGEST_LOG = 5_000_000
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
    if not any(sign in text for sign in ("---", "===", "───", "━━━", "═══", "  ")):
        return []
    lines = [line.rstrip() for line in _BLANK.sub("\n", text).split("\n")]
    found = [*_drawn(lines, _BAR)] or [*_drawn(lines, _APART)] or [*_aligned(lines)]
    return [
        Candidate(at, partial(_read, own, title, decimal), title)
        for at, (title, own) in enumerate(found, first)
    ]


def _drawn(lines: list[str], divider: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of rules and divided lines that is a table, with the line above it."""
    title = ""
    for belongs, run in groupby(lines, lambda s: bool(_RULE.fullmatch(s) or divider.search(s))):
        own = list(run)
        if not belongs:
            title = next((line.strip() for line in own[::-1] if re.search(r"\w", line)), "")
            title = "" if title.startswith("shape:") or len(title) > LONGEST_CAPTION else title
            continue
        # Where two rules touch, one table ends and another begins.
        ends = [at for at, two in enumerate(pairwise(own), 1) if all(map(_RULE.fullmatch, two))]
        parts = (own[start:end] for start, end in pairwise([0, *ends, len(own)]))
        yield from ((title, part) for part in parts if _is_table(part))


def _aligned(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Columns that pandas or a script only lined up, amid the other lines of a log."""
    title, filled = "", sum(map(bool, lines))
    for _, run in groupby(lines, lambda line: bool(line) and not _RULE.fullmatch(line)):
        own = list(run)
        start = next((at for at, line in enumerate(own) if _APART.search(line)), len(own))
        title = next((s.strip() for s in own[:start][::-1] if re.search(r"\w", s)), title)
        head, *rows = own[start:] or [""]
        numeric = [row for row in rows if _APART.search(row) and _DECIMAL.search(row)]
        is_whole_file = len(rows) + 1 == filled
        if len(numeric) >= max(2, len(rows) - 1) and not (is_whole_file or _NO_HEADER.search(head)):
            yield title[:LONGEST_CAPTION], _ruled(head, rows)


def _ruled(head: str, rows: list[str]) -> list[str]:
    """With bars where the gaps leave no doubt, as when only the rows' names have no heading."""
    names, *cells = (_APART.split(line.strip()) for line in (head, *rows))
    if {*map(len, cells)} == {len(names) + 1}:
        head, *rows = (f"| {' | '.join(own)} |" for own in (["", *names], *cells))
    return [head, "-" * len(head), *rows]


def _is_table(lines: list[str]) -> bool:
    blocks = _blocks(lines)
    if any(map(_FRAME.fullmatch, lines)):
        return sum(map(len, blocks)) > 1
    is_header = len(blocks) > 1 and not re.search(r"\d\.\d+\s", " ".join([*blocks[0], ""]))
    return is_header and all(_UNDERLINE.fullmatch(s) for s in lines if _RULE.fullmatch(s))


def _blocks(lines: list[str]) -> list[list[str]]:
    parts = groupby(lines, lambda line: bool(_RULE.fullmatch(line)))
    return [list(block) for is_rule, block in parts if not is_rule]


def _splitter(rows: list[str], rule: str) -> Callable[[str], list[str]]:
    """At bars; at wide gaps; or, where some cells are empty, by position."""
    if any(map(_BAR.search, rows)):
        left, right = (all(_BAR.match(row.strip()[at]) for row in rows) for at in (0, -1))
        return lambda line: _BAR.split(line)[left : -1 if right else None] or [""]
    if len({len(_APART.split(row)) for row in rows}) == 1:
        return _APART.split
    inked = {at for row in rows for at, sign in enumerate(row) if sign != " "}
    starts = [piece.start() for piece in re.finditer(r"(?<=\S ) *(?=\S)", rule)]
    if not starts or inked & {start - 1 for start in starts}:
        starts = [at for at in sorted(inked)[1:] if not inked & {at - 1, at - 2}]
    return lambda line: [line[start:end] for start, end in pairwise([0, *starts, None])]


def _read(lines: list[str], title: str, decimal: str | None) -> RawTable:
    split = _splitter([*chain(*_blocks(lines))], next(filter(_RULE.fullmatch, lines)))
    blocks = [[*map(split, block)] for block in _blocks(lines)]
    if len(blocks) > 2 and len(blocks[0][0]) == 1:  # a title within the frame
        title, blocks = blocks[0][0][0].strip(), blocks[1:]
    if len(blocks) > 2 and re.match(r" *\d+ rows", blocks[-1][0][0]):  # DuckDB's count
        blocks.pop()
    head, *body = _of_one_width(blocks if len(blocks) > 1 else [blocks[0][:1], blocks[0][1:]])
    _divide(head, [*chain(*body)])
    names = [_joined(_without_type(cells)) for cells in zip(*head, strict=True)]
    rows = [names, *chain.from_iterable(map(_unwrapped, body))]
    kept = [at for at, name in enumerate(names) if name not in _GAPS]
    whole = [[row[at] for at in kept] for row in rows if not {*row} <= _GAPS]
    if len(whole) < 2 or not kept:
        return RawTable(frame=pd.DataFrame())
    table = read_lines([_line(row, at == 1) for at, row in enumerate(whole)], title, decimal)
    return table.with_notices(_CUT) if len(whole) * len(kept) < len(rows) * len(names) else table


def _line(texts: list[str], ruled: bool) -> Line:
    spans = len({*texts}) == 1 and not is_number(texts[0])
    return Line([Cell(texts[0])] * len(texts) if spans else [*map(Cell, texts)], ruled)


def _of_one_width(blocks: list[Block]) -> list[Block]:
    """A cell that spans several columns stands in each."""
    width = mode([len(line) for line in chain(*blocks[::-1]) if len(line) > 1] or [1])
    usual = next(line for line in chain(*blocks) if len(line) == width)
    middles = [end - len(cell) / 2 for cell, end in zip(usual, _ends(usual), strict=True)]

    def widened(line: list[str]) -> list[str]:
        if len(line) > width:
            raise StrepError(
                f"The row {shorten('|'.join(line), 80)!r} has more cells than the others. "
                "Save the table as CSV."
            )
        places = np.searchsorted(_ends(line), middles).clip(max=len(line) - 1)
        return line if len(line) == width else [line[at] for at in places]

    return [[*map(widened, block)] for block in blocks]


def _ends(line: list[str]) -> list[int]:
    return [*accumulate(len(cell) + 1 for cell in line)]


def _divide(head: Block, lines: Block) -> None:
    """Scripts print several numbers between two bars. Each word above goes to the nearest."""
    for at in reversed(range(len(head[0]))):
        parts = [line[at].split() for line in lines]
        counts = {*map(len, parts)}
        if len(counts) > 1 or counts <= {0, 1} or not all(map(_DECIMAL.fullmatch, chain(*parts))):
            continue
        middles = [sum(found.span()) for found in re.finditer(r"\S+", lines[0][at])]
        names = [""] * len(middles)
        for word in re.finditer(r"\S+", head[-1][at]):
            names[np.abs(np.subtract(middles, sum(word.span()))).argmin()] += f" {word[0]}"
        above = [[line[at]] * len(names) for line in head[:-1]]
        for line, cells in zip([*head, *lines], [*above, names, *parts], strict=True):
            line[at : at + 1] = cells


def _without_type(cells: tuple[str, ...]) -> list[str]:
    """Polars and DuckDB print each column's type below its name."""
    texts = [cell.strip() for cell in cells]
    if "---" in texts:
        return [*cells[: texts.index("---")]]
    return [*cells[: -1 if len(cells) > 1 and _SQL_TYPE.fullmatch(texts[-1]) else None]]


def _unwrapped(block: Block) -> Block:
    """A line goes on from the one above if its first words had no room there."""
    rows: list[Block] = []
    for above, line in pairwise([[], *block]):
        pairs = [(a, b.split()[0]) for a, b in zip(above, line, strict=False) if b.strip()]
        full = (not is_number(a.strip()) and len(a.strip() + b) + 3 > len(a) for a, b in pairs)
        if len(above) > len(pairs) and all(full) and not any(map(is_number, line)):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [[_joined([*cells]) for cells in zip(*row, strict=True)] for row in rows]


def _joined(cells: list[str]) -> str:
    """One word that fills its cell was cut, and needs no space."""
    words = (cell.strip() + ("" if re.fullmatch(r" \S+ ", cell) else " ") for cell in cells)
    return " ".join("".join(words).split())
