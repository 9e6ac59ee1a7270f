"""What a year of a workload costs, in words. The twin of `js/src/answer/yearly.ts`."""

import math
import re
from collections.abc import Mapping

from ..core.rule_words import exactly
from ..wording import listed, say, two_digits
from ..workload import Workload

Year = Mapping[str, float]
"""One method's `hours`, `kwh`, `kg_co2` and `money`; NaN where they are unknown."""


def _text(figure: str, value: float, currency: str) -> str:
    if figure != "money":
        return say(f"yearly.{figure}", count=two_digits(value))
    amount = re.sub(r"\.\d$", r"\g<0>0", two_digits(value))
    return f"{amount} {currency}" if currency[-1].isalpha() else currency + amount


def _telling(year: Year) -> Year:
    """Hours are named only where nothing else is known."""
    return {figure: value for figure, value in year.items() if figure != "hours"} or year


def yearly(own: Year, best: Year, workload: Workload) -> str:
    """What a method saves against the best quality; where that cannot be told, what it takes."""

    def texts(year: Year, sign: int = 1) -> list[str]:
        amounts = ((figure, sign * value) for figure, value in year.items())
        return [_text(figure, value, workload.currency) for figure, value in amounts if value >= 0]

    saved = _telling({f: best[f] - own[f] for f in own if abs(best[f] - own[f]) > 0})
    if saved:
        figures, more = listed(texts(saved)), listed(texts(saved, -1))
        key = "saves_and_adds" if figures and more else "adds" if more else "saves"
        return say(f"yearly.{key}", figures=figures, more=more)
    known = _telling({figure: value for figure, value in own.items() if not math.isnan(value)})
    return say("yearly.takes" if known else "yearly.unknown", figures=listed(texts(known)))


def basis(workload: Workload) -> str:
    return say("yearly.basis", count=exactly(workload.requests_per_day))
