"""The columns that divide a table into comparisons: dataset, task and environment."""

import re
from collections.abc import Set
from dataclasses import replace

from ...core.schema import ROLES
from ..headers.vocabulary import key_of_name, listed
from .candidates import MOST_TRIED, Candidates, is_text
from .columns import Column
from .groupings import count, count_with, is_unique, recurs, splits
from .kind_words import words
from .questions import Decision, Question
from .reasons import Kind, Why
from .settled import Settled

_ALWAYS = ("dataset", "benchmark", "task", "environment", "env", "hardware")
"""Names that leave no doubt. Any other must show in the rows that it divides the table."""
_VERSIONED = re.compile(r"[A-Za-z]\d?[a-zA-Z]*-v\d\W*$")
_FILLED = 0.6
"""The share of all pairs of method and value that a column crossed with the methods has."""


def by_known_datasets(found: Candidates) -> Settled:
    if not found.is_open("dataset") or found.headed("dataset"):
        return found.settled
    named = [*filter(_holds_datasets, found.headed("task", "unknown", "id", "environment"))]
    has_methods = not found.is_open("method") or found.named_by_index
    if named and (has_methods or sum(map(is_text, found.kinds)) > 1):
        return found.settle("dataset", named[:1], Why.DATASET_NAMES)
    return found.settled


def by_name(found: Candidates) -> Settled:
    for role in ROLES[1:]:
        if found.is_open(role):
            found = replace(found, settled=_divided(found, role, found.headed(role), Why.NAME))
    return found.settled


def by_place(found: Candidates) -> Settled:
    """A country, a subject or a problem instance stands for the dataset."""
    if not found.having("method") or not found.is_open("dataset"):
        return found.settled
    places = found.headed("unknown", "incidental", "id", "setting", "undirected")
    places = [column for column in places if not column.header.setting]
    return _divided(found, "dataset", [*filter(names_problems, places)], Why.CROSSED)


def names_problems(column: Column) -> bool:
    keys = {*column.header.keys}
    core = keys - listed("naming")
    return bool(keys & listed("sources") or (len(core) == 1 and core <= words("problems")))


def by_crossing(found: Candidates, stated: Set[str]) -> Settled:
    """Text of no known name, under each of whose values the same methods come up."""
    if not found.having("method") or ("dataset" in stated and not found.having("dataset")):
        return found.settled
    texts = filter(_may_be_crossed, found.of_kind(Kind.TEXT, Kind.ID, Kind.INCIDENTAL))
    for column in sorted(filter(recurs, texts), key=lambda c: (-c.distinct, c.text))[:MOST_TRIED]:
        role = "dataset" if found.is_open("dataset") else "task"
        if role not in stated and _is_crossed(found, column):
            found = replace(found, settled=_crossed(found, role, column))
    return found.settled


def _may_be_crossed(column: Column) -> bool:
    header = column.header
    vague = header.kind in ("unknown", "id", "measure") or header.keys in (
        ("group",),
        ("category",),
    )
    return vague and column.form == "text" and not _holds_settings(column)


def _crossed(found: Candidates, role: str, column: Column) -> Settled:
    names = (column.name,)
    if _only_splits_repeats(found, column):
        return found.settled.saying(Question(Decision.NOT_CROSSED, names, {role: column.name}))
    question = Question(Decision.CROSSED, names, {"attributes": [column.name]})
    return found.settle(role, [column], Why.CROSSED).saying(question)


def _is_crossed(found: Candidates, column: Column) -> bool:
    if not recurs(column) or not splits(column, found.groups(found.having(*ROLES)), 1.5):
        return False
    methods = found.groups(found.having("method"))
    pairs = count(methods) * column.distinct
    return count(methods) > 1 and count_with(methods, column) >= _FILLED * pairs


def _only_splits_repeats(found: Candidates, column: Column) -> bool:
    """Whether seeds that recur already tell apart all the rows that the column does."""
    folds = [*filter(recurs, found.folds)]
    if not folds:
        return False
    settings = [*filter(recurs, found.of_kind(Kind.SETTING, Kind.GRID))]
    told = found.groups([*found.having(*ROLES), *folds, *settings])
    return count_with(told, column) == count(told) and splits(
        column, found.groups([*found.having(*ROLES), *settings]), 1.001
    )


def _holds_datasets(column: Column) -> bool:
    if not is_text(column):
        return False
    starts = (re.match(r"[^\d]*", key_of_name(str(value)[:60])) for value in column.sample)
    known = sum(start is not None and start[0] in listed("datasets") for start in starts)
    if column.header.kind == "environment":  # of reinforcement learning, such as "Hopper-v4"
        known = sum(bool(_VERSIONED.search(str(value)[:60])) for value in column.sample)
    return known * 2 >= len(column.sample) and not is_unique(column)


def _holds_settings(column: Column) -> bool:
    """Cells such as "with", "none" and "fp16" say how a method was run, not on what."""
    starts = (re.match(r"\+|w/o?|[^\W_]*", str(value)[:60].casefold()) for value in column.sample)
    known = sum(start is not None and key_of_name(start[0]) in words("choices") for start in starts)
    return known * 3 >= len(column.sample)


def _divided(found: Candidates, role: str, candidates: list[Column], why: Why) -> Settled:
    """The role goes to the candidates under each of whose values the same methods come up."""
    settled = found.settled
    for column in candidates[:MOST_TRIED]:
        now = replace(found, settled=settled)
        if now.is_open(role) and _is_sure(column):
            settled = now.settle(role, [column], why)
        elif _may_divide(column) and _divides(now, column):
            settled = now.settle(role, [column], why).saying(*_if_spare(now, column))
    constant = [c for c in candidates if role not in settled.roles and _is_constant(c)]
    return settled.with_role(role, [column.name for column in constant[:1]], why)


def _if_spare(found: Candidates, column: Column) -> list[Question]:
    """A "machine" may be no part of the design, where other columns tell the rows apart."""
    roles = found.having(*ROLES)
    if not found.having("method"):
        return []
    others = [*found.of_kind(Kind.SETTING, Kind.GRID, Kind.TEXT, Kind.PROGRESS), *found.folds]
    own = found.groups([*found.having("method"), column])
    # What follows from it, as a card's memory does from the card, cannot stand in for it.
    others = [c for c in others if c is not column and recurs(c) and splits(c, own, 1.001)]
    told = found.groups([*roles, *others])
    spare = count_with(told, column) == count(told) or _only_splits_repeats(found, column)
    return [Question(Decision.SPARE, (column.name,), {"ignore": [column.name]})] if spare else []


def _is_sure(column: Column) -> bool:
    named = column.header.exact and column.header.keys[0] in _ALWAYS
    return named and (column.series.dtype.kind != "f" or column.is_whole)


def _may_divide(column: Column) -> bool:
    counts = column.header.keys[0] in ("horizon", "predlen") and column.is_whole
    return counts or column.form == "text"


def _is_constant(column: Column) -> bool:
    return column.header.exact and _may_divide(column) and not column.varies


def _divides(found: Candidates, column: Column) -> bool:
    if not column.varies:
        return False
    if not found.having("method"):
        return not is_unique(column)
    return splits(column, found.groups(found.having(*ROLES)))
