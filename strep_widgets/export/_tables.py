"""Tables as Markdown and CSV."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence

from ..core.blocks import Block, Where
from ..core.highlight import Highlight
from ..core.outcome import Outcome
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.schema import ROLES
from ..core.scores import outcome_of
from ..files import PathLike
from ._board import Board, best_first, blocks_of, chosen_properties
from ._fields import Field
from ._markdown_text import escaped
from ._source import delivered, scores_of
from ._table_options import boards_of

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NOT_IN_CSV = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')  # Some spreadsheets split at semicolons and tabs too.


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
    return delivered("\n".join(map(_markdown_table, boards)), path)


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


def _markdown_table(board: Board) -> str:
    columns = [
        [escaped(field.title), "---:" if field.numeric else ":---", *_markdown_cells(field)]
        for field in (*board.keys, *board.fields)
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    parts = (escaped(board.setting), table, escaped(board.note))
    return "\n\n".join(filter(None, parts)) + "\n"


def to_csv(
    scores: object,
    path: PathLike | None = None,
    *,
    where: Where | None = None,
    properties: Sequence[Hashable] | None = None,
) -> str:
    """`scores.table` and the measurements, unrounded, each comparison with its best row first.

    Text that a spreadsheet would run as a formula gets a leading apostrophe. A scale or filters
    other than the defaults are stated in a column `note`. The arguments are those of `to_markdown`.
    """
    outcome = outcome_of(scores_of(scores))
    names, blocks = chosen_properties(outcome, properties), list(blocks_of(outcome, where))
    if properties is None:
        reported = {column.name for block in blocks for column in block.columns}
        names = [name for name in names if name in reported]
    lines = [",".join(map(_csv, _header(outcome, names)))]
    for block in blocks:
        lines += map(",".join, zip(*_csv_columns(block, names), strict=True))
    return delivered("\n".join(lines) + "\n", path)


def _csv(text: str) -> str:
    text = _NOT_IN_CSV.sub("\ufffd", text)
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _roles(outcome: Outcome) -> list[str]:
    schema = outcome.evaluations.table.schema
    return [role for role in ROLES if role == "method" or getattr(schema, role)]


def _header(outcome: Outcome, names: Sequence[Hashable]) -> list[str]:
    """The user's columns keep their names, and ours give way."""
    groups = [f"{g}_{kind}" for g in outcome.evaluations.groups for kind in ("score", "rating")]
    theirs, ours = [str(name) for name in names], []
    note = ["note"] if scale_and_filters(outcome) else []
    for name in (*_roles(outcome), "score", "rank", "rating", "coverage", *groups, *note):
        while name in theirs or name in ours:
            name = f"strep_{name}"
        ours.append(name)
    return ours + theirs


def _csv_columns(block: Block, names: Sequence[Hashable]) -> Iterator[list[str]]:
    outcome, order = block.outcome, best_first(block)
    rows = block.rows[order]

    def numbers(values: list[float]) -> list[str]:
        return ["" if math.isnan(v) else repr(v).removesuffix(".0") for v in values]

    def letters(group: str | None) -> list[str]:
        return [letter(grade) or "" for grade in outcome.score(group).grades[rows].tolist()]

    for role in _roles(outcome):
        yield [_csv(name) for name in outcome.evaluations.keys[role].at(rows)]
    yield numbers(outcome.score().values[rows].tolist())
    yield [str(rank or "") for rank in outcome.rank[rows].tolist()]
    yield letters(None)
    yield numbers(outcome.coverage[rows].tolist())
    for group in outcome.evaluations.groups:
        yield numbers(outcome.score(group).values[rows].tolist())
        yield letters(group)
    if rules := scale_and_filters(outcome):
        yield [_csv("; ".join(rules))] * len(rows)
    place, empty = {column.name: j for j, column in enumerate(block.columns)}, [""] * len(rows)
    for name in names:
        yield numbers(block.values[order, place[name]].tolist()) if name in place else empty
