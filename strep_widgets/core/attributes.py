"""Attributes, from a value per run to a value per evaluation."""

import numpy as np
import pandas as pd

from .arrays import Ints, any_in_group
from .keys import column_key


def of_evaluations(column: pd.Series, of_run: Ints, first_run: Ints) -> pd.Series:
    """The value that each evaluation's runs agree on, in the column's own type."""
    if np.count_nonzero(of_run >= 0) == len(first_run):
        return column.iloc[first_run].reset_index(drop=True)
    runs = np.flatnonzero((of_run >= 0) & column.notna().to_numpy())
    owner, codes = of_run[runs], column_key(column).codes
    chosen = first_run.copy()
    chosen[owner] = runs
    disputed = np.zeros(len(chosen), dtype=bool)
    disputed[owner] = any_in_group(codes[runs] != codes[chosen[owner]], owner)
    values = column.iloc[chosen].reset_index(drop=True)
    if not disputed.any():
        return values
    # Whole numbers and flags need their nullable types to have a gap.
    return (values.convert_dtypes() if values.dtype.kind in "iub" else values).mask(disputed)
