"""What the exports accept, and how they hand back their text."""

from ..core.errors import StrepError
from ..core.outcome import Highlight, Outcome
from ..core.scores import Scores, outcome_of
from ..files import PathLike, as_path, write_atomically

_NOT_TEXT = (".pdf", ".png", ".jpg", ".svg", ".docx", ".xlsx", ".xls", ".parquet", ".gz", ".zip")


def outcome_in(source: object) -> Outcome:
    """That of `Scores`, or the current one of a `StrepModel` or a widget that has one."""
    scores = getattr(getattr(source, "model", source), "scores", source)
    if scores is None and source is not None:
        raise StrepError("There is no result to export yet. Refresh the model when there is one.")
    if not isinstance(scores, Scores):
        raise StrepError(
            f"An export takes Scores, a StrepModel or a StrepExplorer, not a "
            f"{type(source).__name__}. Pass score(df), or the explorer."
        )
    return outcome_of(scores)


def highlight_of(source: object) -> Highlight:
    """That of a `StrepModel`, or of a widget that has one."""
    return getattr(getattr(source, "model", source), "highlight", None)


def delivered(text: str, path: PathLike | None) -> str:
    if path is not None:
        if (suffix := as_path(path).suffix.lower()) in _NOT_TEXT:
            raise StrepError(
                f"This export writes plain text, not {suffix}. End the name in .csv, .md or .tex."
            )
        write_atomically(path, text)
    return text
