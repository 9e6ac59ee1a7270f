"""What one row gives up and gains against another, in real units.

The twin of `js/src/answer/trade-offs.ts`.
"""

import math
import re
from dataclasses import dataclass

import numpy as np

from ..core.blocks import Block
from ..core.schema import QUALITY
from ..core.units import Display
from ..wording import in_sentence, in_unit, say, two_digits

TIMES_FROM = 2
"""A smaller ratio is given in per cent."""
_NOTABLY_WORSE = 1.25
_PLURAL = re.compile(r"([^su]|[A-Z])s$")
_AMOUNT = re.compile(r"(time|memory|energy|power|compute|carbon|weight|usage)$")

Terms = dict[int, str]
"""The parts of a trade-off, by the place of the property that each speaks of."""


@dataclass(frozen=True)
class _Pair:
    """One property's measurement in the row, and in the one that it is held against."""

    place: int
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

    def weighted_gain(self) -> float:
        return self.share * self.gain

    def _term(self, key: str, **values: str) -> str:
        """As in "fewer parameters" and "less time", but "lower latency"."""
        if _PLURAL.search(self.label) and not self.higher and key != "by":
            words = "fewer", "more"
        elif (self.display.unit == "%" or _AMOUNT.search(self.label)) and key != "by":
            words = "less", "more"
        else:
            words = ("smaller", "larger") if self.label.endswith("size") else ("lower", "higher")
        direction = words[self.own > self.other]
        return say(f"term.{key}", property=self.label, direction=direction, **values)

    def difference(self) -> str:
        if math.isnan(self.own) or self.own == self.other:
            return self._term("unreported" if math.isnan(self.own) else "same")
        amount, unit = abs(self.own - self.other) * self.display.factor, self.display.unit
        return self._term("amount" if unit else "by", amount=in_unit(two_digits(amount), unit))

    def ratio(self) -> str:
        if not (self.own > 0 and self.other > 0) or self.own == self.other:
            return self.difference()
        times = max(self.own, self.other) / min(self.own, self.other)
        if times >= TIMES_FROM:
            return self._term("times", times=two_digits(times))
        return self._term("amount", amount=f"{two_digits(100 * abs(self.own / self.other - 1))} %")


def trade_off(block: Block, row: int, best: int) -> Terms:
    """Such as "2.9 points less top-1 accuracy" and "14 times fewer parameters".

    It names the quality in which `row` loses most and the cost in which it saves most, and adds a
    quality that it does not report and a cost that is notably worse, if there are any. Both rows
    are places in a block of one comparison.
    """
    qualities: list[_Pair] = []
    costs: list[_Pair] = []
    for j, column in enumerate(block.columns):
        share, (own, other) = float(block.shares[j]), block.values[[row, best], j].tolist()
        if share > 0 and not np.isnan(other):
            label, display = in_sentence(column.label), block.displays[j]
            pair = _Pair(j, label, display, column.higher, share, own, other)
            (qualities if column.group == QUALITY else costs).append(pair)
    reported = [pair for pair in qualities if not math.isnan(pair.own)]
    # Around 0, a trifle is a large share of the value.
    reported = [pair for pair in reported if pair.other > 0] or reported
    lost = [min(reported, key=_Pair.weighted_gain)] if reported else []
    lost += [pair for pair in qualities if math.isnan(pair.own)][:1]
    terms = {pair.place: pair.difference() for pair in lost}
    if costs:
        saved, paid = max(costs, key=_Pair.weighted_gain), min(costs, key=_Pair.weighted_gain)
        terms[saved.place] = saved.ratio()
        if paid is not saved and paid.gain <= 1 / _NOTABLY_WORSE - 1:
            terms[paid.place] = say("term.but", term=paid.ratio())
    return terms


def joined(parts: list[str]) -> str:
    # "lower by 18, 10 times fewer" would read as a list of numbers.
    return re.sub(r"(\d), (?=\d)", r"\1; ", ", ".join(parts))
