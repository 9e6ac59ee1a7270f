"""Tables as LaTeX that needs booktabs and nothing else."""

import re
from collections.abc import Hashable, Sequence

from ..core.blocks import Where
from ..core.errors import StrepError, shorten
from ..core.highlight import Highlight
from ..core.schema import is_number
from ..files import PathLike
from ._floats import LONGEST_NOTE, floats_of
from ._source import delivered
from ._table_options import boards_of
from ._tex import DEFINITION, FOREIGN, printed

_LABEL = re.compile(r"[A-Za-z0-9 :._+/-]+")
_MOST_WAITING_FLOATS = 12


def to_latex(
    scores: object,
    path: PathLike | None = None,
    *,
    where: Where | None = None,
    properties: Sequence[Hashable] | None = None,
    top: int | None = None,
    width: float = 345,
    spread: bool = False,
    by: str | None = None,
    highlight: Highlight = None,
    caption: str | None = None,
    label: str | None = None,
) -> str:
    r"""A `table` for each comparison. Needs `\usepackage{booktabs}`.

    The best values are bold. Where there are repeats, those that `analysis.significance` cannot
    tell from the best are underlined.

    Args:
        scores: `Scores`, a `StrepModel` or a `StrepExplorer`.
        path: A file to write the text to as well, for `\input`.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`.
        properties: Only these columns of measurements, in this order. Scores stay as they are.
        top: Only this many of the best methods of each comparison.
        width: The room for a table, in points, past which it is cut into panels. The default is
            the `article` class's; `\the\linewidth` prints your own.
        spread: Add ± one standard deviation, where there are repeats or ± figures.
        by: `"dataset"` gives methods as rows and datasets as columns, with a mean rank: one table
            of scores, or one for each of the `properties`.
        highlight: Methods to mark as one's own. A model's own `highlight` is the default.
        caption: Plain text, to stand before the sentences that say how to read the table.
        label: For `\ref`. Further tables get `-2`, `-3` and so on added.
    """
    if not is_number(width) or width <= 0:
        raise StrepError(f"width={width!r} is not a length in points. Write width=397, say.")
    _check_words(caption, label)
    boards = boards_of(scores, where, properties, top, spread, by, highlight)
    floats = (
        one
        for i, board in enumerate(boards, 1)
        for one in floats_of(board, width, caption, f"{label}-{i}" if label and i > 1 else label)
    )
    text = ""
    for i, one in enumerate(floats):
        text += ("\\clearpage\n" if i and i % _MOST_WAITING_FLOATS == 0 else "") + one
    preface = "% Needs \\usepackage{booktabs}.\n" + (DEFINITION if FOREIGN in text else "")
    return delivered(preface + text, path)


def _check_words(caption: object, label: object) -> None:
    if caption is not None and not (
        isinstance(caption, str) and len(printed(caption)) <= LONGEST_NOTE
    ):
        raise StrepError(
            f"caption={shorten(repr(caption))} is not text of up to {LONGEST_NOTE:,} characters. "
            "Write caption='Results on the test set', say."
        )
    if label is not None and not (isinstance(label, str) and _LABEL.fullmatch(label)):
        raise StrepError(
            f"label={shorten(repr(label))} may hold only the letters a to z, digits, spaces and "
            "the signs : . _ + / -. Write label='tab:results', say."
        )
