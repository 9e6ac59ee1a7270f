"""Notices about the comparisons themselves: what they lack, and what the rules do to them."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from .arrays import Bools, Ints, any_in_group, narrow
from .counting import about_counting, about_restated
from .errors import counted, listing
from .evaluations import Evaluations
from .failures import about_failures
from .filters import about_filters
from .notices import Notice
from .outcome import Outcome
from .rules import Weights, group_key
from .schema import QUALITY

FEW = 5
SETTING = ("dataset", "task", "environment")
_DEPARTURES = {
    "negated": (
        "Where no value of {} in a comparison is above 0, they are scaled by their size, "
        "direction turned."
    ),
    "negative": "Negative values of {} get the index 0.",
    "zero_best": (
        "The best value of {} is 0, to which nothing has a ratio, so the others are scaled "
        "against half the smallest positive value."
    ),
    "mixed_signs": "The values of {} have mixed signs, so they are scaled from worst to best.",
    "no_logarithm": (
        "Values of {} at or below 0 have no logarithm, so they count as half the smallest "
        "positive value."
    ),
}


def place(evaluations: Evaluations, row: int, roles: tuple[str, ...] = SETTING) -> str:
    """A row's dataset, task and environment, as far as the table has more than one."""
    keys = (evaluations.keys[role] for role in roles)
    return " / ".join(key.name(row) for key in keys if len(key.names) > 1)


def concerning(
    evaluations: Evaluations,
    rows: Bools,
    kind: str,
    finding: str,
    warns: bool = False,
    fix: str = "",
) -> Iterator[Notice]:
    """A notice if any row is concerned; `{where}` in its finding names their comparisons."""
    if not rows.any():
        return
    count, where = len(evaluations.sizes), ""
    if count > 1:
        concerned = np.count_nonzero(np.bincount(evaluations.comparison[rows]))
        example = place(evaluations, int(rows.argmax()))
        where = f" in {example!r}"
        if concerned > 1:
            where = f" in {concerned:,} of {count:,} comparisons, such as {example!r}"
    labels = tuple(evaluations.labels[rows].tolist())
    yield Notice(kind, finding.replace("{where}", where, 1), rows=labels, warns=warns, fix=fix)


def about_table(evaluations: Evaluations, weights: Weights | None = None) -> Iterator[Notice]:
    """What holds whatever the weights, which only say whether a restated cost counts."""
    yield from evaluations.row_notices
    yield from _departures(evaluations)
    yield from about_failures(evaluations)
    yield from about_restated(evaluations, weights or {})
    count = len(evaluations.sizes)
    has_quality, has_cost = np.zeros(count, dtype=bool), np.zeros(count, dtype=bool)
    for column in evaluations.columns:
        (has_quality if column.group == QUALITY else has_cost)[column.comparisons] = True
    lacks = {
        "no_resources": (
            has_cost,
            "No resource property is reported{where}, so the ranking says nothing about cost.",
            "Measure time, memory and size with strep_widgets.measure, or mark a column with "
            "groups={name: 'resources'}.",
        ),
        "no_quality": (
            has_quality,
            "No quality property is reported{where}, so the ranking rewards being cheap alone.",
            "Add one such as accuracy, or mark a column with groups={name: 'quality'}.",
        ),
    }
    for kind, (has, finding, fix) in lacks.items():
        if not has.all():
            rows = ~any_in_group(has[evaluations.comparison], evaluations.benchmark)
            yield from concerning(evaluations, rows, kind, finding, warns=True, fix=fix)
    if evaluations.sizes.min() < FEW:
        yield from concerning(
            evaluations,
            (evaluations.sizes < FEW)[evaluations.comparison],
            "few_methods",
            "Fewer than five methods are compared{where}, so the five ratings say little.",
        )


