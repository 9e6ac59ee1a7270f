"""Results that leave the notebook: an interactive report, labels, tables and model cards."""

from ._csv import to_csv
from ._html import to_html
from ._labels import to_labels
from ._latex import to_latex
from ._markdown import to_markdown
from ._model_card import to_model_card

__all__ = ["to_csv", "to_html", "to_labels", "to_latex", "to_markdown", "to_model_card"]
