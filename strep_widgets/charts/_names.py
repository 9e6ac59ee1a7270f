"""Names beside the scatter's leaders, placed so that none overlaps another or leaves the plot."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats
from ..style import STYLE

_RULES = STYLE["names"]


def _width(text: str) -> float:
    """A safe guess in pixels at 11 px, since the reader's fonts are not known."""
    return sum(11 if ord(c) > 0x2E7F else 8 if c.isupper() or c in "mw" else 6.2 for c in text)


def _shortened(text: str, most: int) -> str:
    """Cut in the middle, since long names tend to differ at their ends."""
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - 1 - tail]}…{text[-tail:]}"


def place_names(
    leaders: pd.DataFrame, at: Floats, points: Floats, size: tuple[int, int]
) -> pd.DataFrame:
    """Best first, each name takes the free spot that covers the fewest points, if there is one."""
    placed, taken = [], np.empty((0, 4))
    for (x, y), (_, leader) in zip(at[: _RULES["most"]], leaders.iterrows(), strict=False):
        text = _shortened(leader["method"], _RULES["length"])
        width = _width(text)
        options: list[tuple[int, int, Floats, tuple[str, int, int]]] = []
        for align, dx, dy in _RULES["spots"]:
            left = x + dx - width * {"left": 0, "center": 0.5, "right": 1}[align]
            box = np.array([left, y + dy - 7, left + width, y + dy + 7])
            inside = box[:2].min() >= 0 and (box[2:] <= size).all()
            if (
                inside
                and not ((box[:2] < taken[:, 2:]) & (box[2:] > taken[:, :2])).all(axis=1).any()
            ):
                covered = ((points > box[:2] - 2) & (points < box[2:] + 2)).all(axis=1).sum()
                options.append((covered, len(options), box, (align, dx, dy)))
        if options:
            *_, box, spot = min(options, key=lambda option: option[:2])
            taken = np.vstack([taken, box, [x - 4, y - 4, x + 4, y + 4]])
            placed.append((leader["x"], leader["y"], text, *spot))
    return pd.DataFrame(placed, columns=["x", "y", "text", "align", "dx", "dy"])
