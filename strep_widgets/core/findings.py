"""Notices about the comparisons themselves: what they lack, and what the rules do to them."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from .arrays import Bools, Ints, any_in_group, marked, narrow
from .errors import counted, listing, shorten
from .evaluations import Evaluations
from .failures import about_failures
from .filters import about_filters
from .notices import Notice, about_cells
from .outcome import Outcome
from .rules import Weights, group_key
from .scales import CONSTANT, THIN

FEW = 5
SETTING = ("dataset", "task", "environment")
_UNCOUNTED = {
    CONSTANT: "every method has the same value",
    THIN: "fewer than half the methods report it",
}
_LACKS = {
    "no_resources": (
        "No resource property is reported{where}, so the ranking says nothing about cost.",
        "Measure time, memory and size with strep_widgets.measure, or mark a column with "
        "groups={name: 'resources'}.",
    ),
    "no_quality": (
        "No quality property is reported{where}, so the ranking rewards being cheap alone.",
        "Add one such as accuracy, or mark a column with groups={name: 'quality'}.",
    ),
}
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


def _located(evaluations: Evaluations, comparisons: Bools, notice: Notice) -> Iterator[Notice]:
    """The notice if any comparison is concerned; `{where}` in its finding names them."""
    if concerned := np.count_nonzero(comparisons):
        rows = comparisons[evaluations.comparison]
        example, count = repr(place(evaluations, int(rows.argmax()))), len(comparisons)
        if concerned > 1:
            example = f"{concerned:,} of {count:,} comparisons, such as {example}"
        finding = notice.finding.replace("{where}", f" in {example}" if count > 1 else "", 1)
        yield replace(notice, finding=finding, rows=tuple(evaluations.labels[rows].tolist()))


def _lacking(evaluations: Evaluations, rows: Bools) -> Bools:
    """The comparisons that have none of these rows."""
    return ~marked([evaluations.comparison[rows]], len(evaluations.sizes))


def about_table(evaluations: Evaluations, weights: Weights | None = None) -> Iterator[Notice]:
    """What holds whatever the weights, which only say whether a restated cost counts."""
    yield from evaluations.row_notices
    yield from _departures(evaluations)
    yield from about_failures(evaluations)
    yield from _restated(evaluations, weights or {})
    slots = evaluations.slots
    for kind, (finding, fix) in _LACKS.items():
        has = slots.in_comparisons(slots.is_quality == (kind == "no_quality")) > 0
        if not has.all():  # another environment of the benchmark may have one
            rows = any_in_group(has[evaluations.comparison], evaluations.benchmark)
            notice = Notice(kind, finding, warns=True, fix=fix)
            yield from _located(evaluations, _lacking(evaluations, rows), notice)
    finding = "Fewer than five methods are compared{where}, so the five ratings say little."
    yield from _located(evaluations, evaluations.sizes < FEW, Notice("few_methods", finding))


def _departures(evaluations: Evaluations) -> Iterator[Notice]:
    """The rules beyond the paper's that some index needed."""
    departed: dict[str, dict[Hashable, Ints]] = {}
    for column in evaluations.columns:
        for kind, applied in column.departures.items():
            if applied.any() and not (kind == "negated" and column.cells.negated):
                departed.setdefault(kind, {})[column.name] = narrow(column.rows, applied)
    for kind, found in departed.items():
        finding = _DEPARTURES[kind].format(listing(found))
        fix = "Property(scale='range') tells them apart." if kind == "negative" else ""
        yield from about_cells(kind, found, evaluations.labels, finding, fix)


def _restated(evaluations: Evaluations, weights: Weights) -> Iterator[Notice]:
    """One notice, whose columns are pairs: a cost, then the one that it restates."""
    columns, sentences, originals, twice = evaluations.by_name, [], {}, []
    for (name, kept), where in evaluations.restated.items():
        if name in columns and kept in columns and where.any() and name not in originals:
            own, other, originals[name] = columns[name], shorten(repr(kept)), kept
            counts = weights.get(name, evaluations.standing is None) and weights.get(kept, 1)
            twice += [name] if counts else []
            alike = own.higher == columns[kept].higher
            how = f"{other} times a constant" if alike else f"a constant over {other}"
            extent = "" if where[own.comparisons].all() else " in some comparisons"
            result = "one cost counts twice" if counts else "the two count once"
            sentences.append(f"{shorten(repr(name))} is only {how}{extent}, so {result}.")
    if originals:
        fix = f"To count {'it' if len(twice) == 1 else 'each'} once, pass ignore={twice!r}."
        pairs = tuple(name for pair in originals.items() for name in pair)
        finding = " ".join(sentences)
        yield Notice("restated_cost", finding, pairs, warns=bool(twice), fix=fix if twice else "")


