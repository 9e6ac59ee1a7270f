"""What a year of a workload costs, in words. The twin of `js/src/answer/yearly.ts`."""

import math
import re
from collections.abc import Mapping

from ..core.rule_words import exactly
from ..core.units import significant
from ..wording import listed, say, two_digits
from ..workload import Workload

Year = Mapping[str, float]
"""One method's `hours`, `kwh`, `kg_co2` and `money`; NaN where they are unknown."""


def _text(figure: str, value: float, digits: int, currency: str) -> str:
    count = significant(value, digits).removesuffix(".0")
    return _money(count, currency) if figure == "money" else say(f"yearly.{figure}", count=count)


def _money(count: str, currency: str) -> str:
    amount = re.sub(r"\.\d$", r"\g<0>0", count)
    return f"{amount} {currency}" if currency[-1].isalpha() else currency + amount


def _without_hours(year: Year) -> Year:
    """Hours are named only where nothing else is known."""
    return {figure: value for figure, value in year.items() if figure != "hours"} or year


def yearly(years: list[Year], best: Year | None, workload: Workload) -> list[str]:
    """For each pick. A third digit is given where a saving would read like the whole cost."""
    alike = best and any(
        own[figure] > 0 and two_digits(total - own[figure]) == two_digits(total)
        for own in years
        for figure, total in best.items()
        if total > 0
    )
    return [_saving(own, best or own, 3 if alike else 2, workload.currency) for own in years]


def _saving(own: Year, best: Year, digits: int, currency: str) -> str:
    """What a method saves against the best quality; where that cannot be told, what it costs."""

    def texts(year: Year, sign: int = 1) -> list[str]:
        amounts = ((figure, sign * value) for figure, value in year.items())
        return [_text(figure, value, digits, currency) for figure, value in amounts if value >= 0]

    saved = _without_hours({f: best[f] - own[f] for f in own if abs(best[f] - own[f]) > 0})
    if saved:
        figures, more = listed(texts(saved)), listed(texts(saved, -1))
        key = "saves_and_adds" if figures and more else "adds" if more else "saves"
        return say(f"yearly.{key}", figures=figures, more=more)
    known = _without_hours(
        {figure: value for figure, value in own.items() if not math.isnan(value)}
    )
    return say("yearly.takes" if known else "yearly.unknown", figures=listed(texts(known)))


def basis(workload: Workload) -> str:
    prices = [
        say(f"yearly.{key}", amount=text if key == "g_per_kwh" else _money(text, workload.currency))
        for key in ("price_per_hour", "price_per_kwh", "g_per_kwh")
        if (price := getattr(workload, key)) is not None and (text := exactly(price))
    ]
    assumed = f" {say('yearly.assumes', prices=listed(prices))}" if prices else ""
    return say("yearly.basis", count=exactly(workload.requests_per_day)) + assumed
