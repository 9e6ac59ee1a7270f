"""The cells and lines of a table laid out for people, whatever its markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..cells.numbers import cell_of
from ..cells.text import MISSING
from ..cells.unit_names import unit_of

Row = Sequence[Any]
RAISED, LOWERED, LEVEL = "\x01", "\x02", "\x03"
"""Where a superscript or a subscript begins, and where it ends."""
_SCRIPT = re.compile("([\x01\x02])([^\x01-\x03]*+)\x03")
_ENDS_IN_TEN = re.compile(r"(?<![\w.])10$|[×x]10$")


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled_places(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row) if not is_blank(cell)]


def is_number(cell: object) -> bool:
    parts = None if is_blank(cell) else cell_of(cell)
    return bool(parts and parts.number and (not parts.unit or unit_of(parts.unit, "")))


def is_word(cell: object) -> bool:
    return not is_blank(cell) and not is_number(cell) and cell_of(cell) != MISSING


def cell_text(cell: object) -> str:
    return "" if is_blank(cell) else " ".join(str(cell).split())


@dataclass(frozen=True, eq=False)
class Cell:
    """One that spans several columns or rows stands in each of them, as the same object."""

    text: str = ""
    emphasised: bool = False
    """It is bold, italic or underlined."""
    bold: bool = False


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    ruled: bool = False
    """A rule across the whole table stands above it."""
    head: bool = False
    """The markup calls it a row of the header."""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    @property
    def filled(self) -> list[Cell]:
        """Each cell that has text, once."""
        return [*dict.fromkeys(cell for cell in self.cells if cell.text)]

    def only(self, places: Iterable[int]) -> "Line":
        return Line([self.cells[at] for at in places], self.ruled, self.head)

    def is_lone(self) -> bool:
        """Whether it holds only a title, a note or a name."""
        return len(self.filled) == 1 and len(self.cells) > 1 and is_word(self.filled[0].text)

    def spans(self, at: int) -> bool:
        """Whether the cell in that column reaches into the next or the last."""
        cell = self.cells[at]
        return bool(cell.text) and self.cells[max(at - 1, 0) : at + 2].count(cell) > 1


def of_one_width(lines: list[Line]) -> list[Line]:
    width = max((len(line.cells) for line in lines), default=0)
    for line in lines:
        line.cells.extend(Cell() for _ in range(width - len(line.cells)))
    return lines


def settled(text: str) -> str:
    """Plain text. A raised or lowered part never runs into the number before it."""
    if LEVEL in text:
        text = _SCRIPT.sub(_script, text)
    return " ".join(re.sub("[\x01-\x03\u200b\u2800]", "", text).split())


def _script(found: re.Match[str]) -> str:
    before = found.string[max(found.start() - 40, 0) : found.start()].rstrip()
    raised, text = found[1] == RAISED, found[2].strip().replace("−", "-")
    if not text or text[0] in "±(":
        return f" {text}" if text[:1] == "(" else text
    if raised and _ENDS_IN_TEN.search(before) and re.fullmatch(r"[-+]?\d+", text):
        return f"^{text}"
    if re.search(r"[\d%*]$", before):
        if is_number(before) and (not raised or re.search(r"\d\.\d", text)):
            return f" ({text})"  # a spread or a gain: the markup does not tell which
        if raised:
            return "*" if re.search(r"\w", text) else text  # a footnote
    return f" {text}" if re.match(r"\w\w", text) else text
