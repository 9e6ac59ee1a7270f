"""The command `strep-widgets`."""

from .running import main

__all__ = ["main"]
