"""A printed table as a raw table. Each row gets its group, its whole name and its spreads."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

import pandas as pd

from ...core.errors import listing
from ...core.notices import Notice
from ..cells.text import LINK
from ..headers import read_header
from ..raw_table import RawTable
from . import grid
from .captions import caption_of
from .heading import column_names, header_depth, heading_of, refuse_numbers, value_columns
from .lines import Cell, Line, is_number
from .panels import methods_above, with_split_columns_joined, without_spacers

_SPREAD = re.compile(r"\(\s?±?\s?([\d.]+%?)\s?\)|±\s?([\d.]+%?)")
_ADDITION = re.compile(r"[+↳└]|[-–−] |w/|with(out)? ", re.I)
_GAIN = re.compile(
    r"(?:[Δ∆]|(?i:(?:(?:rel|abs)[a-z]*\.? )?(?:improv[a-z]*\.?|imp\.))|Gains?|p-value)"
    r"(?: ?[(%].{0,40}| (?:vs|over|from|to)\b.{0,40})?"
)
_TICKS = frozenset(["✓", "✔", "✔️", "√", "✅"])
_CROSSES = frozenset(["", "✗", "✘", "×", "❌", "-", "–", "—"])
_FILLED = Notice(
    "filled_names", "Where a row's first cells are blank, it takes those of its block."
)

Rows = list[list[str]]


def read_lines(lines: list[Line], caption: str, decimal: str | None, joint: str = "") -> RawTable:
    """`joint` is what the markup prints between two columns of numbers under one heading."""
    refuse_numbers(lines[0].texts)
    depth = header_depth(lines, value_columns(lines))
    lines = with_split_columns_joined(without_spacers(lines, depth), depth, joint)
    names = column_names(lines[:depth], values := value_columns(lines))
    table = read_body(names, lines[depth:], caption, decimal)
    if not (pairs := {names[at]: two for at, two in methods_above(lines[:depth], values).items()}):
        return table
    levels = [pairs.get(name, ("", name)) for name in table.frame.columns]
    columns = pd.MultiIndex.from_tuples(levels, names=["method", None])
    return replace(table, frame=table.frame.set_axis(columns, axis=1))


def read_body(names: list[str], lines: list[Line], caption: str, decimal: str | None) -> RawTable:
    notes = [*takewhile(Line.is_lone, reversed(lines))]
    names, rows, notices = _whole_rows(names, _with_bold_marked(names, lines))
    table = grid.below(heading_of(names, 0), rows, decimal).with_notices(*notices)
    return replace(table, caption=caption_of([caption], (n.filled[0].text for n in notes)))


def _with_bold_marked(names: list[str], lines: list[Line]) -> list[Line]:
    """Where its name does not tell a column's direction, the number in bold type may."""
    headers = [read_header(name) for name in names]
    unclear = [header.kind != "measure" or header.meaning.doubtful for header in headers]

    def marked(cell: Cell, is_unclear: bool) -> Cell:
        is_best = is_unclear and cell.bold and is_number(cell.text)
        return replace(cell, text=f"**{cell.text}**") if is_best else cell

    return [replace(line, cells=list(map(marked, line.cells, unclear))) for line in lines]


def _whole_rows(names: list[str], lines: list[Line]) -> tuple[list[str], Rows, list[Notice]]:
    lines = [line for line in lines if not _holds_only_links(line)]
    gains = [line for line in lines[1:] if _is_gain(line)]
    lines = [line for line in lines if line not in gains] if gains else lines
    rows, groups, blocks = _without_headings(_with_spreads(lines))
    labels = grid.label_count(rows)
    filled = _filled_in(rows, blocks, labels, names)
    notices = [_FILLED] if filled != rows else []
    notices += [_about_gains(gains)] if gains else []
    for at in range(labels):
        filled = _with_bases(filled, at)
    if not labels:
        names, filled = _named_by_ticks(names, filled)
    if len({*groups}) < 2:
        return names, filled, notices
    names, cells = grid.with_sections(names, filled, groups)
    return names, cells.tolist(), notices


def _holds_only_links(line: Line) -> bool:
    """As to each column's weights or logs."""
    return len(line.cells) > 2 and all(map(LINK.fullmatch, line.texts[1:]))


