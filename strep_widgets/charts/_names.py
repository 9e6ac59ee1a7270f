"""Names beside the scatter's points, none over another. `js/src/scatter/names.ts` is the twin."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.names import width
from ..style import STYLE

_SHIFT = {"left": 0, "center": 0.5, "right": 1}
_CHARACTER = 6.4
"""A safe guess in pixels at 11 px, since the reader's fonts are not known."""
_OUTLINE = 6
Spot = tuple[str, float, float]
"""How a name is aligned, and how far across and down it stands from its point."""


@dataclass(frozen=True)
class Named:
    x: float
    y: float
    text: str
    marked: bool
    """Its point has an outline, of which the name keeps clear."""


def _spots(marked: bool) -> list[Spot]:
    def beyond(offset: int) -> int:
        return offset + marked * _OUTLINE * int(np.sign(offset))

    return [(align, beyond(dx), beyond(dy)) for align, dx, dy in STYLE["names"]["spots"]]


def place_names(
    names: Sequence[Named], points: Floats, outlines: Floats, size: tuple[float, float]
) -> list[Spot | None]:
    """In turn, each name takes the free spot that covers the fewest points, if there is one."""
    taken = np.hstack([outlines - 4 - _OUTLINE, outlines + 4 + _OUTLINE])
    placed: list[Spot | None] = []
    for name in names:
        span = width(name.text) * _CHARACTER
        options: list[tuple[int, Floats, Spot]] = []
        for align, dx, dy in _spots(name.marked):
            left = name.x + dx - span * _SHIFT[align]
            box = np.array([left, name.y + dy - 7, left + span, name.y + dy + 7])
            inside = box[:2].min() >= 0 and (box[2:] <= size).all()
            clash = ((box[:2] < taken[:, 2:]) & (box[2:] > taken[:, :2])).all(axis=1).any()
            if inside and not clash:
                covered = ((points > box[:2] - 2) & (points < box[2:] + 2)).all(axis=1).sum()
                options.append((covered, box, (align, dx, dy)))
        if options:
            _, box, spot = min(options, key=lambda option: option[0])
            taken = np.vstack([taken, box, [name.x - 4, name.y - 4, name.x + 4, name.y + 4]])
        placed.append(spot if options else None)
    return placed
