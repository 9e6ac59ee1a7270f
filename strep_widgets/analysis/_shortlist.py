"""The shortlist: the few methods worth a closer look."""

import numpy as np
import pandas as pd

from ..core.blocks import Where, matching
from ..core.findings import SETTING
from ..core.picks import PICKS, TOLERANCE, Tolerance, check_tolerance, picks
from ..core.scores import Scores, outcome_of


def shortlist(
    scores: Scores, *, tolerance: Tolerance = TOLERANCE, where: Where | None = None
) -> pd.DataFrame:
    """Each comparison's `best_quality`, its `best_value`, and the `cheapest` near the best.

    The best value is rank 1 on the balanced scale with the mean, whatever the scores' own scale and
    aggregate. The picks follow the weights, limits and filters.

    Args:
        tolerance: The share of the best quality that `cheapest` may give up, or amounts by quality
            property in its own unit, such as `{"top1": 0.5}`.
        where: Narrows it to some datasets, tasks or environments.

    Returns:
        A row per comparison and `pick`, with its `method`, its `row` in `scores.table`, and
        `quality_kept` and `times_cheaper` against the best quality.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    found = picks(outcome, check_tolerance(evaluations, tolerance), matching(evaluations, where))
    return pd.DataFrame(
        {
            **{role: evaluations.keys[role].at(found.rows) for role in SETTING},
            "pick": pd.Index(np.array(PICKS)[found.kinds], dtype=str),
            "method": evaluations.keys["method"].at(found.rows),
            "row": evaluations.labels[found.rows].to_flat_index(),
            "quality_kept": found.quality_kept,
            "times_cheaper": found.times_cheaper,
        }
    )
