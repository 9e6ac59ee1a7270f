"""The rules in words, for whatever leaves the notebook: labels, tables and figures.

The twin of `js/src/label/rule-words.ts`.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .errors import counted, shorten
from .evaluations import Evaluations
from .figure_names import name_and_unit
from .filters import WITHOUT, Filter, Range, method_key, passing
from .keys import text_of
from .outcome import Outcome
from .scales import DEFAULT_SCALE, SCALES
from .schema import Property, Schema, is_number
from .units import significant

_NAMED = 3
_LONGEST_NAME = 40
_SINGULAR = ("thousands", "millions", "billions", "trillions")
_TRAILING_ZEROS = re.compile(r"(\.\d*?[1-9])0+(?=e|$)|\.0+(?=e|$)")


@dataclass(frozen=True)
class StatedFilter:
    """A filter as readers are told it. One on methods has no column, and lists whole names."""

    column: Hashable | None
    rule: Filter

    def tells_who(self, schema: Schema) -> bool:
        """Whether it lists methods, and so may name those that it removes."""
        removes = isinstance(self.rule, Mapping)
        return self.column is None or (removes and self.column in schema.method)

    def published(self, schema: Schema) -> str:
        """As `text`, with a count in place of the names of what is left out."""
        if not (self.tells_who(schema) and isinstance(self.rule, Mapping)):
            return self.text(schema.properties)
        noun = "method" if self.column is None else f"chosen {self.column} value"
        return f"{WITHOUT} {counted(len(self.rule[WITHOUT]), noun)}"

    def text(self, properties: Mapping[Hashable, Property], verbatim: bool = False) -> str:
        """A unit that the name says is repeated only if `verbatim`, as on version 1 labels."""
        rule, described = self.rule, properties.get(self.column)
        label = (described and described.label) or str(self.column)
        if isinstance(rule, tuple):
            unit = (described and described.unit) or ""
            name, unit = (label, unit) if verbatim else name_and_unit(label, unit)
            return f"only {name} {range_text(rule, unit)}"
        word, values = (WITHOUT, rule[WITHOUT]) if isinstance(rule, Mapping) else ("only", rule)
        if self.column is not None:
            return f"{word} {label} {some(values)}"
        few = 0 < len(values) <= _NAMED and word == WITHOUT
        return f"{word} {some(values) if few else counted(len(values), 'chosen method')}"


def stated_filter(evaluations: Evaluations, key: Hashable, rule: Filter) -> StatedFilter:
    if key != method_key(evaluations):
        return StatedFilter(key, rule)
    removes = isinstance(rule, Mapping)
    named = np.flatnonzero(passing(evaluations, key, rule) != removes)
    names = sorted(evaluations.keys["method"].take(named).used(), key=code_units)
    return StatedFilter(None, {WITHOUT: names} if removes else names)


def stated_filters(outcome: Outcome) -> list[StatedFilter]:
    filters = outcome.rules.filters.items()
    return [stated_filter(outcome.whole, key, rule) for key, rule in filters]


def scale_and_filters(outcome: Outcome, default_too: bool = False) -> list[str]:
    """Such as "percentile scale", "only Parameters ≤ 10 billion" and "without 2 methods"."""
    scale, schema = outcome.rules.scale, outcome.whole.table.schema
    named = [SCALES[scale].words] if default_too or scale != DEFAULT_SCALE else []
    return [*named, *(one.published(schema) for one in stated_filters(outcome))]


def range_text(ends: Range, unit: str | None) -> str:
    """With the ends as they were given, so that two different ranges never read alike."""
    low, high = ends
    if low is not None and high is not None:
        return f"{exactly(low * 100 if unit == 'fraction' else low)} to {amount(high, unit)}"
    return f"≥ {amount(low, unit)}" if low is not None else f"≤ {amount(high or 0, unit)}"


def amount(value: float, unit: str | None) -> str:
    factor, unit = (100, "%") if unit == "fraction" else (1, unit or "")
    return f"{exactly(value * factor)} {unit[:-1] if unit in _SINGULAR else unit}".rstrip()


def exactly(value: float) -> str:
    """A number as someone would have typed it."""
    return _TRAILING_ZEROS.sub(r"\1", significant(value, 12))


def some(values: Sequence[Any]) -> str:
    """The first few, and a count of the rest."""
    names = [
        exactly(value) if is_number(value) else shorten(text_of(value), _LONGEST_NAME)
        for value in values[:_NAMED]
    ]
    more = f" and {len(values) - _NAMED:,} more" if len(values) > _NAMED else ""
    return ", ".join(names) + more


def code_units(text: str) -> bytes:
    """What sorts as JavaScript sorts text."""
    return text.encode("utf-16-be", "surrogatepass")
