"""Results that leave the notebook: labels, and tables for papers, model cards and spreadsheets."""

from .labels import to_labels
from .latex import to_latex
from .tables import to_csv, to_markdown

__all__ = ["to_csv", "to_labels", "to_latex", "to_markdown"]
