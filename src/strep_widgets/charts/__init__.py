"""`Scores` in, ordinary Altair charts out, to show, restyle or save."""

from ._census import funnel, sparsity, statistics
from ._correlations import correlations
from ._distributions import correlation_distribution, rank_agreement
from ._environments import environments
from ._report_card import report_card

__all__ = [
    "correlation_distribution",
    "correlations",
    "environments",
    "funnel",
    "rank_agreement",
    "report_card",
    "sparsity",
    "statistics",
]
