"""Example data: three tables that need no network, and the paper's four databases."""

from ._catalogue import available, load

__all__ = ["available", "load"]
