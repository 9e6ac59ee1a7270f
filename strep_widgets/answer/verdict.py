"""One comparison's answer. The twin of `js/src/answer/verdict.ts`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Bools
from ..core.blocks import Block
from ..core.outcome import Outcome
from ..core.picks import TOLERANCE, Tolerance
from ..wording import say, share_in_text, two_digits
from .cards import Card, by_comparison, texts_of, weighted
from .trade_offs import TIMES_FROM

_SAME_COST = 0.05


@dataclass(frozen=True)
class Answer:
    block: Block
    cards: list[Card]
    """The recommendation first; none where no method has a rank."""

    @cached_property
    def places(self) -> list[int]:
        """Where the cards' rows are in the block."""
        return np.searchsorted(self.block.rows, [card.row for card in self.cards]).tolist()

    def name(self, place: int) -> str:
        return self.block.outcome.evaluations.keys["method"].name(int(self.block.rows[place]))

    @cached_property
    def texts(self) -> list[tuple[str, str]]:
        """Each card's trade-off and measurements."""
        best = [i for i, card in enumerate(self.cards) if "best_quality" in card.kinds] or [0]
        return texts_of(self.block, self.places, self.places[best[0]]) if self.cards else []

    @property
    def sentence(self) -> str:
        if not self.cards:
            return say("verdict.none")
        block, card, method = self.block, self.cards[0], self.name(self.places[0])
        ranked, within = int(block.ranked.sum()), not block.eligible.all()
        if ranked == 1:
            which = "_within" if within else "_ranked" if len(block.rows) > 1 else ""
            return say(f"verdict.alone{which}", method=method)
        among = say("verdict.among", count=ranked) if within else ""
        if card.kinds[:2] == ("best_value", "best_quality"):
            return say("verdict.best_at_both", method=method, among=among)
        if card.kinds[0] != "best_value":
            return say(f"verdict.{card.kinds[0]}", method=method, among=among)
        cost = _cost(card.times_cheaper, len(weighted(block, False)) > 1)
        kept = share_in_text(min(card.quality_kept, 1))
        return say("verdict.best_value", method=method, among=among, kept=kept, cost=cost)

    def shortlist(self) -> Iterator[tuple[str, str, str]]:
        """The title, method and particulars of each card."""
        for card, place, texts in zip(self.cards, self.places, self.texts, strict=True):
            yield card.title, self.name(place), "; ".join(filter(None, texts))

    def lines(self) -> list[str]:
        picks = (f"{title}: {method} ({text})." for title, method, text in self.shortlist())
        return [self.sentence, *picks]


def answers(outcome: Outcome, rows: Bools, tolerance: Tolerance = TOLERANCE) -> list[Answer]:
    """An answer for each comparison whose rows are marked."""
    return [Answer(block, cards) for block, cards in by_comparison(outcome, rows, tolerance)]


def _cost(cheaper: float, several: bool) -> str:
    if cheaper >= TIMES_FROM:
        cost = say("cost.times_lower", times=two_digits(cheaper))
    elif cheaper >= 1 + _SAME_COST:
        cost = say("cost.lower", share=share_in_text(1 - 1 / cheaper))
    else:
        key = "cost.same" if cheaper > 1 - _SAME_COST else "cost.higher"
        cost = say(key, times=two_digits(1 / cheaper))
    return say("cost.overall", cost=cost) if several else cost
