"""Moved to `_significance`."""

from ._significance import MeanRanks as MeanRanks
from ._significance import mean_ranks as mean_ranks
