"""The label's design, from the files that `js/src/label/template.ts` reads too.

A label is rows of *parts*; the parts of a row share its width equally. A part has `shapes` (SVG),
and `lines` of text boxes between a `top` and a `bottom` padding; an `overlay` takes no room.
`{name}` is a slot. A text box has:

- `say`: wordings, the fullest first, and `fits`: pairs of font size and most lines. The first
  combination that fits is used, or else the last, cut short with an ellipsis;
- `left` and `right`: its distance from the part's edges, and `height`, which more lines exceed;
- `beside`: `right` counts from the text of the next box, which is aligned right and is taken to be
  at least this wide;
- `words`: a line ends only at a space, where there is one;
- `if` or `unless`: a slot that must be filled, or empty, for the box to show;
- `end` (aligned right), `bold`, `muted`, `fill` and `spacing` (between letters).
"""

import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Slots = Mapping[str, str | float]


def _read(name: str) -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8")))


TEMPLATE = _read("template.json")
WIDTHS = _read("widths.json")
PATTERNS = {name: re.compile(str(pattern)) for name, pattern in TEMPLATE["patterns"].items()}
_SLOT = re.compile(r"\{(\w+)\}")


def fill(pattern: str, slots: Slots) -> str:
    """One pass, so that braces in a slot's own text stay as they are."""
    return _SLOT.sub(lambda found: _written(slots[found[1]]), pattern)


def word(key: str, **slots: str) -> str:
    return fill(TEMPLATE["words"][key], slots)


def _written(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return repr(math.floor(value * 1000 + 0.5) / 1000).removesuffix(".0")
