"""Tables as LaTeX that needs booktabs and nothing else. `downloads/latex.ts` is the twin.

With neither longtable nor graphicx to lean on, a wide table is cut into panels that each repeat
the methods, and a long one into several floats, sized for the `article` class's page.
"""

import json
import math
import re
import textwrap
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from ..core.blocks import Where
from ..core.errors import StrepError, shorten
from ..core.outcome import Highlight
from ..core.schema import is_number
from ..files import PathLike
from ..label.text import printable
from ._board import Board, Boards
from ._fields import Field
from ._source import delivered

_LABEL = re.compile(r"[A-Za-z0-9 :._+/-]+")
_MOST_WAITING_FLOATS = 12
# Widths are in points, at \footnotesize; heights are in lines.
_PAGE_LINES = 52
_GAP = 7
_NAME_WIDTH, _TITLE_WIDTH = 150, 60
_LETTER_WIDTHS = {
    **dict.fromkeys("MW—…", 9.0),
    **dict.fromkeys("mw%@&#+=<>−±", 7.2),
    **dict.fromkeys("bdhnpu", 4.75),
    **dict.fromkeys("0123456789ago", 4.25),
    **dict.fromkeys("cez", 3.8),
    **dict.fromkeys("()rst_", 3.4),
    **dict.fromkeys(" -fj", 2.85),
    **dict.fromkeys(".,:[]il", 2.4),
}
_CAPTION_LETTERS, _MOST_LETTERS, _LONGEST_NOTE = 60, 300, 900
_FOREIGN = r"\strepText"
_DEFINITION = (
    "% Text that pdflatex has no font for is printed as code points. XeLaTeX and LuaLaTeX get the\n"
    f"% text itself; so does pdflatex with CJKutf8, after \\newcommand{_FOREIGN}[2]{{#1}}.\n"
    f"\\providecommand{_FOREIGN}[2]{{\\ifdefined\\Umathchar #1\\else #2\\fi}}\n"
)
_SIGNS = json.loads(Path(__file__).with_name("tex.json").read_text("utf-8"))
_WRITTEN: dict[str, str] = {chr(code): chr(code) for code in range(0x20, 0x7F)} | _SIGNS["written"]
_ACCENTS: dict[str, str] = _SIGNS["accents"]
_LONG_WORD = re.compile(r"[^ ]{16,}")
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")
T = TypeVar("T")


def to_latex(
    scores: object,
    path: PathLike | None = None,
    *,
    where: Where | None = None,
    properties: Sequence[Hashable] | None = None,
    top: int | None = None,
    width: float = 345,
    spread: bool = False,
    by: str | None = None,
    highlight: Highlight = None,
    caption: str | None = None,
    label: str | None = None,
) -> str:
    r"""A `table` for each comparison. Needs `\usepackage{booktabs}`.

    The best values are bold. Where there are repeats, those that `analysis.significance` cannot
    tell from the best are underlined.

    Args:
        scores: `Scores`, a `StrepModel` or a `StrepExplorer`.
        path: A file to write the text to as well, for `\input`.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`.
        properties: Only these columns of measurements, in this order. Scores stay as they are.
        top: Only this many of the best methods of each comparison.
        width: The room for a table, in points, past which it is cut into panels. The default is
            the `article` class's; `\the\linewidth` prints your own.
        spread: Add ± one standard deviation, where there are repeats or ± figures.
        by: `"dataset"` gives methods as rows and datasets as columns, with a mean rank: one table
            of scores, or one for each of the `properties`.
        highlight: Methods to mark as one's own. A model's own `highlight` is the default.
        caption: Plain text, to stand before the sentences that say how to read the table.
        label: For `\ref`. Further tables get `-2`, `-3` and so on added.
    """
    if not is_number(width) or width <= 0:
        raise StrepError(f"width={width!r} is not a length in points. Write width=397, say.")
    _check_words(caption, label)
    boards = Boards(scores, where, top, spread, highlight).of(properties, by)
    floats = (
        one
        for i, board in enumerate(boards, 1)
        for one in _floats(board, width, caption, f"{label}-{i}" if label and i > 1 else label)
    )
    text = ""
    for i, one in enumerate(floats):
        text += ("\\clearpage\n" if i and i % _MOST_WAITING_FLOATS == 0 else "") + one
    preface = "% Needs \\usepackage{booktabs}.\n" + (_DEFINITION if _FOREIGN in text else "")
    return delivered(preface + text, path)


