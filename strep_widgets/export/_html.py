"""The whole explorer as one HTML file, which needs no kernel and no network."""

from pathlib import Path

from ..core.errors import StrepError
from ..files import PathLike, as_path, write_atomically
from ..widgets import StrepModel
from ..widgets.report_page import page_of
from ..widgets.state import of_outcome
from ._source import outcome_in


def to_html(
    scores: object, path: PathLike, *, title: str | None = None, overview: bool = False
) -> Path:
    """Write the explorer, with its current weights, view and selection, as one HTML file.

    The file holds the names, the scored measurements and the links of the rows that pass the
    filters. It holds no other column, unless an axis, the colour or the like uses it.

    Args:
        scores: A `StrepExplorer`, a `StrepModel` or `Scores`.
        path: A name that ends in .html.
        title: The default says what was compared.
        overview: Whether the summary is of all comparisons, or of the one on screen.
    """
    if not isinstance(title, str | None):
        raise StrepError(f"title is text, not {title!r}. Write title='Our results', say.")
    suffix = as_path(path).suffix.lower()
    if suffix[1:].isalpha() and suffix not in (".html", ".htm"):
        raise StrepError(
            f"A report is a web page, and {str(path)!r} names another format. End the name in "
            ".html. For a PDF, print that page from a browser."
        )
    model = getattr(scores, "model", scores)
    state = model._scored() if isinstance(model, StrepModel) else of_outcome(outcome_in(scores))
    return write_atomically(path, page_of(state, title, overview))