def _departures(evaluations: Evaluations) -> Iterator[Notice]:
    """The rules beyond the paper's that some index needed."""
    departed: dict[str, dict[Hashable, Ints]] = {}
    for column in evaluations.columns:
        for kind, applied in column.departures.items():
            if applied.any() and not (kind == "negated" and column.cells.negated):
                departed.setdefault(kind, {})[column.name] = narrow(column.rows, applied)
    for kind, found in departed.items():
        finding = _DEPARTURES[kind].format(listing(found))
        labels = tuple(evaluations.labels[np.unique(np.concatenate(list(found.values())))])
        fix = "Property(scale='range') tells them apart." if kind == "negative" else ""
        yield Notice(kind, finding, tuple(found), labels, warns=True, fix=fix)


def about_rules(outcome: Outcome) -> Iterator[Notice]:
    """What the weights, the limits, the filters and the baseline leave out."""
    evaluations, rules = outcome.evaluations, outcome.rules
    yield from _unweighted(outcome)
    yield from about_counting(evaluations, rules.weights)
    if not outcome.shares.weighted.all():
        yield from concerning(
            evaluations,
            ~outcome.shares.weighted[evaluations.comparison],
            "no_scores",
            "No property with weight is reported{where}, so there are no scores.",
            warns=True,
        )
    if rules.limits:
        yield from _shut_out(outcome)
    yield from about_filters(evaluations, rules.filters)
    if rules.baseline is not None:
        method = evaluations.keys["method"]
        is_baseline = method.codes == method.names.get_loc(rules.baseline)
        yield from concerning(
            evaluations,
            ~any_in_group(is_baseline, evaluations.comparison),
            "no_baseline",
            f"There are no relative values{{where}}: the baseline {rules.baseline!r} is absent.",
        )


def _unweighted(outcome: Outcome) -> Iterator[Notice]:
    evaluations, weights = outcome.evaluations, outcome.rules.weights
    named = {g for g in evaluations.groups if group_key(evaluations, g) in weights}
    touched = named | {c.group for c in evaluations.columns if c.name in weights}
    unnamed = [group for group in evaluations.groups if group not in touched]
    if named and unnamed:
        finding = f"The weights do not name {listing(unnamed)}, so its weight is 0."
        fix = f"Write {group_key(evaluations, unnamed[0])!r}: 0 if that is meant, or weight it."
        columns = tuple(c.name for c in evaluations.columns if c.group in unnamed)
        yield Notice("unweighted_group", finding, columns, warns=True, fix=fix)


def _shut_out(outcome: Outcome) -> Iterator[Notice]:
    """The comparisons in which no row is within the limits, and why."""
    evaluations = outcome.evaluations
    failing = ~any_in_group(outcome.eligible, evaluations.comparison)
    for name in outcome.rules.limits:
        reported = np.zeros(len(evaluations.sizes), dtype=bool)
        if column := evaluations.by_name.get(name):
            reported[column.comparisons] = True
        rows = ~reported[evaluations.comparison]
        finding = (
            f"A limit cannot be checked{{where}}: {name!r} is not reported, so no method has a "
            "rank there."
        )
        for notice in concerning(evaluations, rows, "limit_unreported", finding, warns=True):
            yield replace(notice, columns=(name,), fix="To rank them, lift that limit.")
        failing &= ~rows
    excluded = {name: int((failing & ~met).sum()) for name, met in outcome.meets.items()}
    tightest = max(excluded, key=excluded.__getitem__)
    finding = (
        f"No method is within the limits{{where}}. The limit on {tightest!r} excludes most: "
        f"{excluded[tightest]:,} of {counted(int(failing.sum()), 'evaluation')}."
    )
    for notice in concerning(evaluations, failing, "nothing_fits", finding, warns=True):
        yield replace(notice, columns=(tightest,))


def about(outcome: Outcome) -> Iterator[Notice]:
    yield from about_table(outcome.evaluations, outcome.rules.weights)
    yield from about_rules(outcome)
