"""Moved to `filters`."""

from .filters import SLACK as SLACK
from .filters import within as within
