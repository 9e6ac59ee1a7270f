"""Giving each role to the best-founded columns that meet its constraints."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter

import numpy as np

from ...core.arrays import combine
from ...core.schema import ROLES
from ..data import load
from ..evidence import Evidence, Need, Tier
from ..profile import MEASURED, Column, count, split_by, values
from ..profile.names import can_name
from .decisions import Decisions

_MOST_TRIED = 16
"""How many columns are tried against the methods for one role, since each try reads them all."""
_MOST_SETTINGS = 6
_FEW_ROWS = 200
_FILLED = 0.6
"""The share of all pairs of method and value that a column crossed with the methods has."""
_SORT = attrgetter("value", "tier", "rule", "need")
_OF_VACANT_ROLES = ("vacant", "whole", "no run name", "tells apart", "settings", "compared")

_Constraint = Callable[[Decisions, str, list[Column]], Iterable[Column]]
"""Of the candidates for a role, those that get it. Each has it before the next is asked for."""


def give_roles(made: Decisions) -> None:
    _give_claimed(made)
    _doubt_unshared_datasets(made)
    if "property" not in made.closed:
        _give_properties(made)
    for column in made.free(*made.kinds.values()):
        _leave_unused(made, column, made.kinds[column])
    for kind in ("grid", "training"):
        found = [column for column, given in made.roles.items() if given.rule == kind]
        made.doubt(kind, found, better={c.name: c.meaning.better or "higher" for c in found[:6]})


def _give_claimed(made: Decisions) -> None:
    claims = (one for one in made.evidence if one.claim == "role")
    for (role, tier, _, need), alike in groupby(claims, _SORT):
        if made.closed.get(role, tier) > tier or (need in _OF_VACANT_ROLES and made.having(role)):
            continue
        offers = {one.column: one for one in alike}
        free = [c for c in offers if c and (c not in made.roles or need == "compared")]
        for column in _CONSTRAINTS[need](made, role, free) if need and free else free:
            made.roles[column] = offers[column]
        if None in offers or (free and role in ROLES and tier >= Tier.SOURCE):
            made.closed[role] = tier


def _doubt_unshared_datasets(made: Decisions) -> None:
    """Where no method comes up on two of them, they may be what each was trained on."""
    for column in made.having("dataset", "task") if made.having("method") else ():
        is_short = made.roles[column].tier < Tier.SOURCE and len(column.series) <= _FEW_ROWS
        if is_short and column.varies and not column.splits(made.grouped("method"), 1.001):
            made.doubt("unshared", [column], attributes=[column.name])


def _leave_unused(made: Decisions, column: Column, kind: str) -> None:
    reason = load("kinds")["reasons"][kind]
    made.roles[column] = Evidence(column, "role", "unused", Tier.GUESS, kind, reason)


def _give_properties(made: Decisions) -> None:
    """A measurement is scored, unless it is needless beside one that is. Something must be."""
    chosen = _measurements(made)
    scored, needless = {*made.having("property"), *chosen}, {}
    optional = {column for column in chosen if not made.about(column, "named_in_rule")}
    for one in (one for one in made.evidence if one.claim == "needless"):
        is_kept = one.value is None or one.value in scored
        if one.column in optional and one.column in scored and is_kept:
            scored.remove(one.column)
            needless[one.column] = one._replace(claim="role", value="unused")
    made.roles |= {c: Evidence(c, "role", "property", Tier.GUESS, "measured") for c in chosen}
    made.roles |= needless if scored else {}


def _measurements(made: Decisions) -> list[Column]:
    """Failing any of a known name, whole numbers count too."""
    if made.having("property") or made.free("measure"):
        return made.free(*MEASURED)
    decimals, whole = made.free("unknown"), [c for c in made.free("whole") if not _counts_rows(c)]
    chosen = [c for c in whole if decimals and values.are_multiples(c.some_values)]
    whole = [c for c in whole if c not in chosen or made.about(c, "named_in_rule")]
    return [*decimals, *whole] or [c for c in made.free("undirected") if not c.is_whole]


def _counts_rows(column: Column) -> bool:
    size, low = len(column.cells.values), column.parsed.low
    spans = size > 3 and low in (0, 1) and column.parsed.high - low == size - 1
    return spans and len(np.unique(column.cells.values)) == size


def _no_run_name(made: Decisions, role: str, columns: list[Column]) -> list[Column]:
    places = made.grouped(*ROLES)  # what follows from the dataset describes that
    if not (columns := [c for c in columns if c.header.kind == "method" or c.splits(places)]):
        return []
    first, rivals = columns[0], [column for column in columns[1:] if column.recurs]
    if not _names_runs(made, first, rivals):
        return [first]
    _leave_unused(made, first, "run")
    made.doubt("run_names", [first], method=first.name)
    return rivals[:1]


def _names_runs(made: Decisions, column: Column, rivals: list[Column]) -> bool:
    """Whether it is new in every row, while other columns show that the methods recur."""
    if (column.header.kind == "method" and not column.says("of_runs")) or not column.is_unique:
        return False
    places = [c for c in made.free(*ROLES[1:], "text") if c not in rivals and c.recurs]
    places += made.having(*ROLES)
    if _are_repeats(made, rivals, places):
        return True
    # Or else there is just one row for each method in each place.
    return any(
        method.distinct * place.distinct == place.count_within(method.codes) == len(method.codes)
        for method in rivals[:1]
        if method.header.kind == "method"
        for place in places
    )


def _are_repeats(made: Decisions, rivals: list[Column], places: list[Column]) -> bool:
    folds = made.folds()
    describing = [*rivals, *(c for c in made.free("setting", "grid") if c.recurs)]
    is_designed = any(c.recurs for c in folds) or any(c.header.setting for c in describing)
    if not describing or not is_designed:
        return False
    describing += [column for column in places if made.kinds.get(column) != "text"]
    alike = made.grouped(*ROLES, also=describing)
    repeated = split_by(alike, folds)
    told = split_by(repeated, places)
    return count(alike) * 1.5 <= count(repeated) and count(told) >= 0.9 * len(told)


def _settings(made: Decisions, role: str, columns: list[Column]) -> list[Column]:
    def varying(*kinds: str) -> list[Column]:
        return [column for column in columns if made.kinds[column] in kinds and column.varies]

    settings = varying("setting", "grid", "method")
    settings = [column for column in settings if not is_circumstantial(column)] or settings
    if not any(column.header.setting for column in settings):
        # Where no prefix marks the settings, flags and lengths of training may be some.
        settings += [column for column in varying("text") if column.form == "flag"]
        told = made.grouped(also=settings)
        settings += [c for c in varying("progress") if c.splits(told, 1.2)]
    places, is_named = made.grouped(*ROLES), any(map(can_name, made.profile.headed("method")))
    if is_named and not any(column.splits(places) for column in settings):
        return []  # one method, which was tuned for each dataset
    if len(settings) <= _MOST_SETTINGS:
        return settings
    needed, told = settings[:3], made.grouped(also=settings[:3])
    for column in settings[3:]:
        if column.splits(told):
            needed, told = [*needed, column], split_by(told, [column])
    return needed


def is_circumstantial(column: Column) -> bool:
    """A setting such as a year or a node, which as often just happens to differ between runs."""
    return not column.header.setting and column.says("circumstantial")


def _tells_apart(made: Decisions, role: str, columns: list[Column]) -> list[Column]:
    places = made.grouped(*ROLES)
    fitting = [c for c in columns if c.varies and c.count_within(places) == len(places)]
    return (fitting or [column for column in columns if column.is_unique])[:1]


def _compared(made: Decisions, role: str, columns: list[Column]) -> list[Column]:
    """The one case in which a column leaves a role: an environment that is all there is to rank."""
    by_name = [c for c in columns if c in made.roles and made.roles[c].rule == "name"]
    fitting = [c for c in columns if c not in made.roles and c.is_unique]
    fitting += by_name if made.having("dataset") else []
    return [column for column in fitting if column.varies][:1]


def _divides(made: Decisions, role: str, columns: list[Column]) -> Iterator[Column]:
    has_methods = bool(made.having("method"))
    if columns[0].header.kind != role and (made.having(role) or not has_methods):
        return
    each_once = made.profile.is_named_by_index and made.profile.frame.index.is_unique
    for column in (c for c in columns[:_MOST_TRIED] if c.varies and (has_methods or not each_once)):
        if column.splits(made.grouped(*ROLES), 1.2) if has_methods else not column.is_unique:
            if has_methods and _is_dispensable(made, column):
                made.doubt("dispensable_role", [column], ignore=[column.name])
            yield column
    if not made.having(role):
        yield from [column for column in columns if column.header.exact and not column.varies][:1]


def _is_dispensable(made: Decisions, column: Column) -> bool:
    """A "machine" may be no part of the design, where other columns tell the rows apart."""
    others = [*made.free("setting", "grid", "text", "progress"), *made.folds()]
    own = made.grouped("method", also=[column])
    # What follows from it, as a card's memory does from the card, cannot stand in for it.
    others = [c for c in others if c is not column and c.recurs and c.splits(own, 1.001)]
    told = made.grouped(*ROLES, also=others)
    return not column.splits(told) or _only_splits_repeats(made, column)


def _only_splits_repeats(made: Decisions, column: Column) -> bool:
    """Whether seeds that recur already tell apart all the rows that the column does."""
    if not (folds := [fold for fold in made.folds() if fold.recurs]):
        return False
    alike = made.grouped(*ROLES, also=(c for c in made.free("setting", "grid") if c.recurs))
    return not column.splits(split_by(alike, folds)) and column.splits(alike, 1.001)


def _crossed(made: Decisions, role: str, columns: list[Column]) -> Iterator[Column]:
    methods = made.grouped("method")
    for column in columns[:_MOST_TRIED] if count(methods) > 1 else ():
        if bool(made.having("dataset")) != (role == "task"):
            return
        is_full = column.count_within(methods) >= _FILLED * count(methods) * column.distinct
        if is_full and column.splits(made.grouped(*ROLES), 1.5):
            if _only_splits_repeats(made, column):
                made.doubt("not_crossed", [column], **{role: column.name})
            else:
                made.doubt("crossed", [column], attributes=[column.name])
                yield column


def _balanced(made: Decisions, role: str, columns: list[Column]) -> Iterator[Column]:
    tried = [c for c in columns if made.kinds[c] != "grid" and not made.about(c, "named_in_rule")]
    for column in tried[:_MOST_TRIED] if made.having("method") else ():
        groups = made.grouped(*ROLES)
        cells = np.bincount(combine(groups, column.codes))
        is_full = count(groups) > 1 and len(cells) >= 0.75 * count(groups) * column.distinct
        if not is_full or np.mean(cells == np.median(cells)) < 0.9:
            continue
        told = split_by(groups, (fold for fold in made.folds() if fold.recurs))
        if count(told) * 1.5 > len(told) or (role == "dataset" and made.having(role)):
            continue
        if role == "dataset":
            made.doubt("crossed", [column], attributes=[column.name])
        elif made.kinds[column] in MEASURED:
            made.doubt("grid", [column], better={column.name: column.meaning.better or "higher"})
        yield column


_CONSTRAINTS: dict[Need, _Constraint] = {
    "vacant": lambda made, role, columns: columns[:1],
    "whole": lambda made, _, columns: [c for c in columns if made.kinds[c] == "whole"][:1],
    "no run name": _no_run_name,
    "settings": _settings,
    "tells apart": _tells_apart,
    "compared": _compared,
    "divides": _divides,
    "crossed": _crossed,
    "balanced": _balanced,
}
