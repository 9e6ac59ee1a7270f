"""Which unscored columns tell repeats apart, keep a method's rows apart, or only describe them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import Ints, combine
from ...core.keys import Key
from ...core.schema import ROLES
from ..evidence import FACTOR, GIVEN_ATTRIBUTE, NOT_GIVEN
from ..profile import MEASURED, Column, count, split_by, values
from .decisions import Decisions
from .roles import is_circumstantial

_REPEATING = ("fold", "run", "date")
_VARIANT = (*ROLES[:3], "setting", "grid", "environment", "metric", "text", "progress", "whole")
"""In the order in which they enter a name, before what is only incidental."""
_NO_ATTRIBUTE = (*_REPEATING, "status", "spread", "rank", "empty", *MEASURED)
"""A measurement that is not scored repeats another, unless the caller has chosen others."""
CONTAINERS = (dict, list, tuple, set, np.ndarray)


class Unscored(NamedTuple):
    kinds: dict[Column, str]
    """Of all but those that are left out, as far as their roles leave them so."""
    repeats: list[Column]
    variants: list[Column]
    attributes: list[Column]


def sort_unscored(made: Decisions, keys: Mapping[str, Key]) -> Unscored:
    unscored = {*made.having("repeat", "attribute", "unused")}
    kinds = {column: _kind(made, column) for column in made.kinds if column in unscored}
    repeats, variants = _in_order(kinds, _REPEATING), _in_order(kinds, (*_VARIANT, "incidental"))
    codes = [key.codes for key in keys.values()]
    may_differ = variants or "date" in kinds.values()
    if repeats and may_differ and count(same := combine(*codes)) < len(same):
        dates = [c for c in repeats if kinds[c] == "date" and made.roles[c].value != "repeat"]
        marks = [column for column in repeats if column not in dates]
        variants = _needed(made, {c: kinds[c] for c in variants}, same, marks or dates)
        told = split_by(same, [*variants, *marks] if dates else [])
        made.doubt("dated", (column for column in dates if column.splits(told)), repeats="keep")
    attributes = [column for column, kind in kinds.items() if _describes(made, column, kind)]
    return Unscored(kinds, repeats, variants, attributes)


def _kind(made: Decisions, column: Column) -> str:
    given, kind = made.roles[column], made.kinds[column]
    if given.value == "repeat":
        return kind if kind in _REPEATING else "fold"
    if given.reason == FACTOR:
        return "setting"
    if kind in _REPEATING and ("repeat" in made.closed or given.value == "attribute"):
        return "setting" if kind == "fold" else "text"
    if given.reason == GIVEN_ATTRIBUTE and kind in ("unknown", "id"):
        return "text"
    return "run" if given.rule == "run" else kind


def _describes(made: Decisions, column: Column, kind: str) -> bool:
    given = made.roles[column]
    if given.value == "attribute" or given.reason == NOT_GIVEN:
        return True
    if kind in _NO_ATTRIBUTE or column.header.statistic == "count":
        return False
    return kind != "note" or not isinstance(column.sample[0], CONTAINERS)


def _in_order(kinds: dict[Column, str], order: tuple[str, ...]) -> list[Column]:
    """The columns of some kinds, in an order that owes nothing to the table's."""
    found = (column for column, kind in kinds.items() if kind in order)
    return sorted(found, key=lambda c: (order.index(kinds[c]), c.header.preference, c.text))


def _needed(
    made: Decisions, variants: dict[Column, str], same: Ints, marks: Sequence[Column]
) -> list[Column]:
    """The columns that keep rows apart, given those that mark repeats."""
    seed = next((column for column in marks if column.form != "date" and column.recurs), None)
    # A seed is often new for every run, so where there is a fold, that shows what was repeated.
    told = split_by(same, [seed or marks[0]])
    settings = [c for c, kind in variants.items() if kind == "setting" and not is_circumstantial(c)]
    needed, doubtful = _beside_seeds(settings, same, seed) if seed else (settings[:], [])
    same, told = split_by(same, needed), split_by(told, needed)
    for column in sorted((c for c in variants if c not in settings), key=lambda c: c.is_unique):
        if _is_setting(column, same, told, seed is not None, marks[0]):
            doubtful += [] if column.splits(told) else [column]
            needed.append(column)
            same, told = split_by(same, [column]), split_by(told, [column])
    doubtful = [column for column in doubtful if made.roles[column].value != "attribute"]
    made.doubt("split_repeats", doubtful, repeat=[column.name for column in doubtful])
    return [column for column in variants if column in needed]


def _beside_seeds(
    settings: list[Column], same: Ints, seed: Column
) -> tuple[list[Column], list[Column]]:
    """The true settings, and those that split a method's rows though the seeds tell all apart."""
    chosen = [column for column in settings if not _is_outcome(column, settings, same, seed)]
    unmarked = [c for c in chosen if not c.header.setting]
    is_told = unmarked and seed.count_within(same) == len(same)
    return chosen, [column for column in unmarked if is_told and column.splits(same)]


def _is_outcome(column: Column, settings: Sequence[Column], same: Ints, seed: Column) -> bool:
    """A count that nobody would choose, and that differs between the seeds of a full design."""
    if not column.is_whole or column.header.setting or not column.splits(same):
        return False
    distinct = np.unique(column.some_values)
    if len(distinct) <= seed.distinct or values.are_multiples(distinct) or not (distinct % 5).any():
        return False
    alike = split_by(same, (c for c in settings if c.recurs and c.distinct < column.distinct))
    is_full = seed.count_within(alike) == len(same) >= 0.9 * count(alike) * seed.distinct
    return is_full and column.splits(alike)


def _is_setting(column: Column, same: Ints, told: Ints, is_seeded: bool, mark: Column) -> bool:
    """Settings that only happen to differ between repeats do not keep those apart."""
    if (groups := column.count_within(same)) == count(same):
        return False
    if (finer := column.count_within(told)) > count(told):
        # What tells nearly every row from the others is an outcome, unless it is a name.
        return groups < finer or column.form != "number"
    is_repeated = column.form != "number" and groups * 2 <= len(same)
    # Two checkpoints with a seed each may well be two models, unlike two names of runs.
    names_models = column.header.kind == "method" and not column.says("of_runs_alone")
    return not is_seeded and (is_repeated or mark.header.kind != "fold" or names_models)
