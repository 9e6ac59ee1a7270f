"""Questions about a table of results: `Scores` in, pandas out."""

from ._across import across_datasets, environments
from ._census import filter_benchmarks, funnel, report_card, sparsity, statistics
from ._changes import changes
from ._choosing import gap, shortlist, to_win, yearly
from ._correlations import correlation_distribution, correlations, rank_agreement
from ._noise import noise, score_range
from ._pareto import pareto
from ._robustness import robustness
from ._significance import significance
from ._tipping import tipping_points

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
