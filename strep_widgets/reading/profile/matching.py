"""Which rows of `data/rules.toml` a column matches. That file explains the conditions."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cache
from typing import Any

import numpy as np

from ..cells.text import failure_in
from ..data import keys_in, listed, load
from ..headers.vocabulary import FIRM, vocabulary
from . import names, statuses, values
from .column import Column

Row = Mapping[str, Any]

_SINCE_1970 = {"": (1e9, 1e12), "s": (1e9,), "ms": (1e12,)}
"""By unit, where the years from 2001 begin. Nothing that is measured lasts for decades."""
_DIGITS_OF_A_DATE = re.compile(r"20[0-4]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")
_CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?( ?[ap]m)?", re.I)


def _since_1970(column: Column) -> bool:
    starts = _SINCE_1970.get(column.parsed.unit or column.meaning.unit, ())
    return any(start <= column.parsed.low <= column.parsed.high < 3 * start for start in starts)


FACTS: dict[str, Callable[[Column], object]] = {
    "marked": lambda c: c.header.setting,
    "compound": lambda c: len(c.header.keys) > 1,
    "averaged": lambda c: c.header.statistic == "centre",
    "extreme": lambda c: c.header.statistic == "extreme",
    "weak_share": lambda c: (m := c.meaning.measure) and m.share and m.strength < FIRM,
    "named_by_unit": lambda c: c.header.keys[c.meaning.at] not in vocabulary().measures,
    "higher": lambda c: c.meaning.better == "higher",
    "unwelcome": lambda c: c.meaning.unwelcome,
    "bare": lambda c: c.is_bare,
    "whole": lambda c: c.is_whole,
    "spread": lambda c: c.cells.spread is not None,
    "few": lambda c: values.are_few(c.some_values),
    "measured": lambda c: not c.is_whole and values.look_measured(c.some_values),
    "unround": lambda c: values.look_measured(c.some_values),
    "powers_of_two": lambda c: values.are_powers_of_two(c.some_values),
    "eights": lambda c: np.isfinite(c.some_values).all() and not (c.some_values % 8).any(),
    "bits": lambda c: np.isin(c.some_values, (1, 2, 3, 4, 8, 16, 32, 64)).all(),
    "steady": lambda c: c.parsed.high < 1.05 * c.parsed.low,
    "since_1970": _since_1970,
    "dates": lambda c: all(_DIGITS_OF_A_DATE.fullmatch(f"{v:.0f}") for v in c.some_values[:20]),
    "clock": lambda c: c.holds_objects and all(_CLOCK.fullmatch(str(v).strip()) for v in c.sample),
    "failures": lambda c: any(failure_in(str(cell)) for cell in c.sample),
    "unfinished": lambda c: any(names.is_unfinished(str(cell)) for cell in c.sample),
    "marks_failures": lambda c: statuses.by_other_marks(c) is not None,
    "prose": names.holds_prose,
    "ticks": lambda c: c.form == "empty" and re.search("[✓✔☑✅√]", str(c.sample)),
}


def _as_keys(condition: str, wanted: Any) -> Any:
    if "word" not in condition and condition != "named":
        return wanted
    return listed(wanted[1:]) if wanted[0] == "@" else keys_in(wanted)


_CONDITIONS: dict[str, Callable[[Column, Any], object]] = {
    "any_word": lambda c, words: not words.isdisjoint(c.header.keys),
    "no_word": lambda c, words: words.isdisjoint(c.header.keys),
    "only_words": lambda c, words: words >= {*c.header.keys},
    "first_word": lambda c, words: c.header.keys and c.header.keys[0] in words,
    "last_word": lambda c, words: c.header.keys and c.header.keys[-1] in words,
    "named": lambda c, words: c.meaning.measure and c.header.keys[c.meaning.at] in words,
    "text": lambda c, pattern: re.search(pattern, c.text),
    "cells": lambda c, pattern: all(re.fullmatch(pattern, str(cell)[:200]) for cell in c.sample),
    "unit": lambda c, units: (c.parsed.unit or c.meaning.unit) in units,
    "all_above": lambda c, bound: c.parsed.low > bound,
    "any_above": lambda c, bound: c.parsed.high > bound,
    "any_below": lambda c, bound: c.parsed.low < bound,
    "at_most": lambda c, bound: c.parsed.high <= bound,
    "is": lambda c, facts: all(bool(FACTS[f.lstrip("!")](c)) != (f[0] == "!") for f in facts),
}


def labels_of(column: Column) -> frozenset[str]:
    """Its header's kind, and for a known measure its section and its group."""
    kind, measure = column.header.kind, column.meaning.measure
    known = (measure.section, measure.group) if measure and kind == "measure" else ()
    return frozenset((kind, *known))


@cache
def _rows_for(claim: str, labels: frozenset[str], form: str | None) -> list[tuple[Row, Any]]:
    """Each with its conditions, and what they ask for."""
    rules = load("rules")
    senses = [*rules["sense"], *(row for row in rules["kind"] if "measure" in row)]
    return [
        (row, [(_CONDITIONS[key], _as_keys(key, row[key])) for key in row if key in _CONDITIONS])
        for row in (senses if claim == "sense" else rules[claim])
        if form is None or form in row.get("form", [form])
        if not labels.isdisjoint(row.get("header", labels))
        if labels.isdisjoint(row.get("not_header", ()))
    ]


def matching(claim: str, column: Column, beside: Set[str] = frozenset()) -> Iterator[Row]:
    """`beside` holds the labels of the table's columns."""
    for row, tests in _rows_for(claim, labels_of(column), column.form if claim == "kind" else None):
        for holds, wanted in tests:
            if not holds(column, wanted):
                break
        else:
            yield from [row] if beside.isdisjoint(row.get("not_beside", ())) else []
