"""Lines of one cell that head the rows below them, such as a dataset's name."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from ..headers.unique_names import distinct_names

SECTION = "group"
"""The name of the column that the headings become."""


def with_sections(
    names: list[Hashable], cells: Any, keep: Any, lone: Any, title: str
) -> tuple[list[Hashable], Any]:
    """The rows to `keep`, with a column for their section if the same rows recur in each.

    Otherwise a `lone` cell may as well name a method that has no result yet.
    """
    data = keep & ~lone
    if not lone.any() or not data.any():
        return names, cells[keep]
    headings = np.array([title or None, *cells[lone, 0]], dtype=object)[np.cumsum(lone)][data]
    rows = pd.DataFrame({"section": headings, "label": cells[data, 0]}, dtype=object)
    sections = rows.groupby("label", sort=False)["section"].nunique()
    if pd.isna(headings).any() or (sections > 1).sum() < max(2, len(sections) / 2):
        return names, cells[keep]
    return distinct_names([*names, SECTION]), np.column_stack([cells[data], headings])
