"""From the arguments that `to_latex` and `to_markdown` share to the boards that they dress."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from ..core.blocks import Where
from ..core.errors import StrepError, choose
from ..core.outcome import Highlight, highlighted_names
from ..core.schema import is_whole
from ..core.scores import outcome_of
from ._board import Board, Layout, check_list, leaderboards
from ._by_dataset import by_dataset
from ._source import scores_of


def highlight_of(source: object) -> Highlight:
    """That of a `StrepModel`, or of a widget that has one."""
    return getattr(getattr(source, "model", source), "highlight", None)


def boards_of(
    source: object,
    where: Where | None,
    properties: Sequence[Hashable] | None,
    top: int | None,
    spread: bool,
    by: str | None,
    highlight: Highlight,
    plain: bool = False,
) -> Iterator[Board]:
    outcome = outcome_of(scores_of(source))
    if top is not None and not is_whole(top, 1):
        raise StrepError(f"top={top!r} is not a number of rows. Write top=10, say.")
    if not isinstance(spread, bool | np.bool_):
        raise StrepError(f"spread is True or False, not {spread!r}.")
    if by is not None:
        choose("by", by, ("dataset",))
    layout = Layout(
        where=where,
        properties=None if properties is None else check_list(outcome, properties),
        top=top,
        spread=spread,
        plain=plain,
        highlight=highlighted_names(
            outcome, highlight_of(source) if highlight is None else highlight
        ),
    )
    return by_dataset(outcome, layout) if by else leaderboards(outcome, layout)
