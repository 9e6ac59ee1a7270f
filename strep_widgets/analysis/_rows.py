"""Per-comparison results put back together in the order of `scores.table`."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from ..core.blocks import Block, Where, comparisons, matching
from ..core.schema import ROLES
from ..core.scores import Scores, outcome_of

Columns = Mapping[str, np.ndarray]


def per_row(
    scores: Scores, where: Where | None, compute: Callable[[Block], Columns]
) -> pd.DataFrame:
    """Each row's method and setting, beside the columns that `compute` gives its comparison.

    Integer columns are ranks, in which 0 stands for none.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    chosen = matching(evaluations, where)
    found: dict[str, np.ndarray] = {}
    for block in comparisons(outcome, chosen):
        for name, values in compute(block).items():
            if name not in found:
                found[name] = np.empty(len(evaluations), values.dtype)
            found[name][block.rows] = values
    rows = np.flatnonzero(chosen)
    columns: dict[str, object] = {role: evaluations.keys[role].at(rows) for role in ROLES}
    for name, values in found.items():
        own = values[rows]
        is_rank = own.dtype.kind == "i"
        columns[name] = pd.arrays.IntegerArray(own.astype(np.int64), own == 0) if is_rank else own
    return pd.DataFrame(columns, index=evaluations.labels[rows])
