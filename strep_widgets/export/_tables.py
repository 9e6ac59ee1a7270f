"""Tables as Markdown."""

from collections.abc import Hashable, Iterator, Sequence

from ..core.blocks import Where
from ..core.highlight import Highlight
from ..files import PathLike
from ._board import Board
from ._fields import Field
from ._markdown_text import escaped
from ._source import delivered
from ._table_options import boards_of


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
    boards = boards_of(scores, where, properties, top, spread, by, highlight)
    return delivered("\n".join(map(markdown_table, boards)), path)


def _markdown_cells(field: Field) -> Iterator[str]:
    for row, text in enumerate(map(escaped, field.cells)):
        if row in field.own:
            yield f"▸ *{text}*"
        else:  # GitHub drops <u>, and underlines <ins>.
            yield (
                f"**{text}**"
                if row in field.best
                else f"<ins>{text}</ins>"
                if row in field.level
                else text
            )


def markdown_table(board: Board) -> str:
    columns = [
        [escaped(field.title), "---:" if field.numeric else ":---", *_markdown_cells(field)]
        for field in (*board.keys, *board.fields)
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    parts = (escaped(board.setting), table, escaped(board.note))
    return "\n\n".join(filter(None, parts)) + "\n"
