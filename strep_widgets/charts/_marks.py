"""The rows that a chart singles out: the picks and the highlighted, and where their names go.

`js/src/scatter/marks.ts` and `names.ts` are the twins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np

from ..answer import cards_of
from ..core.arrays import Floats
from ..core.blocks import Block
from ..core.names import width
from ..core.outcome import Highlight, highlighted_names
from ..core.picks import Tolerance
from ..style import STYLE
from ._showing import INK

HIGHLIGHT = "highlight"
_SHIFT = {"left": 0, "center": 0.5, "right": 1}
_CHARACTER = 6.4
"""A safe guess in pixels at 11 px, since the reader's fonts are not known."""
_OUTLINE, _REACH, _CLEARLY, _RADIUS, _HEADROOM = 6, 11, 3, 4.5, 14
_ASIDE, _ON_FRONT, _UNCLEAR, _CLASH = 0.25, 20, 200, 10_000
"""What counts against a spot, in points covered. A name with no outline may cover none."""
Spot = tuple[str, float, float]
"""How a name is aligned, and how far across and down it stands from its point."""


@dataclass(frozen=True)
class Mark:
    row: int
    """Its place in the block."""
    shape: str
    """A key of the style's `marks`."""
    title: str


def highlighted(block: Block, highlight: Highlight) -> list[Mark]:
    own = highlighted_names(block.outcome, highlight)
    rows = [row for row, name in enumerate(block.names()) if name in own]
    return [Mark(row, HIGHLIGHT, "Highlighted") for row in rows]


def picked(block: Block, lead: Block, tolerance: Tolerance) -> list[Mark]:
    """The picks of the comparison `lead`. A method that is several has one mark for them all."""
    outcome = block.outcome
    among = np.isin(np.arange(len(outcome.evaluations)), lead.rows)
    return [
        Mark(int(np.searchsorted(block.rows, card.row)), card.kinds[0], card.title)
        for card in cards_of(outcome, among, tolerance)
    ]


def mark_strokes(marks: Mapping[str, str], **symbols: Any) -> alt.Stroke:
    """`marks` maps titles to shapes. The legend is below, where the longest title has room."""
    inks = [STYLE[HIGHLIGHT] if shape == HIGHLIGHT else INK for shape in marks.values()]
    symbols |= {"symbolSize": 130, "symbolFillColor": "transparent"}
    key = alt.Legend(title=None, orient="bottom", direction="vertical", labelLimit=0, **symbols)
    return alt.Stroke("mark:N", legend=key if marks else None).scale(domain=[*marks], range=inks)


@dataclass(frozen=True)
class Named:
    x: float
    y: float
    text: str
    marked: bool
    """Its point has an outline, of which the name keeps clear."""


def _spots(marked: bool) -> list[tuple[str, float, float, int]]:
    """The name of an outlined point steps further away, sooner than be left out."""
    return [
        (align, dx + beyond * int(np.sign(dx)), dy + beyond * int(np.sign(dy)), far)
        for far, beyond in enumerate((_OUTLINE, 2 * _OUTLINE) if marked else (0,))
        for align, dx, dy in STYLE["names"]["spots"]
    ]


def place_names(
    names: Sequence[Named], points: Floats, outlines: Floats, size: tuple[float, float]
) -> list[Spot | None]:
    """In turn, each name takes its best spot: clear of outlines and names, nearer to its own
    point than to an outlined or named one, off the front, and over few points.

    The first is never left out. `points` holds an x, a y and whether it is on the front for each.
    """
    taken = np.empty((0, 4))
    noted, at, costs = outlines, points[:, :2], np.where(points[:, 2], _ON_FRONT, 1)
    placed: list[Spot | None] = []
    for name in names:
        span, own = width(name.text) * _CHARACTER, np.array([[name.x, name.y]])
        rivals = noted[(noted != own).any(axis=1) | (not name.marked)]
        clearly, limit = (_CLEARLY, _CLASH) if name.marked else (3 * _CLEARLY, 1)
        options: list[tuple[float, Floats, Spot]] = []
        for align, dx, dy, far in _spots(name.marked):
            left = name.x + dx - span * _SHIFT[align]
            box = np.array([left, name.y + dy - 7, left + span, name.y + dy + 7])
            inside = (box[:2] >= (0, -_HEADROOM)).all() and (box[2:] <= size).all()
            nearest = _gaps(box, rivals).min(initial=np.inf)
            nearer = nearest - _gaps(box, own)[0]
            touches = ((box[:2] < taken[:, 2:]) & (box[2:] > taken[:, :2])).all(axis=1).any()
            near = ((at > box[:2] - _RADIUS) & (at < box[2:] + _RADIUS)).all(axis=1)
            clashes = touches or nearest < _REACH or nearer < -_OUTLINE
            cost = _CLASH if clashes else _UNCLEAR * (nearer < clearly)
            cost += _ASIDE * (far + (box[1] < 0)) + costs[near & (at != own).any(axis=1)].sum()
            if inside and (cost < limit or not placed):
                options.append((cost, box, (align, dx, dy)))
        if options:
            _, box, spot = min(options, key=lambda option: option[0])
            taken, noted = np.vstack([taken, box]), np.vstack([noted, own])
        placed.append(spot if options else None)
    return placed


def _gaps(box: Floats, points: Floats) -> Floats:
    return np.asarray(np.hypot(*(points - points.clip(box[:2], box[2:])).T))
