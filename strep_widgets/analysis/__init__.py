"""Questions about a table of results: `Scores` in, pandas out."""

from ._across import across_datasets
from ._census import filter_benchmarks, funnel, sparsity, statistics
from ._changes import changes
from ._correlations import correlation_distribution, correlations, rank_agreement
from ._environments import environments
from ._gap import gap
from ._noise import noise, score_range
from ._pareto import pareto
from ._report_card import report_card
from ._robustness import robustness
from ._shortlist import shortlist
from ._significance import significance
from ._tipping import tipping_points
from ._to_win import to_win
from ._yearly import yearly

__all__ = [
    "across_datasets",
    "changes",
    "correlation_distribution",
    "correlations",
    "environments",
    "filter_benchmarks",
    "funnel",
    "gap",
    "noise",
    "pareto",
    "rank_agreement",
    "report_card",
    "robustness",
    "score_range",
    "shortlist",
    "significance",
    "sparsity",
    "statistics",
    "tipping_points",
    "to_win",
    "yearly",
]
