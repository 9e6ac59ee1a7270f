"""Tables in plain text: drawn with lines, as by Polars, DuckDB, Rich and tabulate, or aligned."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, chain, groupby, pairwise
from statistics import mode

import numpy as np
import pandas as pd

from ...core.errors import StrepError, shorten
from ...core.notices import Notice
from ..raw_table import RawTable
from . import aligned, benchmarks, listing
from .aligned import RULE
from .candidates import Candidate, Tables
from .captions import LONGEST_CAPTION
from .file import File
from .lines import Cell, Line, is_number
from .printed import read_lines

_BAR = re.compile(r"[│┃║┆┊╎|]")
_FRAME = re.compile(r"[ \u2500-\u257f]*[─━═]{3}.*| *\+?[-=]{3,}\+[-=+]*| *[-=]{8,}")
"""A rule that no table in Markdown has."""
_BLANK = re.compile(r"(?<=\d)\n\n(?=[^\n|]+\|[^\n]*\d\.\d)")
"""An empty line between two rows."""
_DELIMITED = re.compile(r"^[^:=\n]*\S *[,;\t|] *\"?-?\d[^:=\n]*$", re.M)
_DECIMALS = re.compile(r" *-?\d+\.\d+%?(?: +-?\d+\.\d+%?)+ *")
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


def tables(file: File) -> Tables:
    """Empty where the text is delimited. A log may hold its table anywhere."""
    text, decimal = file.text, file.choices.decimal
    if file.start[0] == "<" or len(text) > _LONGEST_LOG:
        return []
    if file.is_called(".csv", ".tsv") and not candidates(file.start[:2000], None):
        return []
    if (found := candidates(text, decimal)) or len(_DELIMITED.findall(file.start)) > 1:
        return found
    return listing.table_in(text, decimal) or []


def candidates(text: str, decimal: str | None) -> list[Candidate]:
    if read_log := benchmarks.printout(text):
        return [Candidate(read_log)]
    lines = [line.rstrip() for line in _BLANK.sub("\n", text).split("\n")]
    found = [(title, partial(_of_drawn, own)) for title, own in _drawn(lines)]
    if not found and not _is_tsv(lines):
        spaced = aligned.tables_in([line.expandtabs() for line in lines])
        found = [(title, partial(_of_aligned, head, rows)) for title, head, rows in spaced]
    return [Candidate(partial(read, title, decimal), title) for title, read in found]


def _is_tsv(lines: list[str]) -> bool:
    """Unlike a table whose tabs only pad its cells, and so differ in number."""
    tabbed = [line for line in lines[:200] if "\t" in line]
    parts = {len(re.split("\t+", line)) for line in tabbed}
    return bool(tabbed) and (len(parts) > 1 or len({line.count("\t") for line in tabbed}) == 1)


def _of_aligned(head: list[str], rows: list[str], title: str, decimal: str | None) -> RawTable:
    return _read(aligned.lines_of(head, rows, title), title, decimal)


def _drawn(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of rules and divided lines that is a table, with the line above it."""
    title = ""
    for belongs, run in groupby(lines, lambda s: bool(RULE.fullmatch(s) or _BAR.search(s))):
        own = list(run)
        if not belongs:
            title = next((line.strip() for line in own[::-1] if re.search(r"\w", line)), "")
            title = "" if title.startswith("shape:") or len(title) > LONGEST_CAPTION else title
            continue
        # Where two rules touch, one table ends and another begins.
        ends = [at for at, two in enumerate(pairwise(own), 1) if all(map(RULE.fullmatch, two))]
        parts = (own[start:end] for start, end in pairwise([0, *ends, len(own)]))
        yield from ((title, part) for part in parts if _is_table(part))


def _is_table(lines: list[str]) -> bool:
    rows = [*chain(*_blocks(lines))]
    is_headed = len(rows) > 1 and not re.search(r"\d\.\d+\s", f"{rows[0]} ")
    return is_headed and any(map(_FRAME.fullmatch, lines))


def _blocks(lines: list[str]) -> list[list[str]]:
    parts = groupby(lines, lambda line: bool(RULE.fullmatch(line)))
    return [list(block) for is_rule, block in parts if not is_rule]


def _of_drawn(lines: list[str], title: str, decimal: str | None) -> RawTable:
    rows = [*chain(*_blocks(lines))]
    left, right = (all(_BAR.match(row.strip()[at]) for row in rows) for at in (0, -1))
    inside = slice(left, -1 if right else None)
    blocks = [[_BAR.split(line)[inside] or [""] for line in block] for block in _blocks(lines)]
    if len(blocks) > 2 and len(blocks[0][0]) == 1:  # a title within the frame
        title, blocks = blocks[0][0][0].strip(), blocks[1:]
    if len(blocks) > 2 and re.match(r" *\d+ rows", blocks[-1][0][0]):  # DuckDB's count
        blocks.pop()
    head, *body = _of_one_width(blocks if len(blocks) > 1 else [blocks[0][:1], blocks[0][1:]])
    _divide(head, [*chain(*body)])
    names = [_joined(_without_type(cells)) for cells in zip(*head, strict=True)]
    table = [names, *chain.from_iterable(map(_unwrapped, body))]
    return _read([_line(row, at == 1) for at, row in enumerate(table)], title, decimal)


def _read(lines: list[Line], title: str, decimal: str | None) -> RawTable:
    kept = [at for at, name in enumerate(lines[0].texts) if name not in _GAPS]
    whole = [line.only(kept) for line in lines if not {*line.texts} <= {*_GAPS, ".."}]
    if len(whole) < 2 or not kept:
        return RawTable(frame=pd.DataFrame())
    is_cut = len(whole) < len(lines) or len(kept) < len(lines[0].cells)
    return read_lines(whole, title, decimal).with_notices(*[_CUT] * is_cut)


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
    """Scripts print several numbers between two bars."""
    for at in reversed(range(len(head[0]))):
        if lines and all(_DECIMALS.fullmatch(line[at]) for line in lines):
            parts = aligned.lines_of([head[-1][at]], [line[at] for line in lines])
            above = [[line[at]] * len(parts[0].cells) for line in head[:-1]]
            for line, cells in zip([*head, *lines], above + [p.texts for p in parts], strict=True):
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