def _check_words(caption: object, label: object) -> None:
    if caption is not None and not (
        isinstance(caption, str) and len(printed(caption)) <= _LONGEST_NOTE
    ):
        raise StrepError(
            f"caption={shorten(repr(caption))} is not text of up to {_LONGEST_NOTE:,} characters. "
            "Write caption='Results on the test set', say."
        )
    if label is not None and not (isinstance(label, str) and _LABEL.fullmatch(label)):
        raise StrepError(
            f"label={shorten(repr(label))} may hold only the letters a to z, digits, spaces and "
            "the signs : . _ + / -. Write label='tab:results', say."
        )


@dataclass(frozen=True)
class _Cell:
    source: str
    width: float
    lines: int = 1


@dataclass(frozen=True)
class _Column:
    align: str
    title: _Cell
    cells: list[_Cell]

    @property
    def width(self) -> float:
        return max(cell.width for cell in (self.title, *self.cells)) + _GAP


def _width(text: str) -> float:
    """No less than the width in Computer Modern, for all but freakish text."""
    return sum(_LETTER_WIDTHS.get(c, 6.8 if c.isupper() else 4.5) for c in printed(text))


def _shortened(text: str) -> str:
    """Short enough to leave room on a page for something else."""
    most = _MOST_LETTERS
    while len(printed(shorten(text, most))) > _MOST_LETTERS:
        most = most * 9 // 10
    return shorten(text, most)


def _paragraph(text: str, width: float, side: str, anchor: str) -> _Cell:
    text = _shortened(text)
    source = f"\\parbox[{anchor}]{{{width}pt}}{{\\ragged{side}\\strut {tex(text, True)}\\strut}}"
    return _Cell(source, width, math.ceil(1.4 * _width(text) / width))


def _cell(field: Field, row: int) -> _Cell:
    text = field.cells[row]
    if row in field.best:
        return _Cell(f"\\textbf{{{tex(text)}}}", 1.16 * _width(text))
    if row in field.level:
        return _Cell(f"\\underline{{{tex(text)}}}", _width(text))
    cell = _Cell(tex(text), _width(text))
    if cell.width > _NAME_WIDTH:
        cell = _paragraph(text, _NAME_WIDTH, "right", "t")
    if row in field.own:
        return _Cell(
            f"$\\triangleright$~\\textit{{{cell.source}}}", 1.1 * cell.width + 8, cell.lines
        )
    return cell


