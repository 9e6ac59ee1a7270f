"""`Scores` in, ordinary Altair charts out, to show, restyle or save."""

from ._across import across_datasets
from ._census import funnel, report_card, sparsity, statistics
from ._correlations import correlation_distribution, correlations, rank_agreement
from ._critical_difference import critical_difference
from ._environments import environments
from ._parallel import parallel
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
