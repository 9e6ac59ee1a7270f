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
from ..core.outcome import Outcome, highlighted_names
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.schema import QUALITY, ROLES
from ..files import PathLike
from ._board import best_first, blocks_of, chosen_properties
from ._source import delivered, highlight_of, outcome_in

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
    outcome = outcome_in(scores)
    names, blocks = chosen_properties(outcome, properties), list(blocks_of(outcome, where))
    if properties is None:
        reported = {column.name for block in blocks for column in block.columns}
        names = [name for name in names if name in reported]
    own, attributes = highlighted_names(outcome, highlight_of(scores)), _attributes(outcome)
    rules, lines = scale_and_filters(outcome), list[str]()
    for block in blocks:
        order = best_first(block)
        rows = block.rows[order]
        ours = list(_standing(outcome, rows, rules, own))
        columns = [cells for _, cells in ours] + list(_measurements(block, order, names))
        columns += [texts[rows].tolist() for texts in attributes.values()]
        lines += map(",".join, zip(*columns, strict=True))
    return [_header([title for title, _ in ours], [*names, *attributes]), *lines]


def _csv(text: str) -> str:
    text = _NOT_IN_CSV.sub("\ufffd", text)
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _header(wanted: Sequence[str], names: Sequence[Hashable]) -> str:
    """The user's columns keep their names, and ours give way."""
    theirs, ours = [str(name) for name in names], []
    for name in wanted:
        while name in theirs or name in ours:
            name = f"strep_{name}"
        ours.append(name)
    return ",".join(map(_csv, ours + theirs))


def _numbers(values: Floats) -> list[str]:
    return ["" if math.isnan(v) else repr(v).removesuffix(".0") for v in values.tolist()]


def _standing(
    outcome: Outcome, rows: Ints, rules: list[str], highlighted: frozenset[str]
) -> Iterator[tuple[str, list[str]]]:
    """Our own columns, each with its title."""

    def letters(group: str | None) -> list[str]:
        return [letter(grade) or "" for grade in outcome.score(group).grades[rows].tolist()]

    evaluations = outcome.evaluations
    for role in ROLES:
        if role == "method" or getattr(evaluations.table.schema, role):
            yield role, [_csv(name) for name in evaluations.keys[role].at(rows)]
    yield "score", _numbers(outcome.score().values[rows])
    yield "rank", [str(rank or "") for rank in outcome.rank[rows].tolist()]
    yield "rating", letters(None)
    yield "coverage", _numbers(outcome.coverage[rows])
    for group in evaluations.groups:
        yield f"{group}_score", _numbers(outcome.score(group).values[rows])
        yield f"{group}_rating", letters(group)
    if rules or highlighted:
        notes = [_csv("; ".join(said)) for said in (rules, ["highlighted", *rules])]
        yield "note", [notes[name in highlighted] for name in evaluations.keys["method"].at(rows)]


def _measurements(block: Block, order: Ints, names: Sequence[Hashable]) -> Iterator[list[str]]:
    """A run that failed says so in place of its missing costs, so that it never reads as cheap."""
    failed = block.outcome.evaluations.failed[block.rows[order]].tolist()
    place, empty = {column.name: j for j, column in enumerate(block.columns)}, [""] * len(order)
    for name in names:
        texts = _numbers(block.values[order, place[name]]) if name in place else empty
        if any(failed) and name in place and block.columns[place[name]].group != QUALITY:
            texts = [text or "failed" * own for text, own in zip(texts, failed, strict=True)]
        yield texts


def _attributes(outcome: Outcome) -> dict[Hashable, np.ndarray]:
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
