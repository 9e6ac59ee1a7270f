"""A report card on the database itself: what it leaves out, and what it says twice."""

import math
import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..core.arrays import first_rows, positions
from ..core.blocks import Where
from ..core.errors import counted, listing
from ..core.evaluations import Column, Evaluations
from ..core.findings import place
from ..core.keys import UNKNOWN
from ..core.schema import QUALITY
from ..core.scores import Scores, outcome_of
from ._census import Census, take_census

_ENOUGH_COVERAGE = 0.95
_NAMED = 3

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[+*^<>]")
_SPELLINGS = {
    "parameters": "para param params parameter nparams",
    "accuracy": "acc",
    "flops": "flop mflops gflop gflops tflops",
    "macs": "mmacs gmac gmacs",
    "memory": "mem",
    "time": "runtime duration",
    "mean": "avg average",
    "error": "err",
    "perplexity": "ppl",
    "train": "training",
    "val": "valid validation",
}
_USUAL = {other: word for word, others in _SPELLINGS.items() for other in others.split()}
_FILLERS = {"of", "in", "score", "percent", "pct"}
_COSTS = {"parameters", "flops", "macs", "memory", "time", "latency", "size", "energy"}
_AMOUNTS = re.compile(
    r"n|no|num|number|count|total|[kmbg]|[mb]illions?|[nuµm]?s|secs?|seconds|min|minutes|h|hours"
    r"|[kmg]i?b|bytes|[km]?j|[km]?wh"
)
"""Dropped only beside a cost: the "m" of `params_m` is a unit, that of `ap_m` is not."""
_QUALIFIERS = {"macro", "micro", "weighted", "train", "val", "test", "mean"}
_FEWEST_CELLS = 5


class _Row(NamedTuple):
    value: str
    finding: str
    ok: bool


def _percent(share: float) -> str:
    """Rounded, but never to 0 or 100 unless that is exact."""
    whole = math.floor(share * 100 + 0.5)
    return f"{whole if share in (0, 1) else min(max(whole, 1), 99)} %"


def _coverage(evaluations: Evaluations, census: Census) -> _Row:
    gaps = census.sizes[census.benchmark] - census.cells
    if not gaps.any():
        return _Row("100 %", "Every evaluation reports every property of its benchmark.", True)
    per_column = np.bincount(census.member, gaps)
    worst = np.argsort(-per_column, kind="stable")[: np.count_nonzero(per_column)]
    names = listing((evaluations.columns[member].name for member in worst), _NAMED)
    missing = int(gaps.sum())
    share = float(census.filled[census.present].mean())
    finding = f"{counted(missing, 'measurement is', 'measurements are')} missing, of {names}."
    return _Row(_percent(share), finding, share >= _ENOUGH_COVERAGE)


def _resources(evaluations: Evaluations, census: Census) -> _Row:
    is_cost, count = census.groups != QUALITY, int(census.present.sum())
    lacking = np.flatnonzero(census.present & (census.count(is_cost) == 0))
    value = _percent(1 - len(lacking) / count)
    if not len(lacking):
        costs = np.unique(census.member[is_cost])
        names = listing((evaluations.columns[member].name for member in costs), _NAMED)
        subject = "The table" if count == 1 else "Every benchmark"
        return _Row(value, f"{subject} reports what its methods cost: {names}.", True)
    if len(lacking) == count:
        finding = "No cost such as time, energy or size is reported, so only quality is ranked."
        return _Row(value, finding, False)
    rows = first_rows(evaluations.benchmark)[lacking]
    names = listing((place(evaluations, row, ("dataset", "task")) for row in rows), _NAMED)
    finding = f"No cost is reported in {len(lacking):,} of {count:,} benchmarks: {names}."
    return _Row(value, finding, False)


