"""The tabulars of a LaTeX source: where they stand, what they are called, and their rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...core.errors import StrepError
from ...core.notices import Notice
from .. import limits
from ..raw_table import RawTable
from .candidates import Candidate
from .captions import caption_of
from .file import File
from .latex_text import Source, definitions, expanded, text_of, without_comments
from .lines import Cell, Line, of_one_width
from .panels import Panel, panels
from .printed import read_lines

_TABULAR = re.compile(
    r"\\(begin|end)\s*+\{((?:tabular[xy*]?|longtable|supertabular|xltabular|tabu|longtabu"
    r"|(?:long|tall)?tblr|NiceTabular[X*]?))\}"
)
_FLOAT = re.compile(r"\\(?:begin|end)\s*+\{(?:sideways|wrap|sub)?table\*?\}")
_LABEL = re.compile(r"\\label\s*+\{([^{}]*+)\}")
_CAPTION = re.compile(r"\\caption(?:of\s*+\{table\})?\*?")
_JOINT = re.compile(r"@\{[^{}]*?(?:\{\}\s*)?(\\pm|\.\})")
_REACH = 5_000
"""How far from its tabular a caption is looked for."""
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
class _Found:
    columns: str
    body: str
    surroundings: str


def tables(file: File) -> list[Candidate]:
    limits.check_latex(len(file.text))
    text, macros = definitions(without_comments(file.text))
    # A macro that stands for \begin{tabular} is expanded too, so the whole text is.
    text = expanded(text, macros)
    found = list(_tabulars(text)) or ([_Found("", text, "")] if "&" in text else [])
    candidates: list[Candidate] = []
    for tabular in found:
        candidates += _candidates(tabular, candidates, file.choices.decimal)
    if not candidates:
        raise StrepError(
            "It holds no tabular outside comments. If it fetches its tables with \\input, "
            "pass the file that holds the table."
        )
    return candidates


def _tabulars(text: str) -> Iterator[_Found]:
    """One without an & only breaks a cell into lines, and becomes part of that cell."""
    source, done = Source(text), 0
    opened: list[tuple[int, str, list[str]]] = []
    for mark in _TABULAR.finditer(text):
        if opened:
            opened[-1][2].append(text[done : mark.start()])
        done = mark.end()
        if mark[1] == "begin":
            columns, done = _columns(source, mark)
            opened.append((mark.start(), columns, []))
        elif opened:
            start, columns, pieces = opened.pop()
            body = "".join(pieces)
            if re.search(r"(?<!\\)&", body):
                yield _Found(columns, body, _surroundings(text, start, done))
            elif opened:
                opened[-1][2].append(f"{{{body}}}")
    if opened:
        raise StrepError("A \\begin{tabular} has no \\end{tabular}. Add it.")


def _columns(source: Source, mark: re.Match[str]) -> tuple[str, int]:
    at = source.option(mark.end())[1]
    if mark[2][-1] in "xyX*" or mark[2] == "xltabular":
        at = source.option(source.argument(at)[1])[1]  # its width
    elif width := re.compile(r"\s*+to\b[^{]{0,40}").match(source.text, at):
        at = width.end()
    return source.argument(at)


def _surroundings(text: str, start: int, end: int) -> str:
    """The float that holds a tabular."""
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    above, below = _FLOAT.split(before), _FLOAT.split(after)
    is_float = len(below) > 1 and _FLOAT.findall(after)[0].startswith("\\end")
    return above[-1] + below[0] if is_float else text[start : min(end, start + _REACH)]


def _candidates(found: _Found, earlier: list[Candidate], decimal: str | None) -> list[Candidate]:
    label = _LABEL.search(found.surroundings)
    name = label[1] if label and all(label[1] != other.name for other in earlier[-20:]) else None
    undefined, caption = set[str](), _caption(found.surroundings)
    try:
        lines = _lines(found.body, undefined)
    except StrepError as error:
        return [Candidate(partial(_refuse, error), name=name)]
    joint = _JOINT.search(found.columns)
    glue = "" if joint is None else "." if joint[1] == ".}" else " ± "

    def read(panel: Panel) -> RawTable:
        table = read_lines(panel.lines, caption_of([caption, panel.title]), decimal, glue)
        return table.with_notices(_about_macros(undefined)) if undefined else table

    return [
        Candidate(partial(read, panel), caption, None if number else name)
        for number, panel in enumerate(panels(lines))
    ]


def _refuse(error: StrepError) -> RawTable:
    raise error


def _caption(surroundings: str) -> str:
    found, source = _CAPTION.search(surroundings), Source(surroundings)
    try:
        return text_of(source.argument(source.option(found.end())[1])[0]) if found else ""
    except StrepError:
        return ""


def _about_macros(undefined: set[str]) -> Notice:
    names = ", ".join(f"\\{name}" for name in sorted(undefined)[:8])
    return Notice(
        "undefined_macros",
        f"The file does not define {names}, so each is read as its name or its arguments.",
        fix="If that is wrong, copy the \\newcommand lines into the file.",
    )


def _lines(body: str, undefined: set[str]) -> list[Line]:
    """Macros that the cells use, but the file does not define, are added to `undefined`."""
    lines, ruled, size = list[Line](), False, 0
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
    return lines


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
