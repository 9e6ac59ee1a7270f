"""What is said of each pick. The twin of `js/src/answer/cards.ts`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Bools
from ..core.blocks import Block, comparisons
from ..core.outcome import Outcome
from ..core.picks import PICKS, Tolerance, check_tolerance, picks
from ..core.rule_words import exactly
from ..core.schema import QUALITY
from ..wording import capitalised, in_sentence, in_unit, listed, say
from .trade_offs import joined, trade_off

_ORDER = ("best_value", "best_quality", "cheapest")
_MOST_FIGURES = 3
_PREFIX_AND_PLURAL = re.compile(r"^(?:[kKMGTP](?=[A-Z]))?(.{3,}?)s?$")


@dataclass(frozen=True)
class Card:
    """A method, with every pick that it is."""

    row: int
    """Its position among `outcome.evaluations`."""
    kinds: tuple[str, ...]
    """The first of them gives its mark in a chart."""
    title: str
    quality_kept: float
    times_cheaper: float


def cards_of(outcome: Outcome, rows: Bools, tolerance: Tolerance) -> list[Card]:
    """The picks of the comparisons whose rows are marked, each one's recommendation first."""
    return [card for _, cards in by_comparison(outcome, rows, tolerance) for card in cards]


def by_comparison(
    outcome: Outcome, rows: Bools, tolerance: Tolerance
) -> Iterator[tuple[Block, list[Card]]]:
    """The blocks are those that the picks were made on: on the balanced scale, with the mean."""
    tolerance = check_tolerance(outcome.whole, tolerance)
    found, comparison = picks(outcome, tolerance, rows), outcome.evaluations.comparison
    figures = np.stack([found.quality_kept, found.times_cheaper], axis=1)
    for block in comparisons(found.outcome, rows):
        here = np.flatnonzero(comparison[found.rows] == comparison[block.rows[0]])
        entries = {PICKS[found.kinds[i]]: i for i in here}
        kinds: dict[int, list[str]] = {}
        for kind in filter(entries.__contains__, _ORDER):
            kinds.setdefault(int(found.rows[entries[kind]]), []).append(kind)
        near = _near(block, tolerance) if "best_quality" in entries else ""
        cards = [
            Card(row, tuple(own), _title(own, near), *figures[entries[own[0]]].tolist())
            for row, own in kinds.items()
        ]
        yield block, sorted(cards, key=lambda card: card.row not in found.recommended)


def _title(kinds: Sequence[str], near: str) -> str:
    return capitalised(listed([say(f"pick.{kind}", near=near).rstrip() for kind in kinds]))


def weighted(block: Block, quality: bool) -> list[int]:
    """The places of the qualities that have weight, or of the costs, the weightiest first."""
    places = sorted(np.flatnonzero(block.shares > 0).tolist(), key=lambda j: -block.shares[j])
    return [j for j in places if (block.columns[j].group == QUALITY) == quality]


def _near(block: Block, tolerance: Tolerance) -> str:
    """How near to the best quality the cheapest pick is."""
    if not isinstance(tolerance, Mapping):
        count, amount = len(weighted(block, True)), f"{exactly(100 * tolerance)} %"
        return say("near.blend" if count > 1 else "near.amount", amount=amount, count=count)
    amounts = []
    for j, column in enumerate(block.columns):
        if column.name in tolerance:
            display = block.displays[j]
            amount = in_unit(exactly(tolerance[column.name] * display.factor), display.unit)
            amounts.append(say("near.property", amount=amount, property=in_sentence(column.label)))
    return say("near.amount", amount=listed(amounts) or "0 %")


def _figure(block: Block, row: int, place: int) -> str:
    """Such as "latency 20.0 ms", but "8.37 GFLOP" where the label ends in the unit."""
    label, display = block.columns[place].label, block.displays[place]
    (head, *per), (unit, *below) = re.split(" per |/", label), display.unit.split("/")
    rest, _, last = head.rpartition(" ")
    stems = {_PREFIX_AND_PLURAL.sub(r"\1", word).lower() for word in (last, unit)}
    name = rest if len(stems) == 1 and bool(per) == bool(below) else label
    return f"{in_sentence(name)} {display.text(block.values[row, place])}".strip()


def _weightiest(block: Block, row: int) -> list[int]:
    """The weightiest quality and cost that a row reports; without both, all that have weight."""
    reported = ~np.isnan(block.values[row])
    groups = [[j for j in weighted(block, quality) if reported[j]] for quality in (True, False)]
    return [own[0] for own in groups] if all(groups) else groups[0] + groups[1]


def texts_of(block: Block, rows: list[int], best: int | None) -> list[tuple[str, str]]:
    """Each row's trade-off against the best quality, and its measurements.

    The best is measured in the properties in which the others are held against it, and every row
    in those that have a limit.
    """
    terms = [{} if best is None or row == best else trade_off(block, row, best) for row in rows]
    named = {
        j
        for row, own in zip(rows, terms, strict=True)
        for j in own
        if not np.isnan(block.values[row, j])
    }
    of_best = sorted(named, key=lambda j: (block.columns[j].group != QUALITY, j))
    limits = block.outcome.rules.limits
    limited = [j for j, column in enumerate(block.columns) if column.name in limits]

    def figures(row: int) -> str:
        own = (of_best or _weightiest(block, row))[:_MOST_FIGURES] if best in (None, row) else []
        return joined([_figure(block, row, j) for j in dict.fromkeys(own + limited)])

    return [(joined([*own.values()]), figures(row)) for row, own in zip(rows, terms, strict=True)]
