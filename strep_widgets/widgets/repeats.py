"""The single runs of each comparison, packed for `js/src/core/repeats.ts`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Bools
from ..core.blocks import Block, comparisons
from ..core.outcome import Outcome
from ..core.runs import RunFinder

MOST_CELLS = 1_000_000
"""Past this many runs times properties in one message, the page gets only means and errors."""


class RepeatsPacker:
    """`add` appends an array to the message, and returns its offset."""

    def __init__(self, outcome: Outcome, sent: Bools, add: Callable[[ArrayLike, str], int]) -> None:
        self._finder, self._add = RunFinder(outcome), add
        self._places = {
            name: j for j, name in enumerate(outcome.evaluations.table.schema.properties)
        }
        blocks = comparisons(outcome, sent) if self._finder.anything_repeated and sent.any() else ()
        self._fits = sum(self._finder.count(b) * len(b.members) for b in blocks) <= MOST_CELLS

    def of(self, block: Block) -> dict[str, Any] | None:
        if not self._fits and self._finder.count(block):
            return {"size": len(block.rows), "runs": None}
        runs, add = self._finder.of(block), self._add
        if runs is None:
            return None
        packed = {
            "count": len(runs.row),
            "starts": add(np.append(runs.starts, len(runs.row)), "<i4"),
            "draws": add(runs.draw, "<i4"),
            "folds": None if runs.fold is None else add(runs.fold, "<i4"),
            "testRatio": runs.test_ratio,
            "values": {
                f"p{self._places[column.name]}": add(runs.values[:, j], "<f8")
                for j, column in enumerate(block.columns)
            },
        }
        return {"size": len(block.rows), "runs": packed}
