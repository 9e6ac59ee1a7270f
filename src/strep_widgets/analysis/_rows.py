"""Per-comparison results put back together in the order of `scores.table`."""

from collections.abc import Callable, Mapping

import pandas as pd

from ..core.blocks import Block, Where, comparisons, matching
from ..core.schema import ROLES
from ..core.scores import Scores, outcome_of


def per_row(
    scores: Scores, where: Where | None, compute: Callable[[Block], Mapping[str, object]]
) -> pd.DataFrame:
    """Each row's method and setting, beside the columns that `compute` gives its comparison."""
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    blocks = comparisons(outcome, matching(evaluations, where))
    frame = pd.concat(pd.DataFrame(compute(block), index=block.rows) for block in blocks)
    frame = frame.sort_index()
    rows = frame.index.to_numpy()
    for place, role in enumerate(ROLES):
        frame.insert(place, role, evaluations.keys[role].at(rows))
    return frame.set_axis(evaluations.labels[rows])
