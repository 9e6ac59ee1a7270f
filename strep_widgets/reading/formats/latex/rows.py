"""The rows and cells of one tabular."""

import re
from dataclasses import dataclass

from ... import limits
from ..printed.lines import Cell, Line, of_one_width
from .cell_text import text_of

_GROUP = r"\s*+\{(?:[^{}]|\{[^{}]*+\})*+\}"
_OPTION = r"(?:\s*+\[[^\[\]]*+\])?"
_RULE = re.compile(
    rf"\\(?:(?:top|mid|bottom)rule|hline|hdashline|thickhline|shline)\b{_OPTION}"
    rf"|\\(?:Xhline|hhline|noalign){_GROUP}|\\specialrule(?:{_GROUP}){{3}}"
)
_BETWEEN = re.compile(
    rf"\\(?:cmidrule|cline|cdashline|Xcline)\w*+{_OPTION}(?:\s*+\([^()]*+\))?(?:{_GROUP})"
    rf"|\\(?:rowcolor|arrayrulecolor|caption|label|rowfont|SetRow)\*?{_OPTION}{_GROUP}{_OPTION}"
    rf"{_OPTION}|\\(?:addlinespace|morecmidrules|endhead|endfirsthead|endfoot|endlastfoot)\b{_OPTION}"
)
_TOKEN = re.compile(
    r"(?P<end>(?:\\\\\*?|\\tabularnewline\b|\\cr\b)(?:\s*+\[\s*+[-+.\d][^\[\]]*+(?<=[a-z])\])?)"
    r"|\\.|[{}&]",
    re.S,
)
_ACROSS = re.compile(r"\\multicolumn\s*+\{?\s*+(\d{1,4})|\\SetCell\s*+\[[^\]]*?c=(\d{1,4})")
_DOWN = re.compile(
    r"\\multirow(?:cell)?\s*+(?:\[\w\])?\s*+\{?\s*+(-?\d{1,4})|\\SetCell\s*+\[[^\]]*?r=(\d{1,4})"
)
_EMPHASIS = re.compile(r"\\(?:textbf|textit|emph|textsc|bf|it|em|bfseries|itshape|underline)\b")
_BOLD = re.compile(r"\\(?:textbf|mathbf|bf|bfseries|boldmath|boldsymbol|bm|best)\b")


@dataclass(frozen=True)
class Tabular:
    lines: list[Line]
    undefined: set[str]
    """Macros that its cells use, but the file does not define."""


def read_rows(body: str) -> Tabular:
    lines, undefined, ruled, size = list[Line](), set[str](), False, 0
    spans: list[tuple[int, range, int]] = []
    for sources in _split(body):
        ruled = ruled or bool(_RULE.search(sources[0]))
        sources[0] = _BETWEEN.sub("", _RULE.sub("", sources[0]))
        cells: list[Cell] = []
        for source in sources:
            limits.check_length(len(source), "the table")
            across = _count(_ACROSS, source)
            if (down := _count(_DOWN, source)) != 1:
                spans.append((len(lines), range(len(cells), len(cells) + across), down))
            cell = Cell(
                text_of(source, undefined),
                bool(_EMPHASIS.search(source)),
                bool(_BOLD.search(source)),
            )
            cells += [cell] * (1 if "\\SetCell" in source else across)
        limits.check_spanned((len(lines) + 1) * (size := max(size, len(cells))))
        if len(sources) > 1 or cells[0].text:
            lines.append(Line(cells, ruled))
            ruled = False
    lines = of_one_width(lines)
    for row, columns, down in spans:
        _fill_span(lines, row, columns, down)
    return Tabular(lines, undefined)


def _count(pattern: re.Pattern[str], source: str) -> int:
    found = pattern.search(source)
    return (int(found[1] or found[2]) or 1) if found else 1


def _split(body: str) -> list[list[str]]:
    rows, depth, start = [list[str]()], 0, 0
    for token in _TOKEN.finditer(body):
        depth = max(depth + (token[0] == "{") - (token[0] == "}"), 0)
        if not depth and (token["end"] or token[0] == "&"):
            rows[-1].append(body[start : token.start()])
            rows += [[]] if token["end"] else []
            start = token.end()
    rows[-1].append(body[start:])
    return rows


def _fill_span(lines: list[Line], row: int, columns: range, down: int) -> None:
    """A \\multirow fills the blanks below it, or above. Authors miscount, to centre the text."""
    if row >= len(lines) or columns.stop > len(lines[row].cells):
        return
    cell, step = lines[row].cells[columns.start], 1 if down > 0 else -1
    for at in range(row + step, min(max(row + down, -1), len(lines)), step):
        cells, own = lines[at].cells, lines[at].cells[columns.start]
        if own.text or (
            lines[at if down > 0 else at + 1].ruled and row < 2 and _has_data(lines[at])
        ):
            return
        cells[columns.start : columns.stop] = [cell] * len(columns)


def _has_data(line: Line) -> bool:
    return any(re.search(r"\d\.\d", text) for text in line.texts) and bool(line.cells[0].text)
