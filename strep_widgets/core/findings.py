"""Notices about the comparisons themselves: what they lack, and what the rules do to them."""

from collections.abc import Iterator

import numpy as np

from .arrays import Bools, any_in_group
from .errors import counted, listing
from .evaluations import Evaluations
from .failures import about_failures
from .notices import Notice
from .outcome import Outcome
from .rules import group_key
from .schema import QUALITY

FEW = 5
SETTING = ("dataset", "task", "environment")


def place(evaluations: Evaluations, row: int, roles: tuple[str, ...] = SETTING) -> str:
    """A row's dataset, task and environment, as far as the table has more than one."""
    keys = (evaluations.keys[role] for role in roles)
    return " / ".join(key.name(row) for key in keys if len(key.names) > 1)


def concerning(
    evaluations: Evaluations, rows: Bools, kind: str, message: str, warns: bool = False
) -> Iterator[Notice]:
    """A notice if any row is concerned; `{where}` in its message names their comparisons."""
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
    yield Notice(kind, message.replace("{where}", where, 1), rows=labels, warns=warns)


def about_table(evaluations: Evaluations) -> Iterator[Notice]:
    """What holds whatever the weights."""
    yield from evaluations.notices
    yield from about_failures(evaluations)
    count = len(evaluations.sizes)
    has_quality, has_cost = np.zeros(count, dtype=bool), np.zeros(count, dtype=bool)
    for column in evaluations.columns:
        (has_quality if column.group == QUALITY else has_cost)[column.comparisons] = True
    lacks = {
        "no_resources": (
            has_cost,
            "No resource property is reported{where}, so the ranking says nothing about cost. "
            "Add time, energy, memory or size, or mark a column with groups={name: 'resources'}.",
        ),
        "no_quality": (
            has_quality,
            "No quality property is reported{where}, so the ranking rewards being cheap alone. "
            "Add one such as accuracy, or mark a column with groups={name: 'quality'}.",
        ),
    }
    for kind, (has, message) in lacks.items():
        if not has.all():
            rows = ~any_in_group(has[evaluations.comparison], evaluations.benchmark)
            yield from concerning(evaluations, rows, kind, message, warns=True)
    if evaluations.sizes.min() < FEW:
        yield from concerning(
            evaluations,
            (evaluations.sizes < FEW)[evaluations.comparison],
            "few_methods",
            "Fewer than five methods are compared{where}, so the five ratings say little.",
        )


def about_rules(outcome: Outcome) -> Iterator[Notice]:
    """What the weights, the limits and the baseline leave out."""
    evaluations, rules = outcome.evaluations, outcome.rules
    named = {g for g in evaluations.groups if group_key(evaluations, g) in rules.weights}
    touched = named | {c.group for c in evaluations.columns if c.name in rules.weights}
    unnamed = [group for group in evaluations.groups if group not in touched]
    if named and unnamed:
        message = (
            f"The weights do not name {listing(unnamed)}, so its weight is 0. "
            f"Write {group_key(evaluations, unnamed[0])!r}: 0 if that is meant, or weight it."
        )
        columns = tuple(c.name for c in evaluations.columns if c.group in unnamed)
        yield Notice("unweighted_group", message, columns, warns=True)
    if not outcome.shares.weighted.all():
        yield from concerning(
            evaluations,
            ~outcome.shares.weighted[evaluations.comparison],
            "no_scores",
            "No property with weight is reported{where}, so there are no scores.",
            warns=True,
        )
    if rules.limits:
        yield from _nothing_fits(outcome)
    if rules.baseline is not None:
        method = evaluations.keys["method"]
        is_baseline = method.codes == method.names.get_loc(rules.baseline)
        yield from concerning(
            evaluations,
            ~any_in_group(is_baseline, evaluations.comparison),
            "no_baseline",
            f"There are no relative values{{where}}: the baseline {rules.baseline!r} is absent.",
        )


def _nothing_fits(outcome: Outcome) -> Iterator[Notice]:
    evaluations = outcome.evaluations
    shut_out = ~any_in_group(outcome.eligible, evaluations.comparison)
    excluded = {name: int((shut_out & ~met).sum()) for name, met in outcome.meets.items()}
    tightest = max(excluded, key=excluded.__getitem__)
    message = (
        f"No method is within the limits{{where}}. The limit on {tightest!r} excludes most: "
        f"{excluded[tightest]:,} of {counted(int(shut_out.sum()), 'evaluation')}."
    )
    for notice in concerning(evaluations, shut_out, "nothing_fits", message, warns=True):
        yield Notice(notice.kind, notice.message, (tightest,), notice.rows, warns=True)
