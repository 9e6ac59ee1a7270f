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
from ..core.schema import is_whole
from ..core.units import display_of, significant
from ..label.content import percent
from ..label.facts import limits_of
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


def boards_of(
    outcome: Outcome, where: Where | None, properties: object, top: int | None
) -> Iterator[Board]:
    if top is not None and not is_whole(top, 1):
        raise StrepError(f"top={top!r} is not a number of rows. Write top=10, say.")
    names, evaluations = chosen_properties(outcome, properties), outcome.evaluations
    if properties is None:
        names.sort(key=lambda name: evaluations.groups.index(evaluations.by_name[name].group))
    return (_board(block, names, top) for block in blocks_of(outcome, where))


def _board(block: Block, names: Sequence[Hashable], top: int | None) -> Board:
    outcome, order = block.outcome, best_first(block)[:top]
    rows, schema = block.rows[order], outcome.evaluations.table.schema
    scores = outcome.score().values[rows]
    written = [NOTHING if np.isnan(score) else f"{score:.3f}" for score in scores]
    place = {column.name: j for j, column in enumerate(block.columns)}
    roles = [role for role in SETTING if getattr(schema, role)]
    return Board(
        setting=", ".join(f"{role.capitalize()}: {block.setting(role)}" for role in roles),
        note=_note(block, len(rows)),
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
    every: Floats = block.values[:, j]
    values, display = every[order], display_of(column.described.unit, every)
    best = np.nanmax(every) if column.higher else np.nanmin(every)
    return Field(
        f"{display.title(column.label)} {'↑' if column.higher else '↓'}",
        [significant(value * display.factor) for value in values.tolist()],
        best=frozenset(np.flatnonzero(values == best)),
    )


def _note(block: Block, shown: int) -> str:
    outcome, groups = block.outcome, np.array([column.group for column in block.columns], object)
    weights = ", ".join(
        f"{group} {percent(float(block.shares[groups == group].sum()))}"
        for group in outcome.evaluations.groups
        if group in groups
    )
    limits = "; ".join(limits_of(block))
    sentences = [
        f"The best {shown:,} of {len(block.rows):,} methods." if shown < len(block.rows) else "",
        f"Score: {word(outcome.rules.aggregate)} ({weights}).",
        "Ratings run from A to E. The best values are bold; arrows show which way is better.",
        "A dash is a value not reported." if np.isnan(block.values).any() else "",
        f"Limits: {limits}." if limits else "",
        "" if outcome.eligible[block.rows].all() else "Methods outside the limits have no rank.",
        outcome.evaluations.table.about.caveat,
    ]
    return " ".join(filter(None, sentences))
