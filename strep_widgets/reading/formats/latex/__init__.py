"""The tabulars of a LaTeX source."""

from .tabulars import latex_tables

__all__ = ["latex_tables"]