def _title(text: str) -> _Cell:
    most = 11 if len(text) > 11 else 8
    lines = textwrap.wrap(re.sub(" (?=[↑↓]$)", "\xa0", text), most, break_long_words=False)
    if len(lines) > 4 or max(map(_width, lines)) > _TITLE_WIDTH:
        return _paragraph(text, _NAME_WIDTH * 2 // 3, "left", "b")
    if len(lines) == 1:
        return _Cell(tex(text), _width(text))
    stack = r"\\{}".join(map(tex, lines))
    source = f"\\begin{{tabular}}[b]{{@{{}}r@{{}}}}{stack}\\end{{tabular}}"
    return _Cell(source, max(map(_width, lines)), len(lines))


def _column(field: Field, words: str) -> _Column:
    cells = [_cell(field, row) for row in range(len(field.cells))]
    return _Column("r" if field.numeric else words, _title(field.title), cells)


def _packed(items: Iterable[tuple[T, float]], room: float) -> Iterator[list[T]]:
    """Runs of items whose sizes fit the room; one that is too big runs alone."""
    run: list[T] = []
    used = 0.0
    for item, size in items:
        if run and used + size > room:
            yield run
            run, used = [], 0
        run.append(item)
        used += size
    yield run


def _panels(columns: list[_Column], room: float) -> list[list[_Column]]:
    """No column is left alone in the last panel if the one before can give it company."""
    *full, last = _packed(((column, column.width) for column in columns), room)
    if full and len(last) == 1 and len(full[-1]) > 2 and full[-1][-1].width + last[0].width <= room:
        last.insert(0, full[-1].pop())
    return [*full, last]


def _tabulars(board: Board, width: float, room: float) -> Iterator[tuple[str, float]]:
    """Each piece that fits a page, and its height."""
    keys = [_column(field, "l") for field in board.keys]
    others = [_column(field, "c") for field in board.fields]
    heights = [cell.lines for cell in keys[-1].cells]
    free = width + _GAP - sum(key.width for key in keys)
    panels = _panels(others, free)
    head = max(column.title.lines for column in keys + others) + 3
    # All the panels of some methods come before the next methods, on one page if they are few.
    for rows in _packed(enumerate(heights), room / (len(panels) if len(panels) <= 2 else 1) - head):
        for panel in panels:
            columns = keys + panel
            lines = [
                f"\\begin{{tabular}}{{@{{}}{''.join(column.align for column in columns)}@{{}}}}",
                r"\toprule",
                _line(column.title for column in columns),
                r"\midrule",
                *(_line(column.cells[row] for column in columns) for row in rows),
                r"\bottomrule",
                r"\end{tabular}",
            ]
            yield "\n".join(lines), head + sum(heights[row] for row in rows)


def _line(cells: Iterable[_Cell]) -> str:
    """A leading [ or * would be taken as an argument of the rule or line break before it."""
    return re.sub(r"^(?=[\[*])", "{}", " & ".join(cell.source for cell in cells)) + r" \\"


def _floats(board: Board, width: float, own: str | None, label: str | None) -> Iterator[str]:
    setting = f"{_shortened(board.setting)}. " if board.setting else ""
    own = (own or "").strip()
    lead = own and f"{own}{'' if own[-1] in '.!?' else '.'} "
    caption = lead + setting + shorten(board.note, _LONGEST_NOTE)
    room = _PAGE_LINES - 1.3 * math.ceil(len(printed(caption)) / _CAPTION_LETTERS)
    first = f"\\caption{'' if own else '[Scores]'}{{{tex(caption, True)}}}"
    first += f"\\label{{{label}}}" if label else ""
    for i, tabulars in enumerate(_packed(_tabulars(board, width, room), room)):
        lines = [
            r"\begin{table}[htbp]" + (r"\addtocounter{table}{-1}" if i else ""),
            f"\\caption[]{{{tex(f'{setting}Continued.', True)}}}" if i else first,
            f"\\smallskip\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{{_GAP / 2}pt}}",
            "\n\\par\\medskip\n".join(tabulars),
            r"\end{table}",
        ]
        yield "\n".join(lines) + "\n"


def tex(text: str, breakable: bool = False) -> str:
    """For pdflatex with no package or encoding. If `breakable`, a line may end in a long word."""
    pieces = _LONG_WORD.sub(_cut, _plain(text)).split("\n") if breakable else [_plain(text)]
    return r"\allowbreak{}".join("{}".join(map(_unbroken, _LIGATURE.split(p))) for p in pieces)


def _cut(word: re.Match[str]) -> str:
    return "\n".join(re.findall(r"[^-_/=.]{1,15}[-_/=.]?|.", word[0]))


def _unbroken(text: str) -> str:
    written = ""
    for foreign, characters in groupby(text, lambda character: _native(character) is None):
        run = "".join(characters)
        if foreign:
            written += f"\\protect{_FOREIGN}{{{run}}}{{{_code_points(run)}}}"
        else:
            written += "".join(_native(character) or "" for character in run)
    return written


def printed(text: str) -> str:
    """Roughly what pdflatex prints, to tell how much room it takes."""
    return "".join(c if _native(c) else _code_points(c) + " " for c in _plain(text))


def _native(character: str) -> str | None:
    if character in _WRITTEN:
        return _WRITTEN[character]
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        dotless = r"\i" if base == "i" else base
        return f"\\{_ACCENTS[marks[0]]}{{{dotless}}}"
    return None


def _code_points(text: str) -> str:
    return " ".join(f"[U+{ord(character):04X}]" for character in text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))
