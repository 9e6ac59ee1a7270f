"""What is said of each pick. The twin of `js/src/answer/cards.ts`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..core.arrays import Bools
from ..core.blocks import Block, comparisons
from ..core.figure_names import name_and_unit
from ..core.outcome import Outcome
from ..core.picks import PICKS, Tolerance, check_tolerance, picks
from ..core.rule_words import exactly
from ..core.schema import QUALITY
from ..core.units import significant
from ..wording import capitalised, in_sentence, in_unit, listed, say, two_digits

TIMES_FROM = 2
"""A smaller ratio is given in per cent."""
_NOTABLY_WORSE = 1.25
_PLURAL = re.compile(r"([^su]|[A-Z])s$")
_AMOUNT = re.compile(r"(time|memory|energy|power|compute|carbon|weight|usage)$")
_ORDER = ("best_value", "best_quality", "cheapest")
_MOST_FIGURES = 3
_PREFIX_AND_PLURAL = re.compile(r"^(?:[kKMGTP](?=[A-Z]))?(.{3,}?)s?$")


class Card(NamedTuple):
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
    found = picks(outcome, tolerance, rows)
    for block in comparisons(found.outcome, rows):
        line, cards = outcome.evaluations.comparison[block.rows[0]], []
        picked = dict(zip(PICKS, found.rows[line].tolist(), strict=True))
        near = _near(block, tolerance) if picked["best_quality"] >= 0 else ""
        for row in dict.fromkeys(picked[kind] for kind in _ORDER if picked[kind] >= 0):
            kinds = tuple(kind for kind in _ORDER if picked[kind] == row)
            said = kinds if len(block.rows) > 1 else ("alone",)
            title = capitalised(listed([say(f"pick.{kind}", near=near).rstrip() for kind in said]))
            at = line, PICKS.index(kinds[0])
            figures = found.quality_kept.item(at), found.times_cheaper.item(at)
            cards.append(Card(row, kinds, title, *figures))
        yield block, sorted(cards, key=lambda card: card.row != block.rows[block.winner])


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


def _trade_off(block: Block, row: int, best: int) -> dict[int, str]:
    """By property, terms such as "2.9 points less top-1 accuracy" and "14 times fewer parameters".

    It names the quality in which `row` loses most and the cost in which it saves most, and adds a
    quality that it does not report and a cost that is notably worse, if there are any.
    """
    own, other = block.values[[row, best]]
    signs = np.array([1 if column.higher else -1 for column in block.columns])
    # From -1 to 1, above 0 where the row is the better. A missing value is the worst.
    lead = (own - other) / np.where(size := np.fmax(abs(own), abs(other)), size, 1)
    gain = np.nan_to_num(signs * lead, nan=-1).clip(-1, 1)
    weighed = (block.shares * gain).item
    qualities, costs = (
        [j for j in sorted(weighted(block, quality)) if not np.isnan(other[j])]
        for quality in (True, False)
    )
    reported = [j for j in qualities if not np.isnan(own[j])]
    reported = [j for j in reported if other[j] > 0] or reported  # around 0, a trifle looks large
    lost = sorted(reported, key=weighed)[:1] + [j for j in qualities if np.isnan(own[j])][:1]
    terms = {j: _term(block, j, own[j], other[j]) for j in lost}
    if costs:
        saved, paid = max(costs, key=weighed), min(costs, key=weighed)
        terms[saved] = _term(block, saved, own[saved], other[saved])
        if paid != saved and gain[paid] <= 1 / _NOTABLY_WORSE - 1:
            terms[paid] = say("term.but", term=_term(block, paid, own[paid], other[paid]))
    return terms


def _term(block: Block, place: int, own: float, other: float) -> str:
    """A quality's difference, or a cost's ratio where it has one."""
    column, display = block.columns[place], block.displays[place]
    label = in_sentence(column.label)
    if np.isnan(own) or own == other:
        return say("term.same" if own == other else "term.unreported", property=label)
    if column.group == QUALITY or min(own, other) <= 0:
        key = "amount" if display.unit else "by"
        amount = in_unit(two_digits(abs(own - other) * display.factor), display.unit)
    elif (times := max(own, other) / min(own, other)) >= TIMES_FROM:
        key, amount = "times", two_digits(times)
    else:
        key, amount = "amount", f"{two_digits(100 * abs(own / other - 1))} %"
    # As in "fewer parameters" and "less time", but "lower latency".
    words = ("smaller", "larger") if label.endswith("size") else ("lower", "higher")
    if key != "by" and _PLURAL.search(label) and not column.higher:
        words = "fewer", "more"
    elif key != "by" and (display.unit == "%" or _AMOUNT.search(label)):
        words = "less", "more"
    return say(f"term.{key}", property=label, direction=words[int(own > other)], amount=amount)


def _joined(parts: Iterable[str]) -> str:
    # "lower by 18, 10 times fewer" would read as a list of numbers.
    return re.sub(r"(\d), (?=\d)", r"\1; ", ", ".join(parts))


def _figure(block: Block, row: int, place: int) -> str:
    """Such as "latency 20.0 ms", but "8.37 GFLOP" where the label ends in the unit."""
    label, display = block.columns[place].label, block.displays[place]
    (head, *per), (unit, *below) = re.split(" per |/", label), display.unit.split("/")
    rest, _, last = head.rpartition(" ")
    stems = {_PREFIX_AND_PLURAL.sub(r"\1", word).lower() for word in (last, unit)}
    repeats = len(stems) == 1 and bool(per) == bool(below)
    name, unit = (rest, display.unit) if repeats else name_and_unit(label, display.unit)
    value = significant(block.values[row, place] * display.factor)
    return f"{in_sentence(name)} {value} {unit}".strip()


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
    terms = {row: _trade_off(block, row, best) for row in rows if best is not None and row != best}
    named = {j for row in terms for j in terms[row] if not np.isnan(block.values[row, j])}
    of_best = sorted(named, key=lambda j: (block.columns[j].group != QUALITY, j))
    limits = block.outcome.rules.limits
    limited = [j for j, column in enumerate(block.columns) if column.name in limits]

    def figures(row: int) -> str:
        own = (of_best or _weightiest(block, row))[:_MOST_FIGURES] if row not in terms else []
        return _joined(_figure(block, row, j) for j in dict.fromkeys(own + limited))

    return [(_joined(terms.get(row, {}).values()), figures(row)) for row in rows]
