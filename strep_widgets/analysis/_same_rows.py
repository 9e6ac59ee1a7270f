"""Moved to `_changes`."""

from ._changes import Matched as Matched
