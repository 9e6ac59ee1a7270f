"""What one row gives up and gains against another, in real units.

`js/src/analysis/trade-offs.ts` writes the same words for the browser.
"""

import math
import re
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .blocks import Block
from .schema import QUALITY
from .units import Display, display_of, significant

_TIMES_FROM = 2
"""A smaller ratio is given in per cent."""
_NOTABLY_WORSE = 1.25
_PLURAL = re.compile(r"([^su]|[A-Z])s$")
_AMOUNT = re.compile(r"(time|memory|energy|power|compute|carbon|weight|usage)$")


@dataclass(frozen=True)
class _Pair:
    """One property's measurement in the row, and in the one that it is held against."""

    label: str
    display: Display
    higher: bool
    share: float
    own: float
    other: float

    @property
    def gain(self) -> float:
        """From -1 to 1, above 0 where the row is the better. A missing value is the worst."""
        if math.isnan(self.own):
            return -1
        lead = (self.own - self.other) / (max(abs(self.own), abs(self.other)) or 1)
        return max(-1, min(1, lead if self.higher else -lead))

    @property
    def word(self) -> str:
        """As in "fewer parameters" and "less time", but "lower latency"."""
        if _PLURAL.search(self.label) and not self.higher:
            words = "fewer", "more"
        elif self.display.unit == "%" or _AMOUNT.search(self.label):
            words = "less", "more"
        else:
            words = ("smaller", "larger") if self.label.endswith("size") else ("lower", "higher")
        return words[self.own > self.other]


def trade_off(block: Block, row: int, best: int) -> str:
    """Such as "2.9 points less top-1 accuracy, 14 times fewer parameters".

    It names the quality in which `row` loses most and the cost in which it saves most, and adds a
    quality that it does not report and a cost that is notably worse, if there are any. Both rows
    are positions in a block of one comparison.
    """
    qualities: list[_Pair] = []
    costs: list[_Pair] = []
    for j, column in enumerate(block.columns):
        values: Floats = block.values[:, j]
        if block.shares[j] > 0 and not np.isnan(values[best]):
            display = display_of(column.described.unit, values)
            measured = float(block.shares[j]), float(values[row]), float(values[best])
            pair = _Pair(in_a_sentence(column.label), display, column.higher, *measured)
            (qualities if column.group == QUALITY else costs).append(pair)
    reported = [pair for pair in qualities if not math.isnan(pair.own)]
    # Around 0, a trifle is a large share of the value.
    reported = [pair for pair in reported if pair.other > 0] or reported
    parts = [_difference(min(reported, key=_weight))] if reported else []
    parts += [_difference(pair) for pair in qualities if math.isnan(pair.own)][:1]
    if costs:
        saved, paid = max(costs, key=_weight), min(costs, key=_weight)
        parts.append(_ratio(saved))
        if paid is not saved and paid.gain <= 1 / _NOTABLY_WORSE - 1:
            parts.append(f"but {_ratio(paid)}")
    # "lower by 18, 10 times fewer" would read as a list of numbers.
    return re.sub(r"(\d), (?=\d)", r"\1; ", ", ".join(parts))


def _weight(pair: _Pair) -> float:
    return pair.share * pair.gain


def in_a_sentence(label: str) -> str:
    """Without the capitals of ordinary words; names such as "BLEU" and "HellaSwag" keep theirs."""
    lowered = re.sub(r"(?<![^ ])[A-Z][a-z]+(?![A-Za-z0-9])", lambda word: word[0].lower(), label)
    return lowered.removeprefix("number of ")


def _two_digits(value: float) -> str:
    return re.sub(r"\.0$", "", significant(value, 2))


def _difference(pair: _Pair) -> str:
    if math.isnan(pair.own):
        return f"{pair.label} not reported"
    if pair.own == pair.other:
        return f"the same {pair.label}"
    amount = _two_digits(abs(pair.own - pair.other) * pair.display.factor)
    unit = pair.display.unit
    if not unit:
        return f"{pair.label} {'higher' if pair.own > pair.other else 'lower'} by {amount}"
    if unit == "%":
        unit = "point" if amount == "1" else "points"
    return f"{amount} {unit} {pair.word} {pair.label}"


def _ratio(pair: _Pair) -> str:
    if not (pair.own > 0 and pair.other > 0) or pair.own == pair.other:
        return _difference(pair)
    times = max(pair.own, pair.other) / min(pair.own, pair.other)
    if times >= _TIMES_FROM:
        return f"{_two_digits(times)} times {pair.word} {pair.label}"
    return f"{_two_digits(100 * abs(pair.own / pair.other - 1))} % {pair.word} {pair.label}"
