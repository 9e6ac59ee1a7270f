"""The rows that a chart singles out: the picks, and the highlighted methods."""

from dataclasses import dataclass

import numpy as np

from ..core.blocks import Block
from ..core.highlight import Highlight, highlighted_names
from ..core.picks import PICKS, Tolerance, check_tolerance, picks

HIGHLIGHT = "highlight"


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
    found = picks(outcome, check_tolerance(outcome.whole, tolerance), among)
    kinds: dict[int, list[str]] = {}
    for row, kind in zip(np.searchsorted(block.rows, found.rows), found.kinds, strict=True):
        kinds.setdefault(int(row), []).append(PICKS[kind])
    return [
        Mark(row, "best_value" if "best_value" in own else own[0], _title(own))
        for row, own in kinds.items()
    ]


def _title(kinds: list[str]) -> str:
    *others, last = (kind.replace("_", " ") for kind in kinds)
    return (f"{', '.join(others)} and {last}" if others else last).capitalize()
