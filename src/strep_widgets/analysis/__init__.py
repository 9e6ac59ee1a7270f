"""Questions about a table of results: `Scores` in, pandas out."""

from ._agreement import rank_agreement
from ._census import filter_benchmarks, funnel, sparsity, statistics
from ._correlations import correlation_distribution, correlations
from ._environments import environments
from ._report_card import report_card

__all__ = [
    "correlation_distribution",
    "correlations",
    "environments",
    "filter_benchmarks",
    "funnel",
    "rank_agreement",
    "report_card",
    "sparsity",
    "statistics",
]
