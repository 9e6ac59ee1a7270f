"""Energy-style labels, as SVG."""

from .label import Label

__all__ = ["Label"]
