"""Moved to `_correlations`."""

from ._correlations import Databases as Databases
from ._correlations import by_name as by_name
