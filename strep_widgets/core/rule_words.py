"""The rules in words, for whatever leaves the notebook: labels, tables and figures."""

from collections.abc import Hashable, Mapping
from typing import Any

from .errors import counted, shorten
from .evaluations import Evaluations
from .filters import WITHOUT, Filter, is_by_name
from .keys import text_of
from .outcome import Outcome
from .ranges import Range

_NAMED = 3
_SINGULAR = ("thousands", "millions", "billions", "trillions")


def scale_and_filters(outcome: Outcome) -> list[str]:
    """Such as "percentile scale" and "only Parameters ≤ 10 billion". Defaults go unsaid."""
    scale = ["percentile scale"] if outcome.rules.scale == "percentile" else []
    filters = outcome.rules.filters.items()
    return [*scale, *(filter_text(outcome.whole, key, wanted) for key, wanted in filters)]


def filter_text(evaluations: Evaluations, key: Hashable, wanted: Filter) -> str:
    described = evaluations.table.schema.properties.get(key)
    label = (described and described.label) or str(key)
    if isinstance(wanted, tuple):
        return f"only {label} {range_text(wanted, described.unit if described else None)}"
    word, values = (WITHOUT, wanted[WITHOUT]) if isinstance(wanted, Mapping) else ("only", wanted)
    if is_by_name(evaluations, key):
        few = len(values) <= _NAMED and word == WITHOUT
        return f"{word} {_some(values) if few else counted(len(values), 'chosen method')}"
    return f"{word} {label} {_some(values)}"


def range_text(ends: Range, unit: str | None) -> str:
    """With the ends as they were given, so that two different ranges never read alike."""
    factor, unit = (100, "%") if unit == "fraction" else (1, unit or "")
    low, high = (None if end is None else f"{end * factor:,.12g}".replace("-", "−") for end in ends)
    text = f"≤ {high}" if low is None else f"≥ {low}" if high is None else f"{low} to {high}"
    return f"{text} {unit[:-1] if unit in _SINGULAR else unit}".rstrip()


def _some(values: list[Any]) -> str:
    names = [shorten(text_of(value), 40) for value in values[:_NAMED]]
    more = f" and {len(values) - _NAMED:,} more" if len(values) > _NAMED else ""
    return ", ".join(names) + more
