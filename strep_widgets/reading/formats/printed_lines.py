"""A table laid out for people, whatever its markup, and the text that stands round it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from .heading import LONGEST_CAPTION, caption_of, is_number, is_word

RAISED, LOWERED, LEVEL = "\x01", "\x02", "\x03"
"""Where a superscript or a subscript begins, and where it ends."""
_SCRIPT = re.compile("([\x01\x02])([^\x01-\x03]*+)\x03")
_ENDS_IN_TEN = re.compile(r"(?<![\w.])10$|[×x]10$")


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


@dataclass
class Outline:
    """The text of a document, given in its order, as the captions of its tables."""

    _sections: dict[int, list[str]] = field(default_factory=lambda: {0: [""]})
    """By level, the open headings, each with its text if no table has followed that."""
    _captions: list[list[list[str]]] = field(default_factory=list)
    """Of each table: its own text, the note below it, and the text of its sections."""
    _previous: str = ""

    @property
    def title(self) -> str:
        return self._sections[max(self._sections)][0]

    def heading(self, level: int, text: str) -> None:
        self._sections = {at: own for at, own in self._sections.items() if at < level}
        self._sections[level], self._previous = [text], ""

    def paragraph(self, text: str) -> None:
        if self._previous == "table":
            self._captions[-1][1].append(text)
        self._sections[max(self._sections)].append(text)
        self._previous = "note" if self._previous == "table" else "text"

    def table(self, caption: str = "") -> int:
        """The number under which `caption` knows it."""
        texts = self._sections[max(self._sections)]
        above = texts[-1].rpartition("\n")[2] if self._previous in ("text", "note") else ""
        if self._previous == "note":
            self._captions[-1][1].clear()  # it introduces this table
        is_text = len(above) <= LONGEST_CAPTION and not above.startswith(("![", "<img", "```"))
        own = [caption or above * is_text, "" if caption else self.title]
        around = [text for section in self._sections.values() for text in section]
        self._captions.append([own, [], around[::-1][:20]])
        texts[1:], self._previous = [], "table"
        return len(self._captions) - 1

    def caption(self, number: int) -> str:
        own, note, around = self._captions[number]
        return caption_of(own, [*note, *around])


def of_one_width(lines: list[Line]) -> list[Line]:
    width = max((len(line.cells) for line in lines), default=0)
    return [
        Line(
            [*line.cells, *(Cell() for _ in range(width - len(line.cells)))], line.ruled, line.head
        )
        for line in lines
    ]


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
    if not re.search(r"[\d%*]$", before):
        return f" {text}" if re.match(r"\w\w", text) else text
    if is_number(before) and (not raised or re.search(r"\d\.\d", text)):
        return f" ({text})"  # a spread or a gain: the markup does not tell which
    if raised:
        return "*" if re.search(r"\w", text) else text  # a footnote
    return f" {text}" if re.match(r"\w\w", text) else text
