"""A comparison as a leaderboard of plain text, which LaTeX and Markdown then dress."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Grades, Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.ranking import letter
from ..core.units import display_of, significant
from ..label.content import percent
from ..label.template import word

NOTHING = "–"


@dataclass(frozen=True)
class Field:
    """One column, with a cell for each row of the board."""

    title: str
    cells: Sequence[str]
    numeric: bool = True
    best: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Board:
    setting: str
    """The dataset, task and environment, or the empty string where the table names none."""
    note: str
    """How to read it."""
    rank: Field
    method: Field
    fields: Sequence[Field]


def blocks_of(outcome: Outcome, where: Where | None) -> Iterator[Block]:
    return comparisons(outcome, matching(outcome.evaluations, where))


def chosen_properties(outcome: Outcome, properties: object) -> list[Hashable]:
    evaluations = outcome.evaluations
    if properties is None:
        return list(evaluations.by_name)
    if isinstance(properties, str) or not isinstance(properties, Iterable):
        example = [properties if isinstance(properties, str) else evaluations.columns[0].name]
        raise StrepError(f"properties is a list, not {properties!r}. Write properties={example}.")
    return list(dict.fromkeys(evaluations.column(name).name for name in properties))


def best_first(block: Block) -> Ints:
    """The block's rows by rank; those without one follow, by score."""
    outcome = block.outcome
    return np.lexsort((-outcome.score().values[block.rows], outcome.rank[block.rows] == 0))


def boards_of(outcome: Outcome, where: Where | None, properties: object) -> Iterator[Board]:
    names = chosen_properties(outcome, properties)
    return (_board(block, names) for block in blocks_of(outcome, where))


def _board(block: Block, names: Sequence[Hashable]) -> Board:
    outcome, order = block.outcome, best_first(block)
    rows, schema = block.rows[order], outcome.evaluations.table.schema
    scores = outcome.score().values[rows]
    written = [NOTHING if np.isnan(score) else f"{score:.3f}" for score in scores]
    place = {column.name: j for j, column in enumerate(block.columns)}
    roles = [role for role in SETTING if getattr(schema, role)]
    return Board(
        setting=", ".join(f"{role.capitalize()}: {block.setting(role)}" for role in roles),
        note=_note(block),
        rank=Field("Rank", [str(rank or NOTHING) for rank in outcome.rank[rows]]),
        method=Field("Method", list(outcome.evaluations.keys["method"].at(rows)), numeric=False),
        fields=[
            Field("Score", written, best=frozenset(np.flatnonzero(outcome.rank[rows] == 1))),
            Field("Rating", _letters(outcome.score().grades[rows]), numeric=False),
            *(_measured(block, place[name], order) for name in names if name in place),
        ],
    )


def _letters(grades: Grades) -> list[str]:
    return [letter(grade) or NOTHING for grade in grades]


def _measured(block: Block, j: int, order: Ints) -> Field:
    column = block.columns[j]
    values: Floats = block.values[order, j]
    display = display_of(column.described.unit, values)
    best = np.nanmax(values) if column.higher else np.nanmin(values)
    return Field(
        f"{display.title(column.label)} {'↑' if column.higher else '↓'}",
        [significant(value * display.factor) for value in values.tolist()],
        best=frozenset(np.flatnonzero(values == best)),
    )


def _note(block: Block) -> str:
    outcome, groups = block.outcome, np.array([column.group for column in block.columns], object)
    weights = ", ".join(
        f"{group} {percent(float(block.shares[groups == group].sum()))}"
        for group in outcome.evaluations.groups
        if group in groups
    )
    sentences = [
        f"Score: {word(outcome.rules.aggregate)} ({weights}).",
        "Ratings run from A to E. The best values are bold; arrows show which way is better.",
        "A dash is a value not reported." if np.isnan(block.values).any() else "",
        "" if outcome.eligible[block.rows].all() else "Methods outside the limits have no rank.",
        outcome.evaluations.table.about.caveat,
    ]
    return " ".join(filter(None, sentences))
