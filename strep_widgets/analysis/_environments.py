"""Each method's score in each environment."""

import numpy as np
import pandas as pd

from ..core.blocks import Where, matching, single
from ..core.scores import Scores, outcome_of


def environments(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """Each method's score across the environments of one benchmark, as in Fig. 12 of the paper.

    Returns:
        A row per method, the best mean score first, and a column per environment, with NaN where
        the method was not evaluated.

    Raises:
        StrepError: If there are several benchmarks and `where` does not pick one.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    chosen = matching(evaluations, where)
    rows = np.flatnonzero(single(evaluations, chosen, ("dataset", "task"), "The benchmark"))
    down, methods = pd.factorize(evaluations.keys["method"].at(rows))
    across, names = pd.factorize(evaluations.keys["environment"].at(rows))
    matrix = np.full((len(methods), len(names)), np.nan)
    matrix[down, across] = outcome.score().values[rows]
    frame = pd.DataFrame(matrix, index=methods, columns=names)
    order = np.argsort(-frame.mean(axis=1).to_numpy(), kind="stable")
    return frame.take(order).rename_axis(index="method", columns="environment")
