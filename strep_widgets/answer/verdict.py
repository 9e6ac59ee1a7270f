"""Which method to take, and how sure that is. The twin of `js/src/answer/verdict.ts`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..analysis import noise
from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block
from ..core.failures import failure_notes, runs_behind
from ..core.findings import SETTING
from ..core.keys import Key
from ..core.outcome import Outcome
from ..core.picks import TOLERANCE, Tolerance
from ..core.scales import DEFAULT_SCALE, SCALES
from ..core.scores import Scores
from ..core.winner_warnings import lead_on_gaps
from ..wording import capitalised, in_sentence, listed, say, share_in_text, two_digits
from ..workload import Workload, year_of
from .cards import TIMES_FROM, Card, by_comparison, texts_of, weighted
from .yearly import Year, basis, yearly

_SAME_COST = 0.05
_NOISE_BUDGET = 1e7
"""So many measurements are redrawn at most, as in the page."""


class _Table(NamedTuple):
    """What the answers of one table share."""

    outcome: Outcome
    """Under the user's own scale and aggregate."""
    workload: Workload | None
    failures: Key
    runs: Ints
    years: dict[str, Floats]


@dataclass(frozen=True)
class Answer:
    block: Block
    """On the balanced scale with the mean."""
    cards: list[Card]
    """The recommendation first; none where no method has a rank."""
    _table: _Table

    @cached_property
    def places(self) -> list[int]:
        """Where the cards' rows are in the block."""
        return [int(np.searchsorted(self.block.rows, card.row)) for card in self.cards]

    def name(self, place: int) -> str:
        return self.block.outcome.evaluations.keys["method"].name(int(self.block.rows[place]))

    def _others(self, places: Ints) -> str:
        return self.name(places[0]) if len(places) == 1 else say("others", count=len(places))

    def _labels(self, places: Sequence[int]) -> list[str]:
        return list(dict.fromkeys(in_sentence(self.block.columns[j].label) for j in places))

    @cached_property
    def _level(self) -> Ints:
        """The others that have rank 1."""
        first = np.flatnonzero(self.block.outcome.rank[self.block.rows] == 1)
        return np.asarray(first[first != self.places[0]])

    @property
    def _all_tie(self) -> bool:
        return 0 < len(self._level) == self.block.ranked.sum() - 1

    @property
    def sentence(self) -> str:
        if not self.cards:
            return say("verdict.none")
        block, card, method = self.block, self.cards[0], self.name(self.places[0])
        count = int(block.ranked.sum())
        within = count < len(block.rows) and bool(block.outcome.rules.limits)
        if count == 1:
            which = "_within" if within else "_ranked" if len(block.rows) > 1 else ""
            return say(f"verdict.alone{which}", method=method)
        if self._all_tie:
            return say("verdict.tie", count=count)
        values = {"method": method, "among": say("verdict.among", count=count) if within else ""}
        if card.kinds[0] != "best_value":
            return say(f"verdict.{card.kinds[0]}", **values)
        if self._best in (None, self.places[0]):
            return say(f"verdict.best_at_{'costs' if self._best is None else 'both'}", **values)
        cost = _cost(card.times_cheaper, len(weighted(block, False)) > 1)
        return say("verdict.best_value", kept=share_in_text(card.quality_kept), cost=cost, **values)

    @property
    def _best(self) -> int | None:
        pairs = zip(self.cards, self.places, strict=True)
        return next((place for card, place in pairs if "best_quality" in card.kinds), None)

    def caveats(self) -> Iterator[str]:
        """What in the table weakens the recommendation, and who leads by the user's own rules."""
        if not self.cards:
            return
        if failure := self._table.failures.name(self.cards[0].row):
            yield say("caveat.failed", failure=failure)
        if gaps := lead_on_gaps(self.block):
            lacked = listed([in_sentence(column.label) for column in gaps.columns], 2)
            rival = self.name(gaps.rival)
            yield say("caveat.gaps", count=gaps.count, rival=rival, properties=lacked)
        if len(self._level) and not self._all_tie:
            yield say("caveat.shared", rivals=self._others(self._level))
        own = self._table.outcome
        if self._outranked:
            scale, aggregate = own.rules.scale, own.rules.aggregate
            key = "caveat.paper" if scale == "ratio" else "caveat.scale"
            rules = [] if scale == DEFAULT_SCALE else [say(key, scale=SCALES[scale].words)]
            rules += [] if aggregate == "mean" else [say(f"caveat.{aggregate}")]
            leader = own.order[np.isin(own.order, self.block.rows)][0]
            method = own.evaluations.keys["method"].name(int(leader))
            yield say("caveat.other_rules", rules=capitalised(listed(rules)), method=method)

    @property
    def _outranked(self) -> bool:
        """Whether the user's own scale or aggregate puts another method first."""
        return bool(self._table.outcome.rank[self.cards[0].row] > 1)

    def chance(self) -> str:
        """Whether the lead may be chance. With repeats, the leaderboard's scores are redrawn."""
        block, places = self.block, np.flatnonzero(self.block.shares > 0).tolist()
        noisy = [j for j in places if (block.errors[:, j] > 0).any()]
        known = self._labels(noisy)
        if block.ranked.sum() < 2 or (known and (self._all_tie or self._outranked)):
            return ""
        if not known:
            repeated = self._table.runs[block.rows].max() > 1
            return say("sure.same_runs" if repeated else "sure.one_run")
        samples = int(np.clip(_NOISE_BUDGET // block.cells.size // 100 * 100, 100, 1000))
        where = {role: block.setting(role) for role in SETTING}
        drawn = noise(Scores(self._table.outcome), samples=samples, where=where)
        tied, lowest = np.flatnonzero(drawn["tied"]), int(drawn["rank_high"].iloc[self.places[0]])
        if len(rivals := tied[tied != self.places[0]]):
            return say("sure.within_noise", rivals=self._others(rivals))
        if lowest > 1:
            return say("sure.rank", rank=lowest)
        which = "beyond_some" if len(known) < len(self._labels(places)) else "beyond"
        if not set(noisy).issuperset(weighted(block, True)):
            which = "unknown"
        return say(f"sure.{which}_noise", lead=say("sure.lead"), known=listed(known, 2))

    @cached_property
    def particulars(self) -> list[dict[str, str]]:
        """Each card's `trade_off`, `figures`, `yearly` and `failure`, any of which may be empty."""
        workload, best = self._table.workload, self._best
        years = [self.year(place) for place in self.places]
        of_best = None if best is None else self.year(best)
        savings = yearly(years, of_best, workload) if workload else [""] * len(years)
        texts = zip(self.cards, texts_of(self.block, self.places, best), savings, strict=True)
        failure = self._table.failures.name
        return [
            {"trade_off": terms, "figures": figures, "yearly": saving, "failure": failure(card.row)}
            for card, (terms, figures), saving in texts
        ]

    def year(self, place: int) -> Year:
        """Empty without a workload."""
        return {name: float(own[self.block.rows[place]]) for name, own in self._table.years.items()}

    def shortlist(self) -> Iterator[tuple[str, str, list[str]]]:
        """The title, method and particulars of each card."""
        for card, place, said in zip(self.cards, self.places, self.particulars, strict=True):
            against = said["trade_off"] and say("term.against", terms=said["trade_off"])
            texts = (said | {"trade_off": against}).values()
            yield card.title, self.name(place), [text for text in texts if text]

    @property
    def footnote(self) -> str:
        return basis(self._table.workload) if self._table.workload and self.cards else ""

    def lines(self) -> list[str]:
        """All that takes no simulation."""
        picks = (f"{title}: {name} ({'; '.join(said)})." for title, name, said in self.shortlist())
        return [*filter(None, [self.sentence, *self.caveats(), *picks, self.footnote])]


def answers(
    outcome: Outcome,
    rows: Bools,
    tolerance: Tolerance = TOLERANCE,
    workload: Workload | None = None,
) -> list[Answer]:
    """An answer for each comparison whose rows are marked."""
    evaluations = outcome.evaluations
    years = year_of(workload, evaluations) if workload else {}
    table = _Table(outcome, workload, failure_notes(evaluations), runs_behind(evaluations), years)
    return [Answer(block, cards, table) for block, cards in by_comparison(outcome, rows, tolerance)]


def _cost(cheaper: float, several: bool) -> str:
    if cheaper >= TIMES_FROM:
        cost = say("cost.times_lower", times=two_digits(cheaper))
    elif cheaper >= 1 + _SAME_COST:
        cost = say("cost.lower", share=share_in_text(1 - 1 / cheaper))
    else:
        key = "cost.same" if cheaper > 1 - _SAME_COST else "cost.higher"
        cost = say(key, times=two_digits(1 / cheaper))
    return say("cost.overall", cost=cost) if several else cost
