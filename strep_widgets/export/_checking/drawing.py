"""What a label shows, held against what its own facts would draw."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import zip_longest
from xml.etree.ElementTree import Element

from ...core.errors import shorten
from ...label.link import code_of, destination
from .label_file import SVG, LabelFile

_EDITORS = (
    "{http://sodipodi.sourceforge.net/",
    "{http://www.inkscape.org/",
    "{http://www.w3.org/1999/02/22-rdf",
    "{http://creativecommons.org/",
    "{http://purl.org/dc/",
)
"""Namespaces of notes that an editor adds on saving, and that draw nothing."""
_UNSEEN = ("id", "version")
_COLOURS = {"fill", "stroke"}
_MASKS = range(8)
_MOST_MARKS = 5000
_SPACE = re.compile("[ \t\r\n]+")
"""What a browser collapses. Other spaces take room."""
_CODE = "\0"
"""Stands for any true drawing of the QR code. No XML can hold it."""


@dataclass(frozen=True)
class _Mark:
    """One element, without what does not show."""

    tag: str
    text: str
    attributes: frozenset[tuple[str, str]]
    children: int
    beside: str = field(compare=False)
    """The text in its part of the label, to say where it is."""

    def __str__(self) -> str:
        if self.text and self.tag == "text":
            return f"the text {shorten(self.text, 80)!r}"
        return f"a <{shorten(self.tag)}>" + (f" at {self.beside!r}" if self.beside else "")


def retouches(label: LabelFile) -> list[str]:
    url = label.facts["url"]
    codes = [code_of(url, mask)[0] for mask in _MASKS] if url and destination(url) else []
    seen, due = _marks(label.drawing, codes), _marks(label.redrawn, codes)
    if len(seen) > len(due) + _MOST_MARKS:
        return [f"Retouched: the label has {len(seen) - len(due):,} more elements than it should."]
    found = [
        f"Retouched: {sentence}."
        for kind, a, b, c, d in SequenceMatcher(None, seen, due, autojunk=False).get_opcodes()
        if kind != "equal"
        for sentence in _differences(seen[a:b], due[c:d])
    ]
    regrouped = ["Retouched: the label's elements are grouped otherwise than they should be."]
    return list(dict.fromkeys(found)) or (regrouped if seen != due else [])


def _is_note(element: Element) -> bool:
    """Whether it is an editor's, with no text of its own and nothing inside that draws."""
    if _words(element.text) or _words(element.tail):
        return False
    empty = element.tag == f"{SVG}defs" and not len(element)
    return empty or all(inner.tag.startswith(_EDITORS) for inner in element.iter())


def _marks(root: Element, codes: list[str]) -> list[_Mark]:
    """Every element, but for an editor's notes at the top and in the metadata."""
    for parent in (root, *root.iterfind(f"{SVG}metadata")):
        parent[:] = [child for child in parent if not _is_note(child)]
    marks = [_mark(root, "", codes)]
    for part in root:
        texts = [_words(text.text) for text in part.iter(f"{SVG}text")]
        beside = shorten(next((text for text in texts if len(text) > 1), "".join(texts)), 40)
        marks += [_mark(element, beside, codes) for element in part.iter()]
    return marks


def _words(text: str | None) -> str:
    return _SPACE.sub(" ", text or "").strip(" ")


def _mark(element: Element, beside: str, codes: list[str]) -> _Mark:
    tag = element.tag.removeprefix(SVG) if "}" in element.tag else f"{element.tag} xmlns=''"
    unseen = (*_UNSEEN, "width", "height") if tag == "svg" else _UNSEEN
    attributes = {
        name: _CODE if value in codes else _words(value)
        for name, value in element.attrib.items()
        if name not in unseen and not name.startswith(_EDITORS)
    }
    text = "" if tag == "metadata" else _words(element.text)
    return _Mark(tag, text, frozenset(attributes.items()), len(element), beside)


def _differences(seen: list[_Mark], due: list[_Mark]) -> Iterator[str]:
    for own, right in zip_longest(seen, due):
        if own is None or right is None:
            yield f"the label lacks {right}" if own is None else f"{own} has been added"
        elif own.tag != right.tag:
            yield f"the label has {own} in place of {right}"
        elif own.text != right.text:
            near = f" (at {right.beside!r})" if right.beside not in ("", right.text) else ""
            shown = shorten(own.text, 200)
            yield f"the label shows {shown!r} where its facts give {right.text!r}{near}"
        elif changed := own.attributes ^ right.attributes:
            yield _changed(right, dict(changed).keys() <= _COLOURS, ("d", _CODE) in changed)


def _changed(mark: _Mark, colour: bool, code: bool) -> str:
    if code:
        return "the QR code does not lead where the label's facts say"
    return f"the {'colour' if colour else 'shape, place or style'} of {mark} has been changed"
