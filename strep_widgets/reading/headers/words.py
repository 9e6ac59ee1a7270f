"""A header in any spelling, as a row of words."""

import contextlib
import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from ..cells.text import unescaped
from ..data import listed
from .vocabulary import Direction, vocabulary

_LONGEST_HEADER = 300
_MOST_PIECES = 60
_LONGEST_PHRASE = 6
_PIECE = re.compile(
    r"[A-Z]+(?![a-zß-ÿ])|[A-Z]?[a-zß-ÿ]+|\d+(?:\.\d+)?|[^\W\d_A-Za-z]+|[%#$€£@/±()\[\]]"
)
_BETTER = (
    r"(?:(?: [a-z]+)?[ _](?:values?|numbers?|scores?))?,?"
    r"(?:[ _](?:is|are|the|means|indicates?|=))?[ _]better"
)
_UP = re.compile(
    r"[↑⬆▲⇑🔼]\ufe0f?|\\uparrow|\b(?:higher|larger|greater|bigger|more)" + _BETTER, re.I
)
_DOWN = re.compile(r"[↓⬇▼⇓🔽]\ufe0f?|\\downarrow|\b(?:lower|smaller|less|fewer)" + _BETTER, re.I)
_MARKUP = re.compile(r"</?(?:br|su[bp]|b|i|em|strong|span|div|small|p|a|font)\b[^<>]*>|\*\*|`")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*[/.#][^()]*\)")
_MATHS = re.compile(r"\$([^$]*[\\^_][^$]*|\s*)\$")
_LETTERS = {"mu": "µ", "delta": "δ", "Delta": "Δ"}
_GREEK = re.compile(r"\\(mu(?!lt)|[dD]elta) ?")
_LEFTOVER = re.compile(r"\\(?:text|math)\w*|[\\{}^]|\(\s*\)|(?<=\w)['’]s\b")


class Word(NamedTuple):
    key: str
    """Its key in the vocabulary, or else its lower-case form."""
    text: str
    gap: str
    """What stands between it and the word before."""
    bracketed: bool

    @property
    def is_number(self) -> bool:
        return self.key[0].isdigit()


def plain(header: str) -> tuple[str, Direction | None]:
    """A header without markup and arrows, and the direction that those state."""
    text = unescaped(_ungarbled(header[:_LONGEST_HEADER]))
    up, down = _UP.search(text), _DOWN.search(text)
    text = _LINK.sub(r"\1", _DOWN.sub(" ", _UP.sub(" ", text)))
    text = _MATHS.sub(r"\1", _MARKUP.sub(" ", text)).replace("+/-", "±")
    text = _LEFTOVER.sub(" ", _GREEK.sub(lambda letter: _LETTERS[letter[1]], text))
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if bool(up) == bool(down):
        return text, None
    return text, "higher" if up else "lower"


def _ungarbled(text: str) -> str:
    """ "Âµs" is "µs", written as UTF-8 and read by another program as Windows-1252."""
    with contextlib.suppress(UnicodeError):
        return text if text.isascii() else text.encode("cp1252").decode("utf-8")
    return text


def words_of(text: str) -> list[Word]:
    """Split at every change of case or script, then join the longest runs that are known."""
    pieces = list(islice(_PIECE.finditer(text), _MOST_PIECES))
    words: list[Word] = []
    at = depth = end = 0
    while at < len(pieces):
        first = pieces[at]
        if first[0] in "()[]":
            depth, at = max(0, depth + (1 if first[0] in "([" else -1)), at + 1
            continue
        key, length = _longest(pieces[at : at + _LONGEST_PHRASE])
        gap, end = text[end : first.start()], pieces[at + length - 1].end()
        spelling = text[first.start() : end]
        if key not in vocabulary().known and (cut := _compound(key)):
            words.append(Word(_known(key[:cut]) or key[:cut], spelling[:cut], gap, depth > 0))
            key, spelling, gap = _known(key[cut:]) or key[cut:], spelling[cut:], " "
        key = "sec" if key == "secs" and spelling != "SECS" else key  # a similarity of speakers
        if _is_syllable(text, first.start(), end):
            key = f"{key}-"
        words.append(Word(key, spelling, gap, depth > 0))
        at += length
    return words


def key_at(words: list[Word], at: int) -> str:
    """Empty before the first word and after the last."""
    return words[at].key if 0 <= at < len(words) else ""


def _is_syllable(text: str, start: int, end: int) -> bool:
    """Whether it lies inside a name, as the "BER" of "RoBERTa" and the "std" of "std::map" do."""
    if text.startswith("::", end):
        return text[start:end] == "std"
    inside = text[start:end].isupper() and text[start - 1 : start].islower()
    tail = re.match(r"[A-Z][a-z](?![a-z])", text[end:])
    return inside and tail is not None and not _known(tail[0].casefold())


def _known(key: str) -> str | None:
    known = vocabulary().known
    if key in known:
        return key
    return key[:-1] if len(key) > 3 and key[-1] == "s" and key[:-1] in known else None


def _longest(pieces: list[re.Match[str]]) -> tuple[str, int]:
    joined = pieces[0][0].casefold()
    found = (_known(joined) or joined, 1)
    for count, piece in enumerate(pieces[1:], 2):
        apart = piece.start() > pieces[count - 2].end()
        # The "s" of "time_s" is a unit, not a plural.
        if piece[0] in "()[]/" or (apart and piece[0] in "sS"):
            break
        joined += piece[0].casefold().replace(".", "")
        if key := _known(joined):
            found = (key, count)
    return found


def _compound(key: str) -> int:
    """Where to cut a word such as "valacc" or "traintime" in two; 0 if it is no such word."""
    known = vocabulary()
    if key[0] >= "\u3040":  # scripts without spaces, whose compounds end in their noun too
        return next((cut for cut in range(1, len(key) - 1) if key[cut:] in known.measures), 0)
    for cut in range(3, min(len(key) - 2, 12)):
        first, second = _known(key[:cut]), _known(key[cut:])
        if first and second and second != "ate":  # as in "validate"
            for measure, other in ((second, first), (first, second)):
                if measure in known.measures and other in listed("qualifier", "work", "centre"):
                    return cut
    return 0
