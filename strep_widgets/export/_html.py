"""The whole explorer as one HTML file, which needs no kernel and no network."""

from pathlib import Path

from ..core.errors import StrepError
from ..core.scores import outcome_of
from ..files import PathLike, as_path, write_atomically
from ..widgets import StrepModel
from ..widgets.report_page import TITLE, page_of
from ..widgets.state import of_outcome
from ._source import scores_of


def to_html(scores: object, path: PathLike, *, title: str = TITLE) -> Path:
    """Write the explorer, with its current weights, view and selection, as one HTML file.

    `scores` is a `StrepExplorer`, a `StrepModel` or `Scores`. The file holds the names, the scored
    measurements and the links of every row, filtered out or not. It holds no other column, unless
    a filter, an axis, the colour or the like uses it.
    """
    if not isinstance(title, str):
        raise StrepError(f"title is text, not {title!r}. Write title='Our results', say.")
    suffix = as_path(path).suffix.lower()
    if suffix[1:].isalpha() and suffix not in (".html", ".htm"):
        raise StrepError(
            f"A report is a web page, and {str(path)!r} names another format. End the name in "
            ".html. For a PDF, print that page from a browser."
        )
    model = getattr(scores, "model", scores)
    if isinstance(model, StrepModel):
        state = model._scored()
    else:
        state = of_outcome(outcome_of(scores_of(scores)))
    return write_atomically(path, page_of(state, title))
