"""What a year of a workload costs with each method."""

import numpy as np
import pandas as pd

from ..core.blocks import Where, matching
from ..core.scores import Scores, outcome_of
from ..workload import Workload, year_of


def yearly(scores: Scores, workload: Workload, *, where: Where | None = None) -> pd.DataFrame:
    """For each row, the busy `hours`, `kwh`, `kg_co2` and `money` of 365 days of the workload.

    `money` is the sum over the prices given. A figure is missing if any of its inputs is.
    """
    evaluations = outcome_of(scores).evaluations
    rows = np.flatnonzero(matching(evaluations, where))
    figures = {name: values[rows] for name, values in year_of(workload, evaluations).items()}
    methods = evaluations.keys["method"].at(rows)
    return pd.DataFrame({"method": methods, **figures}, index=evaluations.labels[rows])
