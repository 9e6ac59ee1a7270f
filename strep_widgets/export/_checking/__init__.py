"""Checking a label against the data that it claims to follow from."""

from .verify import verify

__all__ = ["verify"]
