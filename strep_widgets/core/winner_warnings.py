"""Reasons to doubt a winner: poor quality, or a lead owed to rivals' gaps or a third method."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from .arrays import Floats, Ints, any_in_group, largest, positions, smallest
from .blocks import Block, block_of, comparisons
from .errors import counted, listing
from .evaluations import Column
from .findings import place
from .notices import Notice
from .outcome import Outcome
from .ranking import LETTERS
from .schema import QUALITY

_D = LETTERS.index("D")


def about_winners(outcome: Outcome) -> Iterator[Notice]:
    yield from _poor_quality(outcome)
    yield from _on_gaps(outcome)
    yield from _fragile(outcome)


@dataclass(frozen=True)
class GapLead:
    """`count` ranked rivals would be ahead if they matched the winner in what they lack."""

    winner: int
    rival: int
    """The strongest of them. Both are rows of the block."""
    count: int
    columns: list[Column]
    """What that one lacks."""


def lead_on_gaps(block: Block) -> GapLead | None:
    """For a block of one comparison. The twin of `js/src/analysis/winner-warnings.ts`."""
    outcome = block.outcome
    if outcome.rules.skips or not block.ranked.any():
        return None
    winner = block.winner
    lacks = (block.cells < 0) & (block.cells[winner] >= 0) & (block.shares > 0)
    rivals = np.flatnonzero(lacks.any(axis=1) & block.ranked)
    rows = np.append(rivals, winner)
    filled = np.where(lacks[rows], block.indices[winner], block.indices[rows])
    scores = block.aggregate(filled, block.shares)
    if not (count := int(np.count_nonzero(scores > scores[-1]))):
        return None
    rival = int(rows[scores.argmax()])
    return GapLead(winner, rival, count, list(compress(block.columns, lacks[rival])))


def _on_gaps(outcome: Outcome) -> Iterator[Notice]:
    evaluations = outcome.evaluations
    among = any_in_group(outcome.coverage < 1, evaluations.comparison)
    found = [
        (block, lead) for block in comparisons(outcome, among) if (lead := lead_on_gaps(block))
    ]
    if found:
        (block, lead), winners = found[0], np.array([b.rows[own.winner] for b, own in found])
        winner, rival = (block.names()[row] for row in (lead.winner, lead.rival))
        columns = tuple(column.name for column in lead.columns)
        where, more = _in(outcome, winners[0], winners)
        others = f" So would {counted(lead.count - 1, 'other')}." if lead.count > 1 else ""
        finding = (
            f"The lead of {winner!r}{where} rests on what its rivals do not report: {rival!r} "
            f"lacks {listing(columns)}, and would be ahead if it matched the winner there."
            f"{others}{more}"
        )
        fix = "Measure what is missing, or give it the weight 0."
        yield Notice("lead_on_gaps", finding, columns, tuple(evaluations.labels[winners]), fix=fix)


def _in(outcome: Outcome, row: int, concerned: Ints) -> tuple[str, str]:
    """Words for the example's comparison, and for how many more there are."""
    evaluations = outcome.evaluations
    where = place(evaluations, row)
    others = len(np.unique(evaluations.comparison[concerned])) - 1
    more = f" The like holds in {others:,} more of the {len(evaluations.sizes):,} comparisons."
    return f" in {where!r}" if where else "", more if others else ""


def _poor_quality(outcome: Outcome) -> Iterator[Notice]:
    evaluations = outcome.evaluations
    grades = outcome.score(QUALITY).grades
    winners = np.flatnonzero((outcome.rank == 1) & (grades >= _D))
    if not len(winners):
        return
    row = int(winners[0])
    block = block_of(outcome, evaluations.comparison == evaluations.comparison[row])
    is_quality = [column.group == QUALITY for column in block.columns]
    j = int(np.where(is_quality, block.shares, -1).argmax())
    column, values = block.columns[j], block.values[block.cells[:, j] >= 0, j]
    middle = _middle(values) if column.higher else -_middle(-values)
    limit = {column.name: (middle, None) if column.higher else (None, middle)}
    where, more = _in(outcome, row, winners)
    several = evaluations.benchmark.max() > 0
    action = "score that benchmark's rows alone with" if several else "pass"
    name = evaluations.keys["method"].name(row)
    yield Notice(
        "poor_winner",
        f"The winner{where}, {name!r}, rates {LETTERS[grades[row]]} for quality.{more}",
        (column.name,),
        tuple(evaluations.labels[winners]),
        fix=f"To rank only the better half, {action} limits={limit!r}.",
    )


def _middle(values: Floats) -> float:
    """The least value of the upper half, with as few digits as keep that half the same."""
    exact = float(np.sort(values)[(len(values) - 1) // 2])
    shorter = (float(f"{exact:.{digits}g}") for digits in range(3, 18))
    return next(v for v in shorter if np.array_equal(values >= v, values >= exact))


def _anchors(outcome: Outcome) -> Ints:
    """The rows that can move other rows' indices: those alone at an end of a weighted scale."""
    size, found = len(outcome.evaluations), [np.empty(0, dtype=np.intp)]
    for column, share in outcome.evaluations.slots.by_column(outcome.shares):
        if column.scale in ("balanced", "percentile"):  # there every row moves the others
            continue
        values, slot = column.cells.values, column.slot
        merit = values if column.higher else -values
        ends = [(largest, merit)]
        if column.scale != "ratio" or values.min() <= 0:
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
    changes: list[tuple[int, int]] = []
    while len(waiting):
        removed = waiting[np.unique(comparison[waiting], return_index=True)[1]]
        kept = np.isin(comparison, comparison[removed])
        kept[removed] = False
        rescored = Outcome(evaluations.among(kept), replace(outcome.rules, filters={}))
        rest, rows = rescored.evaluations, np.flatnonzero(kept)
        score = np.nan_to_num(rescored.score().values, nan=-1)
        score[~outcome.eligible[rows]] = -1
        leads = score == largest(score, rest.comparison, len(rest.sizes))[rest.comparison]
        is_new = leads & ~any_in_group(leads & (outcome.rank[rows] == 1), rest.comparison)
        changed, first = np.unique(comparison[rows[is_new]], return_index=True)
        without = removed[np.searchsorted(comparison[removed], changed)]
        changes += zip(without.tolist(), rows[is_new][first].tolist(), strict=True)
        waiting = waiting[~np.isin(waiting, removed) & ~np.isin(comparison[waiting], changed)]
    if changes:
        anchors = np.array(sorted(changes))[:, 0]
        anchor, heir = min(changes)
        winner = int(np.argmax((comparison == comparison[anchor]) & (outcome.rank == 1)))
        name = evaluations.keys["method"].name
        where, more = _in(outcome, anchor, anchors)
        yield Notice(
            "fragile_winner",
            f"Without {name(anchor)!r}{where}, {name(heir)!r} would win instead of "
            f"{name(winner)!r}, because indices are relative to the best.{more}",
            rows=tuple(evaluations.labels[anchors]),
            fix="Fix the scales with Property(best=...) to prevent that.",
        )
