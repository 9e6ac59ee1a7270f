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
_OUTLINE, _CLEARLY = 6, 3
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
    """In turn, each name takes the spot that covers the fewest points, of those that touch no
    outline or name and lie nearer to its own point than to an outlined or named one.

    The first is never left out.
    """
    taken = np.hstack([outlines - 4 - _OUTLINE, outlines + 4 + _OUTLINE])
    named = np.empty((0, 2))
    placed: list[Spot | None] = []
    for name in names:
        span, own = width(name.text) * _CHARACTER, np.array([[name.x, name.y]])
        rivals = np.vstack([named, outlines[(outlines != own).any(axis=1)]])
        options: list[tuple[int, Floats, Spot]] = []
        for align, dx, dy in _spots(name.marked):
            left = name.x + dx - span * _SHIFT[align]
            box = np.array([left, name.y + dy - 7, left + span, name.y + dy + 7])
            inside = box[:2].min() >= 0 and (box[2:] <= size).all()
            unclear = ((box[:2] < taken[:, 2:]) & (box[2:] > taken[:, :2])).all(axis=1).any()
            unclear |= (_gaps(box, rivals) < _gaps(box, own) + _CLEARLY).any()
            if inside and not (unclear and placed):
                covered = ((points > box[:2] - 2) & (points < box[2:] + 2)).all(axis=1).sum()
                options.append((covered + unclear * points.size, box, (align, dx, dy)))
        if options:
            _, box, spot = min(options, key=lambda option: option[0])
            taken = np.vstack([taken, box, np.hstack([own - 4, own + 4])])
            named = np.vstack([named, own])
        placed.append(spot if options else None)
    return placed


def _gaps(box: Floats, points: Floats) -> Floats:
    return np.asarray(np.hypot(*(points - points.clip(box[:2], box[2:])).T))
