"""Methods as rows and datasets as columns, with a mean rank."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..analysis._across import entries_of
from ..analysis._subject import Subject, subject_of
from ..core.blocks import Block
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.runs import RunFinder
from ._board import (
    Board,
    Layout,
    blocks_of,
    heading,
    is_limited,
    limits_note,
    note_of,
    score_note,
    setting_of,
)
from ._fields import Field, Measured

_ABSENT = (
    "A dash is a value not reported. A mean rank is over what the method entered, "
    "with a failure as last."
)


def by_dataset(outcome: Outcome, layout: Layout) -> Iterator[Board]:
    """A board for the score, or one for each of the properties that are named."""
    blocks, finder = list(blocks_of(outcome, layout.where)), RunFinder(outcome)
    for subject in [subject_of(outcome, name) for name in layout.properties or ()] or [
        Subject(outcome)
    ]:
        entered = [block for block in blocks if not np.isnan(subject.values[block.rows]).all()]
        yield _board(subject, entered, finder, layout)


def _board(subject: Subject, blocks: list[Block], finder: RunFinder, layout: Layout) -> Board:
    outcome, entries = subject.outcome, entries_of(subject, layout.where)
    standing = _standing(subject, layout)
    shown = standing.iloc[layout.shown(standing.index.tolist())]
    title, display = heading(subject, entries.rows, {})
    won = np.zeros(len(outcome.evaluations), dtype=bool)
    won[entries.rows] = entries.rank[: len(entries.rows)] == 1
    varying = [role for role in SETTING if len({block.setting(role) for block in blocks}) > 1]
    fields = [
        Measured(subject, block, finder.of(block)).field(
            " / ".join(map(block.setting, varying or ["dataset"])),
            pd.Index(block.names()).get_indexer(shown.index),
            won[block.rows],
            display,
            layout.spread,
        )
        for block in blocks
    ]
    sentences = [
        layout.cut_note(len(shown), len(standing)),
        "" if subject.column or subject.group else score_note(blocks),
        "The best values are bold. Ties share the mean of their ranks.",
        *layout.remarks(fields),
        "" if standing["entered"].min() == len(blocks) else _ABSENT,
        limits_note(blocks),
        "Outside the limits counts as last." * any(map(is_limited, blocks)),
    ]
    common = setting_of(blocks[0], (role for role in SETTING if role not in varying))
    return Board(
        ". ".join(filter(None, [f"{title} by dataset", common])),
        note_of(outcome, sentences),
        [layout.methods(shown.index.tolist())],
        [*fields, *_summary(shown, len(blocks))],
    )


def _standing(subject: Subject, layout: Layout) -> pd.DataFrame:
    """For each method, best first: its mean `rank`, and how many comparisons it `entered`."""
    entries = entries_of(subject, layout.where)
    last = pd.Series(np.where(entries.rank > 0, entries.rank, np.inf))
    columns = {
        "rank": entries.mean(np.asarray(last.groupby(entries.comparison).rank())).round(9),
        "entered": entries.entered,
        "outside": entries.outside_limits / entries.entered,
    }
    return pd.DataFrame(columns, entries.names).sort_values(["outside", "rank"])


def _summary(shown: pd.DataFrame, count: int) -> Iterator[Field]:
    ranks, entered = shown["rank"].to_numpy(), shown["entered"].to_numpy()
    # A rank from fewer datasets than the others have is not called the best.
    contends = (entered == entered.max()) & (shown["outside"].to_numpy() == shown["outside"].min())
    best = np.flatnonzero(contends & (ranks == ranks[contends].min(initial=np.inf)))
    yield Field("Mean rank ↓", [f"{rank:.2f}" for rank in ranks], best=frozenset(best.tolist()))
    if entered.min() < count:
        yield Field("Entered", [f"{own:,}" for own in entered])
