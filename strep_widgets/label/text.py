"""Fitting text into a box with no font at hand. The twin of `js/src/label/text.ts`."""

from collections.abc import Mapping, Sequence
from typing import Any

from .template import PATTERNS, TEMPLATE, WIDTHS

_REGULAR, _BOLD = (
    {character: int(width) for width, some in WIDTHS[weight].items() for character in some}
    for weight in ("regular", "bold")
)


def printable(text: str) -> str:
    """One line, with U+FFFD for what XML forbids and what would reorder the text around it."""
    return PATTERNS["unprintable"].sub("\ufffd", PATTERNS["space"].sub(" ", text)).strip(" ")


def _width(character: str, bold: bool) -> int:
    """In hundredths of the font's size."""
    if known := (_BOLD if bold else _REGULAR).get(character):
        return known
    ranges = (r["width"] for r in WIDTHS["ranges"] if r["first"] <= ord(character) <= r["last"])
    return int(next(ranges, WIDTHS["other"]))


def text_width(line: str, bold: bool, size: float) -> float:
    return sum(_width(character, bold) for character in line) * size / 100


def _reach(widths: Sequence[float], start: int, room: float) -> int:
    """Where a line from `start` is full. It takes one character at least."""
    end, used = start + 1, widths[start]
    while end < len(widths) and used + widths[end] <= room:
        end, used = end + 1, used + widths[end]
    return end


def _break(text: str, start: int, end: int, words: bool) -> int:
    """The last good place to break in the latter two thirds of a full line, or else its end."""
    if words and end < len(text) and (space := text.rfind(" ", start + 1, end + 1)) > 0:
        return space
    for at in range(end, start + (end - start) // 3, -1):
        if at == len(text) or text[at] == " " or text[at - 1] in TEMPLATE["breakAfter"]:
            return at
    return end


def _wrap(
    text: str, box: Mapping[str, Any], width: float, size: float, most: int
) -> tuple[list[str], bool]:
    """At most `most` lines, and whether they hold all of the text."""
    bold, spacing = box.get("bold", False), box.get("spacing", 0) * 100
    widths = [_width(character, bold) * size + spacing for character in text]
    lines: list[str] = []
    start, room = 0, width * 100
    while start < len(text):
        end = _reach(widths, start, room)
        if end < len(text) and len(lines) == most - 1:
            end = _reach(widths, start, room - _width("…", bold) * size - spacing)
            return [*lines, text[start:end].rstrip(" ") + "…"], False
        end = _break(text, start, end, "words" in box)
        lines.append(text[start:end].rstrip(" "))
        start = end + 1 if text[end : end + 1] == " " else end
    return lines, True


def fit_text(
    wordings: Sequence[str], box: Mapping[str, Any], width: float
) -> tuple[list[str], float]:
    """The lines and font size of the first wording and fit that hold all of the text."""
    for wording in map(printable, wordings):
        for size, most in box["fits"]:
            lines, whole = _wrap(wording, box, width, size, most)
            if whole:
                return lines, size
    return lines, size
