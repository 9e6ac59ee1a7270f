"""How far the ranking by one property agrees with the ranking by score."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats
from ..core.blocks import Block, Where, comparisons, matching
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.schema import QUALITY
from ..core.weighing import rounded
from ._correlations import FEWEST
from ._databases import Databases, stacked


def _centred_ranks(values: Floats) -> Floats:
    """Ranks less their mean, with equal values sharing the mean of theirs."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - (counts + len(values)) / 2)[which]
    return ranks


def _spearman(first: Floats, second: Floats) -> float:
    x, y = _centred_ranks(first), _centred_ranks(second)
    if len(x) < FEWEST or not x.any() or not y.any():
        return np.nan
    return float(x @ y / np.sqrt((x @ x) * (y @ y)))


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
            rho = _spearman(index, outcome.score().values[block.rows])
            rows.append((*map(block.setting, SETTING), block.columns[j].name, rho, len(index)))
        types = {"rho": float, "n": int}
        return pd.DataFrame(rows, columns=[*SETTING, "property", *types]).astype(types)

    return stacked(scores, agreement)
