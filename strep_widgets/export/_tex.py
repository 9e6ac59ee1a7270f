"""Any text as LaTeX that pdflatex sets with no package and no font encoding loaded."""

import json
import re
import unicodedata
from itertools import groupby
from pathlib import Path

from ..label.text import printable

FOREIGN = r"\strepText"
DEFINITION = (
    "% Text that pdflatex has no font for is printed as code points. XeLaTeX and LuaLaTeX get the\n"
    f"% text itself; so does pdflatex with CJKutf8, after \\newcommand{FOREIGN}[2]{{#1}}.\n"
    f"\\providecommand{FOREIGN}[2]{{\\ifdefined\\Umathchar #1\\else #2\\fi}}\n"
)

_SIGNS = json.loads(Path(__file__).with_name("tex.json").read_text("utf-8"))
_WRITTEN: dict[str, str] = {chr(code): chr(code) for code in range(0x20, 0x7F)} | _SIGNS["written"]
_ACCENTS: dict[str, str] = _SIGNS["accents"]
_LONG_WORD = re.compile(r"[^ ]{16,}")
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")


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


def tex(text: str, breakable: bool = False) -> str:
    """With `breakable`, a line may end within a long word."""
    pieces = _LONG_WORD.sub(_cut, _plain(text)).split("\n") if breakable else [_plain(text)]
    return r"\allowbreak{}".join("{}".join(map(_unbroken, _LIGATURE.split(p))) for p in pieces)


def _cut(word: re.Match[str]) -> str:
    return "\n".join(re.findall(r"[^-_/=.]{1,15}[-_/=.]?|.", word[0]))


def _unbroken(text: str) -> str:
    written = ""
    for foreign, characters in groupby(text, lambda character: _native(character) is None):
        run = "".join(characters)
        if foreign:
            written += f"\\protect{FOREIGN}{{{run}}}{{{_code_points(run)}}}"
        else:
            written += "".join(_native(character) or "" for character in run)
    return written


def printed(text: str) -> str:
    """Roughly what pdflatex prints, to tell how much room it takes."""
    return "".join(c if _native(c) else _code_points(c) + " " for c in _plain(text))
