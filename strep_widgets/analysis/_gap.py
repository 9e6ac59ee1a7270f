"""Why one method beats another."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats
from ..core.blocks import Where, one_comparison
from ..core.errors import unknown
from ..core.keys import text_of
from ..core.scores import Scores, outcome_of


def gap(scores: Scores, first: str, second: str, *, where: Where | None = None) -> pd.DataFrame:
    """For each property: both measurements, its weight, and what it adds to the first's lead.

    The column `gap` adds up to the difference of the weighted means, which is the difference of
    the scores under the default aggregate.
    """
    block = one_comparison(outcome_of(scores), where, "The gap")
    names = block.names()
    for name in (first, second):
        if text_of(name) not in names:
            raise unknown("method", name, names)
    one, other = names.index(text_of(first)), names.index(text_of(second))

    def contributions(row: int) -> Floats:
        shares = block.shares
        if block.outcome.rules.missing == "skip":
            shares = shares / (shares[block.cells[row] >= 0].sum() or 1)
        return np.asarray(np.nan_to_num(block.indices[row]) * shares)

    columns = {
        "group": [column.group for column in block.columns],
        "first": block.values[one],
        "second": block.values[other],
        "weight": block.shares,
        "gap": contributions(one) - contributions(other),
    }
    index = pd.Index([c.name for c in block.columns], name="property", tupleize_cols=False)
    return pd.DataFrame(columns, index=index).sort_values("gap", ascending=False, kind="stable")
