"""Facts to SVG, by the template. The twin of `js/src/label/render.ts`."""

from collections.abc import Mapping
from html import escape
from typing import Any, NamedTuple

from ..style import STYLE
from .content import Row, rows_of, title_of
from .facts import LabelFacts
from .template import TEMPLATE, Slots, fill
from .text import fit_text, printable, text_width

_COLOURS = {"paper": "white", "dark": STYLE["unrated"]["ink"], "grey": STYLE["unrated"]["fill"]}
_MARKUP = TEMPLATE["markup"]


class _Text(NamedTuple):
    markup: str
    width: float
    height: float


def label_svg(facts: LabelFacts, metadata: str = "") -> str:
    """`metadata` is markup that goes after the title."""
    body, head = _row([("header", {"method": facts["method"]})], 0)
    height = head
    for row in rows_of(facts):
        drawn, height = _row(row, height)
        body += drawn
    slots = {
        **_COLOURS,
        "width": TEMPLATE["width"],
        "height": height,
        "corner": TEMPLATE["corner"],
        "head": head,
        "sides": height - head - TEMPLATE["corner"],
        "font": STYLE["font"],
        "title": escape(printable(title_of(facts)), quote=False),
        "metadata": metadata,
        "body": body,
    }
    return fill("".join(TEMPLATE["frame"]), slots)


def _row(row: Row, y: float) -> tuple[str, float]:
    """The parts side by side from `y` down, and where they end."""
    width = (TEMPLATE["width"] - 2 * TEMPLATE["margin"]) / len(row)
    drawn, end = "", y
    for column, (name, slots) in enumerate(row):
        body, height = _part(TEMPLATE["parts"][name], {**_COLOURS, **slots}, width)
        if body:
            x = TEMPLATE["margin"] + column * width
            drawn += fill(_MARKUP["part"], {"x": x, "y": y, "body": body})
        end = max(end, y + height)
    return drawn, end


def _part(part: Mapping[str, Any], slots: Slots, width: float) -> tuple[str, float]:
    texts, y = "", part.get("top", 0)
    for line in part.get("lines", ()):
        boxes: list[_Text] = []
        for box in reversed(line):
            taken = max(boxes[0].width, box["beside"]) if "beside" in box else 0
            boxes.insert(0, _text(box, slots, width - taken, y))
        texts += "".join(box.markup for box in boxes)
        y += max(box.height for box in boxes)
    y += part.get("bottom", 0)
    shapes = fill("".join(part.get("shapes", ())), {**slots, "width": width, "height": y})
    return shapes + texts, 0 if part.get("overlay") else y


def _text(box: Mapping[str, Any], slots: Slots, width: float, top: float) -> _Text:
    if ("if" in box and not slots[box["if"]]) or ("unless" in box and slots[box["unless"]]):
        return _Text("", 0, box["height"])
    left, right = box.get("left", 0), width - box.get("right", 0)
    lines, size = fit_text([fill(wording, slots) for wording in box["say"]], box, right - left)
    step = size * TEMPLATE["leading"]
    slack = box["height"] - step * len(lines)
    if slack < 0:  # Start where one line would, but keep clear of what is above and below.
        slack = min(box["height"] - step, TEMPLATE["padding"])
    first = top + slack / 2 + step / 2 + size * TEMPLATE["baseline"]
    looks = "".join(markup for key, markup in _MARKUP["looks"].items() if key in box)
    common = {
        "x": right if box.get("end") else left,
        "size": size,
        "looks": fill(
            looks, {"fill": fill(box.get("fill", ""), slots), "spacing": box.get("spacing", 0)}
        ),
    }
    drawn = "".join(
        fill(_MARKUP["text"], {**common, "y": first + i * step, "text": escape(line, quote=False)})
        for i, line in enumerate(lines)
    )
    widest = max((text_width(line, "bold" in box, size) for line in lines), default=0)
    return _Text(drawn, widest, slack + step * len(lines))
