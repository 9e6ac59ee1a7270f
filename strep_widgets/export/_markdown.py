"""Tables as Markdown, in which users' text stays text."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence

from ..core.blocks import Where
from ..core.outcome import Highlight
from ..files import PathLike
from ..label.text import printable
from ._board import Board, Boards
from ._fields import Field
from ._source import delivered

_SIGNS = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def to_markdown(
    scores: object,
    path: PathLike | None = None,
    *,
    where: Where | None = None,
    properties: Sequence[Hashable] | None = None,
    top: int | None = None,
    spread: bool = False,
    by: str | None = None,
    highlight: Highlight = None,
) -> str:
    """A leaderboard for each comparison, as GitHub and Hugging Face show Markdown.

    Args:
        scores: `Scores`, a `StrepModel` or a `StrepExplorer`.
        path: A file to write the text to as well.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`.
        properties: Only these columns of measurements, in this order. Scores stay as they are.
        top: Only this many of the best methods of each comparison.
        spread: Add ± one standard deviation, where there are repeats or ± figures.
        by: `"dataset"` gives methods as rows and datasets as columns, with a mean rank: one table
            of scores, or one for each of the `properties`.
        highlight: Methods to mark as one's own. A model's own `highlight` is the default.
    """
    boards = Boards(scores, where, top, spread, highlight).of(properties, by)
    return delivered("\n".join(map(markdown_table, boards)), path)


def escaped(text: str) -> str:
    return _SIGNS.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def table(head: Sequence[str], rows: Iterable[Sequence[str]], numeric: Collection[int] = ()) -> str:
    """The columns at the places in `numeric` are aligned right."""
    return _grid(head, (map(escaped, row) for row in rows), numeric)


def _grid(head: Sequence[str], rows: Iterable[Iterable[str]], numeric: Collection[int]) -> str:
    rule = ("---:" if place in numeric else ":---" for place in range(len(head)))
    return "\n".join(f"| {' | '.join(line)} |" for line in (map(escaped, head), rule, *rows))


def _cell(field: Field, row: int) -> str:
    # GitHub drops <u>, and underlines <ins>.
    marks = {"▸ *{}*": field.own, "**{}**": field.best, "<ins>{}</ins>": field.level}
    form = next((form for form, rows in marks.items() if row in rows), "{}")
    return form.format(escaped(field.cells[row]))


def markdown_table(board: Board) -> str:
    fields = [*board.keys, *board.fields]
    rows = ([_cell(field, row) for field in fields] for row in range(len(fields[0].cells)))
    numeric = [place for place, field in enumerate(fields) if field.numeric]
    grid = _grid([field.title for field in fields], rows, numeric)
    return "\n\n".join(filter(None, (escaped(board.setting), grid, escaped(board.note)))) + "\n"