def about_rules(outcome: Outcome) -> Iterator[Notice]:
    """What the weights, the limits, the filters and the baseline leave out."""
    evaluations, rules = outcome.evaluations, outcome.rules
    yield from _unweighted(evaluations, rules.weights)
    yield from _uncounted(evaluations, rules.weights)
    unscored = evaluations.slots.in_comparisons(outcome.shares) == 0
    finding = "No property with weight is reported{where}, so there are no scores."
    yield from _located(evaluations, unscored, Notice("no_scores", finding, warns=True))
    if rules.limits:
        yield from _shut_out(outcome)
    yield from about_filters(evaluations, rules.filters)
    if (baseline := rules.baseline) is not None:
        method = evaluations.keys["method"]
        absent = _lacking(evaluations, method.codes == method.names.get_loc(baseline))
        finding = f"There are no relative values{{where}}: the baseline {baseline!r} is absent."
        yield from _located(evaluations, absent, Notice("no_baseline", finding))


def _unweighted(evaluations: Evaluations, weights: Weights) -> Iterator[Notice]:
    named = {g for g in evaluations.groups if group_key(evaluations, g) in weights}
    touched = named | {c.group for c in evaluations.columns if c.name in weights}
    unnamed = [group for group in evaluations.groups if group not in touched]
    if named and unnamed:
        finding = f"The weights do not name {listing(unnamed)}, so its weight is 0."
        fix = f"Write {group_key(evaluations, unnamed[0])!r}: 0 if that is meant, or weight it."
        columns = tuple(c.name for c in evaluations.columns if c.group in unnamed)
        yield Notice("unweighted_group", finding, columns, warns=True, fix=fix)


def _uncounted(evaluations: Evaluations, weights: Weights) -> Iterator[Notice]:
    if evaluations.standing is None or not evaluations.standing.any():
        return
    where = "where" if len(evaluations.sizes) > 1 else "since"
    for standing, why in _UNCOUNTED.items():
        found = evaluations.slots.by_column(evaluations.standing == standing)
        if names := tuple(c.name for c, own in found if c.name not in weights and own.any()):
            finding = f"A property has no share of the weight {where} {why}: {listing(names)}."
            yield Notice("not_counted", finding, names, fix="To count one, name it in weights=.")


def _shut_out(outcome: Outcome) -> Iterator[Notice]:
    """The comparisons in which no row is within the limits, and why."""
    evaluations, fix = outcome.evaluations, "To rank them, lift that limit."
    failing = _lacking(evaluations, outcome.eligible)
    for name in outcome.rules.limits:
        reported = evaluations.reporting([name])
        finding = f"A limit cannot be checked{{where}}: {name!r} is not reported, so no method "
        finding += "has a rank there."
        notice = Notice("limit_unreported", finding, (name,), warns=True, fix=fix)
        yield from _located(evaluations, ~reported, notice)
        failing &= reported
    rows = failing[evaluations.comparison]
    excluded = {name: int((rows & ~met).sum()) for name, met in outcome.meets.items()}
    tightest = max(excluded, key=excluded.__getitem__)
    finding = (
        f"No method is within the limits{{where}}. The limit on {tightest!r} excludes most: "
        f"{excluded[tightest]:,} of {counted(int(rows.sum()), 'evaluation')}."
    )
    notice = Notice("nothing_fits", finding, (tightest,), warns=True)
    yield from _located(evaluations, failing, notice)


def about(outcome: Outcome) -> Iterator[Notice]:
    yield from about_table(outcome.evaluations, outcome.rules.weights)
    yield from about_rules(outcome)
