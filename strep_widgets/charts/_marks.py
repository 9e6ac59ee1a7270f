"""The rows that a chart singles out: the picks, and the highlighted methods."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..answer import cards_of
from ..core.blocks import Block
from ..core.highlight import Highlight, highlighted_names
from ..core.picks import Tolerance

HIGHLIGHT = "highlight"
LEGEND: dict[str, Any] = {"title": None, "symbolSize": 130, "symbolFillColor": "transparent"}
LEGEND |= {"orient": "bottom", "direction": "vertical", "labelLimit": 0}
"""Below the plot, where the longest title of a pick has room."""


@dataclass(frozen=True)
class Mark:
    row: int
    """Its place in the block."""
    shape: str
    """A key of the style's `marks`."""
    title: str


def highlighted(block: Block, highlight: Highlight) -> list[Mark]:
    wanted = highlighted_names(block.outcome, highlight)
    rows = [row for row, name in enumerate(block.names()) if name in wanted]
    return [Mark(row, HIGHLIGHT, "Highlighted") for row in rows]


def picked(block: Block, tolerance: Tolerance) -> list[Mark]:
    """Each environment's picks. A method that is several has one mark, which names them all."""
    outcome = block.outcome
    among = np.isin(np.arange(len(outcome.evaluations)), block.rows)
    return [
        Mark(int(np.searchsorted(block.rows, card.row)), card.kinds[0], card.title)
        for card in cards_of(outcome, among, tolerance)
    ]
