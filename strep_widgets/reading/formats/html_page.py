"""The tables of an HTML page."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from typing import Any

import lxml.etree
import lxml.html

from ...core.errors import StrepError
from .. import limits
from .candidates import Candidate
from .captions import Outline, caption_of
from .file import FORMATS, File
from .lines import LEVEL, LOWERED, RAISED, Cell, Line, is_word, settled
from .panels import Panel, panels
from .printed import read_lines

_UNSEEN = ("script", "style", "template", "rt")
_HIDDEN = re.compile(r"display:\s*none|\b(reference|sortkey|mw-ref|sr-only|noprint)\b")
_BLOCKS = ("br", "p", "div", "li", "hr")
_EMPHASIS = ("b", "strong", "i", "em", "u")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def tables(file: File) -> list[Candidate]:
    if not (found := candidates(file.text, file.choices.decimal)):
        raise StrepError(
            "It is a web page or a document with no <table> in it; a script may draw the table "
            f"that you see. Save that table as {FORMATS}."
        )
    return found


def candidates(text: str, decimal: str | None) -> list[Candidate]:
    """The tables that hold no other."""
    # A closing tag is no line break in HTML 4, but people write it and browsers obey.
    data = re.sub(r"</br\s*>", "<br>", text, flags=re.I).encode("utf-8", "replace")
    root = lxml.etree.fromstring(data, lxml.html.HTMLParser(encoding="utf-8", huge_tree=True))
    found, outline = list[tuple[Panel, int, str]](), Outline()
    for element in () if root is None else root.iter("table", "p", "figcaption", *_HEADINGS):
        if element.tag in _HEADINGS:
            outline.heading(int(element.tag[1]), _text(element))
        elif element.find(".//table") is not None:
            continue
        elif element.tag == "table":
            caption = element.find("caption")
            own = "" if caption is None else _text(caption)
            number = outline.table(own)
            found += [(panel, number, own or outline.title) for panel in panels(_lines(element))]
        elif element.getparent().tag not in ("td", "th"):
            outline.paragraph(_text(element))
    return [
        Candidate(partial(read_lines, lines, caption_of([outline.caption(n), own]), decimal), title)
        for (own, lines), n, title in found
    ]


def _lines(table: Any) -> list[Line]:
    """Cells that stand in no <tr> make a row too, as in a browser."""
    grouped = groupby(table.iter("td", "th"), lambda element: element.getparent())
    rows = [[*cells] for parent, cells in grouped if not _is_hidden(parent)]
    heads = [_is_head(row) for row in rows]
    places: list[dict[int, Cell]] = [{} for _ in rows]
    size = 0
    for number, row in enumerate(rows):
        at = 0
        for element in row:
            while at in places[number]:
                at += 1
            cell, across = _cell(element, linked=number > 0), _span(element, "colspan")
            below = places[number : number + _span(element, "rowspan")]
            limits.check_spanned(size := size + across * len(below))
            for line in below:
                line |= dict.fromkeys(range(at, at + across), cell)
    width = max((max(line, default=0) + 1 for line in places), default=0)
    limits.check_shape(len(rows), width)
    limits.check_spanned(len(rows) * width)
    tells = sum(heads) * 2 < len(heads) or any(c.tag == "td" for row in rows[-1:] for c in row)
    return [
        Line([line.get(at) or Cell() for at in range(width)], head=head and tells)
        for line, head in zip(places, heads, strict=True)
    ]


def _is_head(row: list[Any]) -> bool:
    if len(row) == 1 and _span(row[0], "colspan") > 1:
        return False  # a group's heading
    if (head := next(row[0].iterancestors("thead"), None)) is not None:
        return head.getnext() is not None
    texts = [*map(_text, row)] if all(cell.tag == "th" for cell in row) else []
    return sum(map(is_word, texts)) > 1 and not any(re.match(r"\d+\.\d", text) for text in texts)


def _span(element: Any, name: str) -> int:
    digits = re.match(r"\s*(\d{1,4})", element.get(name, ""))
    return max(int(digits[1]), 1) if digits else 1


def _cell(element: Any, linked: bool) -> Cell:
    text = _text(element)
    limits.check_length(len(text), "the table")
    if not len(element):
        return Cell(text, element.tag == "th")
    styles = {e.tag for e in _first(element, *_EMPHASIS) if text.startswith(_text(e) or "\0")}
    links = [a.get("href") for a in _first(element, "a") if a.get("href") and _text(a) == text]
    if (
        linked
        and text
        and element.tag == "td"
        and re.fullmatch(r"https?://\S+", "".join(links[:1]))
    ):
        text = f"[{text}]({links[0]})"
    return Cell(text, element.tag == "th" or bool(styles), bool(styles & {"b", "strong"}))


def _first(element: Any, *tags: str) -> Iterator[Any]:
    """Enough of a cell's tags to tell its style. Unclosed ones nest without end."""
    return islice(element.iter(*tags), 4)


def _text(element: Any) -> str:
    return settled("".join(_pieces(element)))


def _pieces(top: Any) -> Iterator[str]:
    walk = lxml.etree.iterwalk(top, events=("start", "end", "comment"))
    for event, element in walk:
        if event == "start" and element is not top and _is_hidden(element):
            walk.skip_subtree()
        elif event == "start":
            yield {"sup": RAISED, "sub": LOWERED}.get(element.tag, " " * (element.tag in _BLOCKS))
            yield element.text or ""
        elif element is not top:
            yield LEVEL if element.tag in ("sup", "sub") else " " * (element.tag in _BLOCKS)
            yield element.tail or ""


def _is_hidden(element: Any) -> bool:
    """Whether it is not shown, or is a footnote's mark such as "[12]"."""
    if element.tag == "sup" and re.fullmatch(r"\s*\[[^\]]*\]\s*", element.text_content()):
        return True
    described = f"{element.get('style', '')} {element.get('class', '') * (element.tag != 'tr')}"
    is_mark = element.tag != "a" and bool(_HIDDEN.search(described))
    return element.tag in (*_UNSEEN, "annotation") or "hidden" in element.attrib or is_mark
