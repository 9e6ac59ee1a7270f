"""Where the tabulars stand in a source, and what they are called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ....core.errors import StrepError
from ....core.notices import Notice
from ... import limits
from ...raw_table import RawTable
from ..choices import Candidate, Choices, with_notices
from ..printed.header import panels
from ..printed.lines import Line
from ..printed.table import read_lines
from .cell_text import text_of
from .macros import Source, definitions, expanded, without_comments
from .rows import read_rows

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


@dataclass(frozen=True)
class _Found:
    columns: str
    body: str
    surroundings: str


def latex_tables(text: str, choices: Choices) -> list[Candidate]:
    limits.check_latex(len(text))
    text, macros = definitions(without_comments(text))
    # A macro that stands for \begin{tabular} is expanded too, so the whole text is.
    text = expanded(text, macros)
    found = list(_tabulars(text)) or ([_Found("", text, "")] if "&" in text else [])
    candidates: list[Candidate] = []
    for tabular in found:
        candidates += _candidates(tabular, candidates, choices)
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


def _candidates(found: _Found, earlier: list[Candidate], choices: Choices) -> list[Candidate]:
    label = _LABEL.search(found.surroundings)
    is_free = label is not None and all(label[1] != other.name for other in earlier[-20:])
    names: list[str | int] = [label[1]] if label and is_free else []
    try:
        tabular, caption = read_rows(found.body), _caption(found.surroundings)
    except StrepError as error:
        return [Candidate([*names, len(earlier)][0], partial(_refuse, error))]
    joint = _JOINT.search(found.columns)
    glue = "" if joint is None else "." if joint[1] == ".}" else " ± "
    return [
        Candidate(
            names[0] if names and not number else len(earlier) + number,
            partial(_read, lines, caption, tabular.undefined, glue, choices),
            caption,
        )
        for number, lines in enumerate(panels(tabular.lines))
    ]


def _refuse(error: StrepError) -> RawTable:
    raise error


def _caption(surroundings: str) -> str:
    found, source = _CAPTION.search(surroundings), Source(surroundings)
    try:
        return text_of(source.argument(source.option(found.end())[1])[0]) if found else ""
    except StrepError:
        return ""


def _read(
    lines: list[Line], caption: str, undefined: set[str], joint: str, choices: Choices
) -> RawTable:
    names = ", ".join(f"\\{name}" for name in sorted(undefined)[:8])
    message = (
        f"The file does not define {names}, so each is read "
        "as its name or its arguments. If that is wrong, copy the \\newcommand lines into the file."
    )
    notices = [Notice("undefined_macros", message)] if names else []
    return with_notices(read_lines(lines, caption, choices, joint), notices)
