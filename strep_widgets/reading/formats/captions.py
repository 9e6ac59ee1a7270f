"""The text that stands round a table, as its caption."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..headers import plain, read_header

LONGEST_CAPTION = 100
"""A longer line is running text."""


def caption_of(own: Sequence[str], around: Iterable[str] = ()) -> str:
    """A table's own text. Other text may be about anything, and gives only a direction."""
    parts = [text.strip().rstrip(".:") for text in own]
    if not any(plain(text)[1] for text in parts):
        sentences = (part for text in around for part in re.split(r"(?<=[.!])\s", text))
        parts += islice((s for s in sentences if len(s) <= LONGEST_CAPTION and plain(s)[1]), 1)
    return ". ".join(dict.fromkeys(filter(None, parts)))


def says_what_is_measured(text: object) -> bool:
    header = read_header(str(text))
    is_sure = header.kind == "measure" and not header.meaning.doubtful
    return (is_sure and not str(text)[:1].isdigit()) or bool(plain(str(text))[1])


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
        if not text:
            return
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
        is_text = len(above) <= LONGEST_CAPTION and not above.startswith("```")
        own = [caption or above * is_text, "" if caption else self.title]
        outer = [section[0] for section in self._sections.values()][::-1]
        if not any(map(says_what_is_measured, own)):  # then a heading further up may
            own = [*filter(says_what_is_measured, outer)][:1] + own
        around = [text for section in self._sections.values() for text in section]
        self._captions.append([own, [], around[::-1][:20]])
        texts[1:], self._previous = [], "table"
        return len(self._captions) - 1

    def caption(self, number: int) -> str:
        own, note, around = self._captions[number]
        titles = [text for text in note if re.match(r"\W*Table\b", text)]
        return caption_of([*titles, *own], [*note, *around])
