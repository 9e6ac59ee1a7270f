"""Files and messy cells in; a clean frame and a `Schema` out."""

from .interpretation import interpret
from .opening import open_results, read_results
from .request import COLUMN_OPTIONS
from .results import Results

__all__ = ["COLUMN_OPTIONS", "Results", "interpret", "open_results", "read_results"]
