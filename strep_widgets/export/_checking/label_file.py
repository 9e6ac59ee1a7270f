"""A label's SVG as a tree and its record. Nothing in it is run, and no entity or link followed."""

import json
from dataclasses import dataclass
from typing import Any, NoReturn
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...core.errors import StrepError, shorten
from ...files import as_path
from ...label.label import FORMAT, VERSION, Label
from ...label.render import label_svg

SVG = "{http://www.w3.org/2000/svg}"
DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What JSON of the wrong shape can raise."""
_PICTURES = {b"\x89PNG": "PNG", b"%PDF": "PDF"}
_MEND = "Download or save the label again, as SVG."


@dataclass(frozen=True)
class LabelFile:
    name: str
    drawing: Element
    record: dict[str, Any]
    redrawn: Element
    """The drawing that the record's facts give."""

    @property
    def facts(self) -> Any:
        return self.record["facts"]

    @property
    def old(self) -> bool:
        """Whether it is of version 1, which is drawn alike, from fewer facts."""
        return bool(self.record["version"] == 1)


class _Builder(ElementTree.TreeBuilder):
    """Refuses the two ways in which XML brings in text or styles from elsewhere."""

    def doctype(self, *_: object) -> NoReturn:
        raise StrepError("It has a DOCTYPE, which may define entities, and which no label has.")

    def pi(self, target: str, text: str | None = None) -> NoReturn:
        raise StrepError(f"It has the instruction <?{shorten(target)}?>, which no label has.")


def read_label(label: object) -> LabelFile:
    name = repr(label) if isinstance(label, Label) else repr(str(as_path(label)))
    try:
        drawing = _parsed(_content(label))
        record = _record(drawing)
    except StrepError as error:
        raise StrepError(f"Cannot verify {shorten(name, 200)}. {error}") from error.__cause__
    try:
        if record["version"] == 1:
            _upgrade(record)
        redrawn = ElementTree.fromstring(label_svg(record["facts"], "<metadata/>"))
    except DAMAGE as error:
        raise damaged(name, error) from error
    return LabelFile(name, drawing, record, redrawn)


def damaged(name: str, error: Exception) -> StrepError:
    why = shorten(f"{type(error).__name__}: {error}", 200)
    return StrepError(f"Cannot verify {name}. The facts in it are damaged ({why}). {_MEND}")


def _upgrade(record: dict[str, Any]) -> None:
    """Add what version 1 does not say."""
    record["facts"]["failure"] = ""
    for own in record["facts"]["properties"]:
        own["under"] = [False, False]
    unsaid: dict[str, Any] = {"told": [], "compared": None, "removed": 0}
    record["rules"] = {"scale": "ratio"} | record["rules"] | unsaid


def _content(label: object) -> bytes:
    if isinstance(label, Label):
        return label.to_svg().encode()
    try:
        content = as_path(label).read_bytes()
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise StrepError(f"{why}. Give the path of a label's SVG.") from error
    if kind := _PICTURES.get(content[:4]):
        raise StrepError(
            f"A {kind} carries no facts. Verify the label's SVG, and see that both print the same "
            "figures and data digest."
        )
    return content


def _parsed(content: bytes) -> Element:
    try:
        root: Element = ElementTree.fromstring(content, ElementTree.XMLParser(target=_Builder()))
    except StrepError as error:
        raise StrepError(f"{error} {_MEND}") from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        why = f"It is not SVG ({error})."
        raise StrepError(f"{why} Give the label first, then the data.") from error
    if root.tag != f"{SVG}svg":
        raise StrepError("It is XML, but not SVG. Give the path of a label's SVG.")
    return root


def _record(drawing: Element) -> dict[str, Any]:
    texts = (element.text or "" for element in drawing.iterfind(f"{SVG}metadata"))
    text = next((text for text in texts if FORMAT in text), None)
    if text is None:
        raise StrepError(
            "It carries no facts in its metadata: it is older than labels that can be checked, an "
            f"editor has stripped them, or it is no label. {_MEND}"
        )
    try:
        record = dict(json.loads(text))
    except DAMAGE as error:
        raise StrepError(f"The facts in it are damaged ({error}). {_MEND}") from error
    if (version := record.get("version")) not in (1, VERSION):
        raise StrepError(
            f"Its facts have format version {shorten(repr(version))}, and this strep-widgets reads "
            f"up to version {VERSION}. Upgrade strep-widgets."
        )
    return record
