"""Scores and measurements as CSV."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where
from ..core.filters import is_by_name
from ..core.keys import text_of
from ..core.outcome import Highlight, Outcome, highlighted_names
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.schema import QUALITY, ROLES
from ..core.scores import outcome_of
from ..files import PathLike
from ._board import best_first, blocks_of, chosen_properties
from ._source import delivered, scores_of
from ._table_options import highlight_of

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
"""With any apostrophes of its own, so that a reader can always take exactly one off."""
_NOT_IN_CSV = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')  # Some spreadsheets split at semicolons and tabs too.


def to_csv(
    scores: object,
    path: PathLike | None = None,
    *,
    where: Where | None = None,
    properties: Sequence[Hashable] | None = None,
) -> str:
    """`scores.table` and the measurements, unrounded, each comparison with its best row first.

    Text that a spreadsheet would run as a formula gets a leading apostrophe. A column `note` states
    a model's highlights, and any scale or filter; the attributes that are filtered on come last.
    The arguments are those of `to_markdown`.
    """
    return delivered("\n".join(csv_lines(scores, where, properties)) + "\n", path)


def csv_lines(scores: object, where: Where | None, properties: object = None) -> list[str]:
    """The header, then each record."""
    outcome = outcome_of(scores_of(scores))
    names, blocks = chosen_properties(outcome, properties), list(blocks_of(outcome, where))
    if properties is None:
        reported = {column.name for block in blocks for column in block.columns}
        names = [name for name in names if name in reported]
    notes, attributes = _notes(outcome, highlight_of(scores)), _filtered_attributes(outcome)
    lines = [",".join(map(_csv, _header(outcome, [*names, *attributes], bool(notes))))]
    for block in blocks:
        order = best_first(block)
        rows = block.rows[order]
        columns = [
            *_standing(outcome, rows),
            *(note[rows] for note in notes),
            *_measurements(block, order, names),
            *(texts[rows] for texts in attributes.values()),
        ]
        lines += map(",".join, zip(*columns, strict=True))
    return lines


def _csv(text: str) -> str:
    text = _NOT_IN_CSV.sub("\ufffd", text)
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _roles(outcome: Outcome) -> list[str]:
    schema = outcome.evaluations.table.schema
    return [role for role in ROLES if role == "method" or getattr(schema, role)]


def _header(outcome: Outcome, names: Sequence[Hashable], noted: bool) -> list[str]:
    """The user's columns keep their names, and ours give way."""
    groups = [f"{g}_{kind}" for g in outcome.evaluations.groups for kind in ("score", "rating")]
    theirs, ours = [str(name) for name in names], []
    note = ["note"] if noted else []
    for name in (*_roles(outcome), "score", "rank", "rating", "coverage", *groups, *note):
        while name in theirs or name in ours:
            name = f"strep_{name}"
        ours.append(name)
    return ours + theirs


def _numbers(values: Floats) -> list[str]:
    return ["" if math.isnan(v) else repr(v).removesuffix(".0") for v in values.tolist()]


def _standing(outcome: Outcome, rows: Ints) -> Iterator[list[str]]:
    def letters(group: str | None) -> list[str]:
        return [letter(grade) or "" for grade in outcome.score(group).grades[rows].tolist()]

    for role in _roles(outcome):
        yield [_csv(name) for name in outcome.evaluations.keys[role].at(rows)]
    yield _numbers(outcome.score().values[rows])
    yield [str(rank or "") for rank in outcome.rank[rows].tolist()]
    yield letters(None)
    yield _numbers(outcome.coverage[rows])
    for group in outcome.evaluations.groups:
        yield _numbers(outcome.score(group).values[rows])
        yield letters(group)


def _measurements(block: Block, order: Ints, names: Sequence[Hashable]) -> Iterator[list[str]]:
    """A run that failed says so in place of its missing costs, so that it never reads as cheap."""
    failed = block.outcome.evaluations.failed[block.rows[order]].tolist()
    place, empty = {column.name: j for j, column in enumerate(block.columns)}, [""] * len(order)
    for name in names:
        texts = _numbers(block.values[order, place[name]]) if name in place else empty
        if any(failed) and name in place and block.columns[place[name]].group != QUALITY:
            texts = [text or "failed" * own for text, own in zip(texts, failed, strict=True)]
        yield texts


def _notes(outcome: Outcome, highlight: Highlight) -> list[np.ndarray]:
    """The column of notes, with a cell for each evaluation, if there is anything to say."""
    rules, own = scale_and_filters(outcome), highlighted_names(outcome, highlight)
    method = outcome.evaluations.keys["method"]
    texts = np.array([_csv("; ".join(said)) for said in (rules, ["highlighted", *rules])], object)
    return [texts[method.names.isin(own)[method.codes].astype(int)]] if rules or own else []


def _filtered_attributes(outcome: Outcome) -> dict[Hashable, np.ndarray]:
    """So that the file can be read again under the filters that it was written with."""
    evaluations, found = outcome.evaluations, {}
    for name in outcome.rules.filters:
        if name in evaluations.table.attributes and not is_by_name(evaluations, name):
            values = evaluations.attribute(name)
            texts = (
                _numbers(values.to_numpy(dtype=float, na_value=np.nan))
                if values.dtype.kind in "iuf"
                else ["" if pd.isna(value) else _csv(text_of(value)) for value in values]
            )
            found[name] = np.array(texts, dtype=object)
    return found
