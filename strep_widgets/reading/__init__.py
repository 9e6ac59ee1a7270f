"""Files and messy cells in; a clean frame and a `Schema` out."""

from .interpret import interpret
from .opening import can_be_read_again, open_results, read_results
from .options import COLUMN_OPTIONS, Options
from .results import Results, raw_table_of

__all__ = [
    "COLUMN_OPTIONS",
    "Options",
    "Results",
    "can_be_read_again",
    "interpret",
    "open_results",
    "raw_table_of",
    "read_results",
]
