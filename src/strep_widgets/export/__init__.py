"""Results that leave the notebook: an interactive report, labels and tables."""

from .html import to_html
from .labels import to_labels
from .latex import to_latex
from .tables import to_csv, to_markdown

__all__ = ["to_csv", "to_html", "to_labels", "to_latex", "to_markdown"]