def _is_gain(line: Line) -> bool:
    words = [cell.text for cell in line.cells[:3] if _GAIN.fullmatch(cell.text)]
    return bool(words) and len(line.filled) > 1 and not any(map(is_number, line.texts[:1]))


def _about_gains(gains: list[Line]) -> Notice:
    names = {text: None for line in gains for text in line.texts[:3] if _GAIN.fullmatch(text)}
    return Notice("gains", f"Left out {listing(names)}, which only compares other rows.")


def _with_spreads(lines: list[Line]) -> list[tuple[Line, list[str]]]:
    """A row of "(0.3)" or "± 0.3" with no name of its own belongs to the row above."""
    rows: list[tuple[Line, list[str]]] = []
    for line in lines:
        above, texts = rows[-1] if rows else (line, line.texts)
        own = {at: c.text for at, c in enumerate(line.cells) if c is not above.cells[at] and c.text}
        spreads = {at: found for at, text in own.items() if (found := _SPREAD.fullmatch(text))}
        if spreads and len(spreads) == len(own) and all(is_number(texts[at]) for at in spreads):
            for at, found in spreads.items():
                texts[at] = f"{texts[at]} ± {found[1] or found[2]}"
        elif line.filled:
            rows.append((line, line.texts))
    return rows


def _without_headings(rows: list[tuple[Line, list[str]]]) -> tuple[Rows, list[str], list[int]]:
    """The rows of data, the heading above each, and the number of its block between rules."""
    kept: Rows = []
    groups, blocks, group, block = list[str](), list[int](), "", 0
    lone = [line.is_lone() for line, _ in rows]
    in_groups = sum(lone) > 1 and lone[0] and not any(map(all, pairwise([*lone, True])))
    for (line, texts), alone, last in zip(rows, lone, [*lone[1:], True], strict=False):
        spans = alone and line.cells.count(line.filled[0]) > 1
        if spans or (alone and not last and (in_groups or line.filled[0].emphasised)):
            group, block = line.filled[0].text.strip("*_: "), block + 1
            continue
        block += line.ruled
        kept.append(texts)
        groups.append(group)
        blocks.append(block)
    return kept, groups, blocks


def _filled_in(rows: Rows, blocks: list[int], labels: int, names: list[str]) -> Rows:
    """A label is printed once for its rows, which the next column then tells apart."""
    rows = [[*row] for row in rows]
    for at in range(labels):
        if read_header(names[at + 1]).kind == "measure":
            break
        keys = [(block, *row[:at]) for block, row in zip(blocks, rows, strict=True)]
        ruled_throughout = len({*blocks}) == len(blocks)
        runs = groupby(range(len(rows)), lambda n: keys[n][ruled_throughout:])  # noqa: B023
        for _, run in runs:
            block = [rows[number] for number in run]
            if at == 0 or len(block) > 1:
                _fill(block, at)
    return rows


def _fill(block: Rows, at: int) -> None:
    found = [row[at] for row in block if row[at]]
    label = found[0] if len({*found}) == 1 and at == 0 else ""  # it may stand in the middle
    for row in block:
        label = row[at] or label
        if row[at + 1]:
            row[at] = label


def _named_by_ticks(names: list[str], rows: Rows) -> tuple[list[str], Rows]:
    """An ablation's rows have no names, only ticks below the parts that they use."""
    columns = [{*column} for column in zip(*rows, strict=True)]
    parts = [
        at for at, cells in enumerate(columns) if cells & _TICKS and cells <= _TICKS | _CROSSES
    ]
    if not parts or any(read_header(name).kind == "method" for name in names):
        return names, rows
    named = [" + ".join(names[at] for at in parts if row[at] in _TICKS) or "none" for row in rows]
    return ["method", *names], [[name, *row] for name, row in zip(named, rows, strict=True)]


def _with_bases(rows: Rows, at: int) -> Rows:
    """The same addition, such as "+ ours", below several methods gives several methods."""
    base, bases, under = "", list[str](), defaultdict[str, set[str]](set)
    for row in rows:
        base = base if _ADDITION.match(row[at]) else row[at]
        bases.append(base)
        under[row[at]].add(base)
    return [
        [*row[:at], f"{base} {row[at]}".strip(), *row[at + 1 :]] if len(under[row[at]]) > 1 else row
        for row, base in zip(rows, bases, strict=True)
    ]
