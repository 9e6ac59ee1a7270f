"""Reasons to doubt a winner: it rates badly for quality, or it owes its lead to a third method."""

from collections.abc import Iterator

import numpy as np

from . import weighing
from .arrays import Floats, Ints, any_in_group, largest, positions, smallest
from .evaluations import Column
from .findings import place
from .notices import Notice
from .outcome import Outcome
from .picks import picks
from .ranking import LETTERS
from .schema import QUALITY

_D = LETTERS.index("D")


def about_winners(outcome: Outcome) -> Iterator[Notice]:
    yield from _poor_quality(outcome)
    yield from _fragile(outcome)


def _in(outcome: Outcome, row: int, concerned: Ints) -> tuple[str, str]:
    """Words for the example's comparison, and for how many more there are."""
    evaluations = outcome.evaluations
    where = place(evaluations, row)
    others = len(np.unique(evaluations.comparison[concerned])) - 1
    more = f" The like holds in {others:,} more of the {len(evaluations.sizes):,} comparisons."
    return f" in {where!r}" if where else "", more if others else ""


def _poor_quality(outcome: Outcome) -> Iterator[Notice]:
    evaluations = outcome.evaluations
    if QUALITY not in evaluations.groups:
        return
    grades = outcome.score(QUALITY).grades
    winners = np.flatnonzero((outcome.rank == 1) & (grades >= _D))
    if not len(winners):
        return
    row = int(winners[0])
    column, values = _weightiest_quality(outcome, evaluations.comparison[row])
    middle = _middle(values) if column.higher else -_middle(-values)
    limit = {column.name: (middle, None) if column.higher else (None, middle)}
    where, more = _in(outcome, row, winners)
    several = evaluations.benchmark.max() > 0
    action = "score that benchmark's rows alone with" if several else "pass"
    name, comparison = evaluations.keys["method"].name, evaluations.comparison
    better = picks(outcome, among=comparison == comparison[row]).rows_of("best_value").tolist()
    advice = "".join(
        f": it leads by being cheap. The best value in analysis.shortlist is {name(other)!r}"
        for other in better
        if other != row
    )
    message = (
        f"The winner{where}, {name(row)!r}, rates {LETTERS[grades[row]]} for quality{advice}. "
        f"To rank only the better half, {action} limits={limit!r}.{more}"
    )
    yield Notice("poor_winner", message, (column.name,), tuple(evaluations.labels[winners]))


def _middle(values: Floats) -> float:
    """The least value of the upper half, with as few digits as keep that half the same."""
    exact = float(np.sort(values)[(len(values) - 1) // 2])
    shorter = (float(f"{exact:.{digits}g}") for digits in range(3, 18))
    return next(v for v in shorter if np.array_equal(values >= v, values >= exact))


def _weightiest_quality(outcome: Outcome, comparison: int) -> tuple[Column, Floats]:
    options = []
    for column, share in zip(outcome.shares.columns, outcome.shares.shares, strict=True):
        here = outcome.evaluations.comparison[column.rows] == comparison
        if column.group == QUALITY and here.any():
            options.append((share[column.slot[here][0]], column, column.cells.values[here]))
    return max(options, key=lambda option: option[0])[1:]


def _anchors(outcome: Outcome) -> Ints:
    """The rows that can move other rows' indices: those alone at an end of a weighted scale."""
    size, found = len(outcome.evaluations), [np.empty(0, dtype=np.intp)]
    for column, share in zip(outcome.shares.columns, outcome.shares.shares, strict=True):
        if column.described.scale == "percentile":  # every row moves the others alike
            continue
        values, slot = column.cells.values, column.slot
        merit = values if column.higher else -values
        ends = [(largest, merit)]
        if column.described.scale != "ratio" or values.min() <= 0:
            ends += [(smallest, merit), (smallest, np.where(values == 0, np.inf, abs(values)))]
        for extreme, measure in ends:
            at_end = measure == extreme(measure, slot, column.slots)[slot]
            alone = (np.bincount(slot[at_end], minlength=column.slots) == 1) & (share > 0)
            found.append(positions(column.rows, size)[at_end & alone[slot]])
    rows = np.concatenate(found)
    return np.unique(rows[outcome.rank[rows] != 1])


def _fragile(outcome: Outcome) -> Iterator[Notice]:
    """Remove one anchor from every comparison at once, round by round, and see who wins."""
    evaluations, comparison = outcome.evaluations, outcome.evaluations.comparison
    waiting = _anchors(outcome)
    waiting = waiting[any_in_group(outcome.rank == 1, comparison)[waiting]]
    upsets: list[tuple[int, int]] = []
    while len(waiting):
        removed = waiting[np.unique(comparison[waiting], return_index=True)[1]]
        kept = np.isin(comparison, comparison[removed])
        kept[removed] = False
        rest, rows = evaluations.among(kept), np.flatnonzero(kept)
        shares = weighing.share_out(rest, outcome.rules.weights)
        score = np.nan_to_num(weighing.scores(rest, shares, outcome.rules), nan=-1)
        score[~outcome.eligible[rows]] = -1
        leads = score == largest(score, rest.comparison, len(rest.sizes))[rest.comparison]
        upset = leads & ~any_in_group(leads & (outcome.rank[rows] == 1), rest.comparison)
        changed, first = np.unique(comparison[rows[upset]], return_index=True)
        without = removed[np.searchsorted(comparison[removed], changed)]
        upsets += zip(without.tolist(), rows[upset][first].tolist(), strict=True)
        waiting = waiting[~np.isin(waiting, removed) & ~np.isin(comparison[waiting], changed)]
    if upsets:
        anchors = np.array(sorted(upsets))[:, 0]
        anchor, heir = min(upsets)
        winner = int(np.argmax((comparison == comparison[anchor]) & (outcome.rank == 1)))
        name = evaluations.keys["method"].name
        where, more = _in(outcome, anchor, anchors)
        message = (
            f"Without {name(anchor)!r}{where}, {name(heir)!r} would win instead of "
            f"{name(winner)!r}, because indices are relative to the best. Fix the scales with "
            f"Property(best=...) to prevent that.{more}"
        )
        yield Notice("fragile_winner", message, rows=tuple(evaluations.labels[anchors]))
