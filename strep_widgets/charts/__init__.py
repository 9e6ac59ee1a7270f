"""`Scores` in, ordinary Altair charts out, to show, restyle or save."""

from ._across import across_datasets
from ._census import funnel, sparsity, statistics
from ._correlations import correlations
from ._critical_difference import critical_difference
from ._distributions import correlation_distribution, rank_agreement
from ._environments import environments
from ._parallel import parallel
from ._report_card import report_card
from ._robustness import robustness
from ._scatter import scatter
from ._star import star

__all__ = [
    "across_datasets",
    "correlation_distribution",
    "correlations",
    "critical_difference",
    "environments",
    "funnel",
    "parallel",
    "rank_agreement",
    "report_card",
    "robustness",
    "scatter",
    "sparsity",
    "star",
    "statistics",
]
