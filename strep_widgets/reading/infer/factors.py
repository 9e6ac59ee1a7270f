"""Numbers that every method was run at, whatever their header says."""

from collections.abc import Hashable, Set

import numpy as np

from ...core.arrays import combine
from ...core.schema import QUALITY, ROLES
from ..headers.vocabulary import key_of_name
from .candidates import MOST_TRIED, Candidates
from .columns import Column
from .groupings import count, recurs
from .kind_words import words
from .questions import Decision, Question
from .reasons import Kind, Reason, Why
from .settled import Settled

_MAY_BE_SET = (Kind.MEASURE, Kind.UNKNOWN, Kind.WHOLE, Kind.UNDIRECTED, Kind.SETTING)
_MOST_VALUES = 40


def with_factors(found: Candidates, wanted: Set[Hashable], may_divide: bool) -> Settled:
    """Such a column is a setting or, as the size of a problem, the dataset."""
    settled = found.settled
    columns = [c for c in found.of_kind(*_MAY_BE_SET) if c.name not in wanted]
    columns = (
        [c for c in columns if _is_candidate(c, found.kinds[c])] if found.having("method") else []
    )
    for column in (column for column in columns[:MOST_TRIED] if _is_balanced(found, column)):
        if may_divide and _is_problem_size(column) and "dataset" not in settled.roles:
            question = Question(Decision.CROSSED, (column.name,), {"attributes": [column.name]})
            settled = settled.with_role("dataset", [column.name], Why.CROSSED).saying(question)
        elif found.kinds[column] is not Kind.SETTING:
            settled = settled.ignoring({column.name: Reason(Kind.FACTOR)})
            if found.kinds[column] in (Kind.MEASURE, Kind.UNKNOWN):
                better = {column.name: column.header.meaning.better or "higher"}
                settled = settled.saying(
                    Question(Decision.GRID, (column.name,), {"better": better})
                )
    return settled


def _is_problem_size(column: Column) -> bool:
    return column.is_whole and key_of_name(column.text) in words("problem_sizes")


@np.errstate(all="ignore")
def _is_candidate(column: Column, kind: Kind) -> bool:
    if column.form != "number" or (kind is Kind.SETTING and not _is_problem_size(column)):
        return False
    meaning = column.header.meaning
    if kind is Kind.MEASURE and not (meaning.doubtful or column.header.keys == ("size",)):
        return False
    distinct = np.unique(column.some_values)
    is_outcome = meaning.measure is not None and meaning.measure.group == QUALITY
    if len(distinct) > _MOST_VALUES or (is_outcome and {*distinct} <= {0, 1}):
        return False
    return bool((distinct == distinct.round(4)).all()) and recurs(column)


def _is_balanced(found: Candidates, column: Column) -> bool:
    """Whether nearly every method has each of its values, and each equally often."""
    groups = found.groups(found.having(*ROLES))
    cells = np.bincount(combine(groups, column.codes))
    full = len(cells) >= 0.75 * count(groups) * column.distinct
    even = np.mean(cells == np.median(cells)) >= 0.9
    seeds = [fold for fold in found.folds if recurs(fold)]
    told = found.groups([*found.having(*ROLES), *seeds])
    return bool(count(groups) > 1 and full and even and count(told) * 1.5 <= len(told))
