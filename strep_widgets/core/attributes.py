"""Moved to `keys`."""

from .keys import of_evaluations as of_evaluations
