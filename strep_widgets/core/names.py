"""Long names cut short at whole words, keeping what tells each from the others.

`js/src/ui/names.ts` is the twin.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

_LETTER = r"""[^ _\-/\\.,;:=()\[\]{}<>'"|+@&]"""
_WORD = rf"{_LETTER}+(?:(?:\.|(?<=[0-9]e)[-+])[0-9]{_LETTER}*)*"
_PATTERNS = (
    re.compile(rf"""(?:['"]?(?:{_LETTER}|_)+['"]?(?:=|: )['"]?-?)?{_WORD}"""),
    re.compile(_WORD),
    re.compile(r"[A-Z]*[^A-Z]+|[A-Z]+"),
    re.compile(r"[\s\S]{1,3}"),
)
"""What is kept or cut as one: `key=value`, else a word, a hump of CamelCase, or a few letters."""
_ROUNDS = 4
Span = tuple[int, int]


def width(text: str) -> float:
    """In average characters, of which each takes about 0.56 of the font's size."""
    return sum(map(_tenths, text)) / 10


def _tenths(character: str) -> int:
    if ord(character) > 0x2E7F or character == "…":
        return 18
    return (
        13 if "A" <= character <= "Z" or character in "mw" else 6 if character in " .,:'il" else 10
    )


def _spans(name: str, most: float, start: int = 0, level: int = 0) -> list[Span]:
    spans = []
    for found in _PATTERNS[level].finditer(name):
        if level + 1 == len(_PATTERNS) or width(f"…{found[0]}…") <= most:
            spans.append((start + found.start(), start + found.end()))
        else:
            spans += _spans(found[0], most, start + found.start(), level + 1)
    return spans


@dataclass(frozen=True)
class _Name:
    text: str
    spans: list[Span]
    words: list[str]
    telling: list[int] = field(default_factory=list)
    """The words that tell it from names that it would otherwise look like."""

    def showing(self, kept: set[int]) -> str:
        shown, last = "", -1
        for place in sorted(kept):
            start, end = self.spans[place]
            since = self.spans[last][1] if last >= 0 else 0
            shown += self.text[since:end] if place == last + 1 else "…" + self.text[start:end]
            last = place
        return shown + (
            self.text[self.spans[last][1] :] if 0 <= last == len(self.spans) - 1 else "…"
        )

    def in_turn(self, common: set[str]) -> list[int]:
        """The words from the left; in `owner/model`, from the model's name on."""
        slash = -1 if " " in self.text else self.text.rfind("/")
        places = sorted(range(len(self.words)), key=lambda place: self.spans[place][0] < slash)
        return sorted(places) if places and self.words[places[0]] in common else places

    def foremost(self, every: list[int], rare: list[int]) -> list[int]:
        """The first word, the telling ones and the last, unless that is the scrap of a word."""
        last = len(every) - 1
        scrap = (
            last > 0 and self.spans[last - 1][1] == self.spans[last][0] and len(self.words[-1]) < 4
        )
        first = [place for place in every[:1] if place in rare]
        return [*first, *self.telling, *([last] if last in rare and not scrap else []), *every[:1]]

    def cut(self, common: set[str], most: float) -> str:
        """The foremost words that fit, then others in turn."""
        if width(self.text) <= most:
            return self.text
        every = self.in_turn(common)
        rare = [place for place in every if self.words[place] not in common]
        kept: set[int] = set()
        for run in [*([place] for place in self.foremost(every, rare)), rare, every]:
            for place in run:
                if width(self.showing(kept | {place})) > most:
                    break
                kept.add(place)
        return self.showing(kept)


def _split(text: str, most: float, level: int) -> _Name:
    spans = _spans(text, most, 0, level)
    return _Name(text, spans, [text[start:end] for start, end in spans])


def _uses(names: Iterable[_Name]) -> Counter[str]:
    return Counter(word for name in names for word in set(name.words))


def _tell_apart(alike: list[_Name]) -> None:
    """Each is to keep its first word that the others do not all have, or not in that place."""
    uses = _uses(alike)
    placed = Counter(pair for name in alike for pair in enumerate(name.words))
    for name in alike:
        free = [pair for pair in enumerate(name.words) if pair[0] not in name.telling]
        own = [place for place, word in free if uses[word] < len(alike)]
        moved = [pair[0] for pair in free if placed[pair] < len(alike)]
        name.telling[:0] = (own or moved)[:1]


def _lookalikes(shown: dict[str, str]) -> list[list[str]]:
    groups = defaultdict(list)
    for text, short in shown.items():
        groups[short].append(text)
    return [alike for alike in groups.values() if len(alike) > 1]


def _cut_together(texts: list[str], most: float, level: int) -> dict[str, str]:
    names = {text: _split(text, most, level) for text in texts}
    common = {word for word, uses in _uses(names.values()).items() if uses > max(len(texts) / 2, 1)}
    shown = {text: name.cut(common, most) for text, name in names.items()}
    for _ in range(_ROUNDS):
        for alike in _lookalikes(shown):
            _tell_apart([names[text] for text in alike])
            shown |= {text: names[text].cut(common, most) for text in alike}
    return shown


def short_names(names: Iterable[str], most: float) -> list[str]:
    """Each name within about `most` characters. Different names stay different."""
    given = list(names)
    if all(width(text) <= most for text in given):
        return given
    shown = _cut_together(list(dict.fromkeys(given)), most, 0)
    # Where `key=value` left too little room, values stand alone. The last resort is a number.
    shown |= _cut_together(list(chain(*_lookalikes(shown))), most, 1)
    for number, text in enumerate(chain(*_lookalikes(shown)), 1):
        room = round(most - width(f" #{number}"), 1)
        shown[text] = f"{_split(text, room, 1).cut(set(), room)} #{number}"
    return [shown[text] for text in given]


def distinct(texts: Iterable[str]) -> list[str]:
    """Equal texts numbered, for a chart that tells its rows apart by them."""
    seen: Counter[str] = Counter()
    numbered = []
    for text in texts:
        seen[text] += 1
        numbered.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return numbered
