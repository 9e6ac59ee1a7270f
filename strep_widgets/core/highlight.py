"""Moved to `outcome`."""

from .outcome import Highlight as Highlight
from .outcome import highlighted_names as highlighted_names