def _environments(evaluations: Evaluations, census: Census) -> _Row:
    rows = np.flatnonzero(census.rows)
    environment = evaluations.keys["environment"].take(rows)
    unnamed = np.array([set(name.lower().split(" / ")) == {UNKNOWN} for name in environment.names])
    lacking = rows[unnamed[environment.codes]]
    value = _percent(1 - len(lacking) / len(rows))
    if not len(lacking):
        names = listing(environment.used(), _NAMED)
        return _Row(value, f"Every evaluation names its environment: {names}.", True)
    if len(lacking) == len(rows):
        finding = "No evaluation names the hardware and software that it was measured on."
        return _Row(value, finding, False)
    names = listing(evaluations.keys["method"].take(lacking).used(), _NAMED)
    finding = f"No environment is named for {len(lacking):,} of {len(rows):,} evaluations: {names}."
    return _Row(value, finding, False)


def _name_key(column: Column) -> str:
    """What is left of a name without its spelling, its unit and the place of its qualifiers."""
    tokens = _TOKEN.findall(str(column.name).lower())
    words = [f"({float(t):g})" if t[0].isdecimal() else _USUAL.get(t, t) for t in tokens]
    words = [word for word in words if word not in _FILLERS]
    if _COSTS.intersection(words):
        words = [word for word in words if not _AMOUNTS.fullmatch(word)]
    return "".join(sorted(words, key=lambda word: word not in _QUALIFIERS)) or repr(column.name)


def _value_key(column: Column, size: int) -> Hashable:
    """Equal for columns that fill the same rows with the same values, in whatever unit."""
    values = column.cells.values
    if len(values) < _FEWEST_CELLS or values.min() == values.max():
        return column.name, "too plain to tell"
    shape = (values / np.abs(values).max()).astype(np.float32)
    return positions(column.rows, size).tobytes(), shape.tobytes()


def _near_duplicates(evaluations: Evaluations, columns: Sequence[Column]) -> list[list[Hashable]]:
    """The sets of properties that seem to be one, the largest set first."""
    alike: dict[Hashable, list[Hashable]] = {}
    first_with_values: dict[Hashable, str] = {}
    for column in columns:
        key = first_with_values.setdefault(_value_key(column, len(evaluations)), _name_key(column))
        alike.setdefault(key, []).append(column.name)
    return sorted((names for names in alike.values() if len(names) > 1), key=len, reverse=True)


def _duplicates(evaluations: Evaluations, census: Census) -> _Row:
    columns = [evaluations.columns[member] for member in np.unique(census.member)]
    sets = _near_duplicates(evaluations, columns)
    if not sets:
        return _Row("0", "No two properties look alike in name or in values.", True)
    shown = "; ".join(listing(names, _NAMED) for names in sets[:_NAMED])
    more = f"; and {counted(len(sets) - _NAMED, 'more set')}" if len(sets) > _NAMED else ""
    finding = f"These look like one property under several names: {shown}{more}."
    return _Row(f"{sum(map(len, sets)):,}", finding, False)


_TOPICS = {
    "Coverage": _coverage,
    "Resource reporting": _resources,
    "Environments named": _environments,
    "Near-duplicate columns": _duplicates,
}


def report_card(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """How well the database reports, whatever its methods achieve.

    Returns:
        A row per `topic`, with a short figure (`value`), a sentence (`finding`) and `ok`:

        - Coverage: the filled share of the average benchmark's cells; ok from 95 %.
        - Resource reporting: the share of benchmarks with a property outside the group `quality`.
        - Environments named: the share of evaluations that name theirs.
        - Near-duplicate columns: how many properties resemble another in name or values.
        - Known faults: first, and only for a database that is known to have one.
    """
    evaluations = outcome_of(scores).evaluations
    census = take_census(evaluations, where)
    rows = [(topic, *judge(evaluations, census)) for topic, judge in _TOPICS.items()]
    if caveat := evaluations.table.about.caveat:
        rows.insert(0, ("Known faults", "1", caveat, False))
    return pd.DataFrame(rows, columns=["topic", *_Row._fields])
