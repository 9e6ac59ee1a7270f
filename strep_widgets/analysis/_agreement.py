"""How far the ranking by one property agrees with the ranking by score."""

import numpy as np
import pandas as pd

from ..core.arrays import rounded
from ..core.blocks import Block, Where, comparisons, matching
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.schema import QUALITY
from ._correlations import FEWEST
from ._databases import Databases, stacked


def _most_reported(block: Block) -> int:
    """Among equals, the first quality property, since that is what leaderboards sort by."""
    counts = (block.cells >= 0).sum(axis=0)
    return max(range(len(counts)), key=lambda j: (counts[j], block.columns[j].group == QUALITY))


def rank_agreement(scores: Databases, *, where: Where | None = None) -> pd.DataFrame:
    """Spearman's ρ between ranking by the most reported property and by score, as in Fig. 11.

    A method that lacks the property has the index 0, as it has in the score. Methods that have no
    rank, such as those outside the limits, take no part.

    Args:
        scores: `Scores`, or a mapping from name to `Scores`, which adds the column `database`.
        where: Narrows to a dataset, task or environment.

    Returns:
        A row per comparison that has a ranking: `dataset`, `task`, `environment`, the `property`,
        `rho`, and the number `n` of methods. `rho` is NaN for fewer than three methods, and where
        either ranking is one tie.
    """

    def agreement(outcome: Outcome) -> pd.DataFrame:
        rows = []
        ranked = matching(outcome.evaluations, where) & (outcome.rank > 0)
        for block in comparisons(outcome, ranked) if ranked.any() else ():
            j = _most_reported(block)
            index = rounded(np.nan_to_num(block.indices[:, j]))
            both = pd.DataFrame(np.column_stack([index, outcome.score().values[block.rows]]))
            rho = both.corr("spearman", FEWEST).iloc[0, 1]
            rows.append((*map(block.setting, SETTING), block.columns[j].name, rho, len(index)))
        types = {"rho": float, "n": int}
        return pd.DataFrame(rows, columns=[*SETTING, "property", *types]).astype(types)

    return stacked(scores, agreement)
