"""The database itself: how much it reports, what it leaves out, and what it says twice."""

import math
import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..core.arrays import EVERY, Bools, Ints, first_rows, positions
from ..core.blocks import Where, matching
from ..core.errors import StrepError, counted, listing
from ..core.evaluations import Column
from ..core.findings import place
from ..core.keys import UNKNOWN
from ..core.schema import QUALITY, RESOURCES, is_number, is_whole
from ..core.scores import Scores, outcome_of

MIN_EVALUATIONS = 10
MIN_PROPERTIES = 3
MIN_FILLED = 0.5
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

_Row = tuple[str, str, bool]
"""Of the report card: a short figure, a sentence, and whether all is well."""


class _Census:
    """The counts of each benchmark, taken from the filled cells alone."""

    def __init__(self, scores: Scores, where: Where | None) -> None:
        self.evaluations = evaluations = outcome_of(scores).evaluations
        self.rows = matching(evaluations, where)
        part, width = np.where(self.rows, evaluations.benchmark, -1), len(evaluations.columns)
        self.sizes = np.bincount(part[self.rows], minlength=int(evaluations.benchmark.max()) + 1)
        self.present = self.sizes > 0
        # An entry is a benchmark and a column that is reported there.
        keys = [part[column.rows] * width + j for j, column in enumerate(evaluations.columns)]
        entries, cells = np.unique(np.concatenate(keys), return_counts=True)
        self.benchmark, self.member = np.divmod(entries[entries >= 0], width)
        self.cells = cells[entries >= 0]
        self.groups = np.array([column.group for column in evaluations.columns])[self.member]
        filled = np.bincount(self.benchmark, self.cells, len(self.sizes))
        self.filled = filled / np.maximum(self.sizes * self.count(), 1)
        """Each benchmark's share of filled cells, among the properties reported there."""

    def count(self, entries: Bools | slice = EVERY) -> Ints:
        """How many of these entries each benchmark has."""
        return np.bincount(self.benchmark[entries], minlength=len(self.sizes))

    def columns(self, entries: Bools | slice = EVERY) -> list[Column]:
        return [self.evaluations.columns[member] for member in np.unique(self.member[entries])]


def statistics(scores: Scores, *, where: Where | None = None) -> pd.Series:
    """The size of a database, as in Table 2 of the paper.

    Returns:
        The numbers of `datasets`, `tasks`, `methods`, `environments`, `properties`,
        `resource_properties` (the group `resources`) and `evaluations`, and `incompleteness`: the
        mean, over benchmarks, of the share of missing cells among the properties reported there.
    """
    census = _Census(scores, where)
    # The table's own keys, in which the variants of a method still have one name.
    keys, runs = census.evaluations.table.keys, census.evaluations.first_run[census.rows]
    roles = ("dataset", "task", "method", "environment")
    figures = {f"{role}s": len(pd.unique(keys[role].codes[runs])) for role in roles} | {
        "properties": len(census.columns()),
        "resource_properties": len(census.columns(census.groups == RESOURCES)),
        "evaluations": len(runs),
        "incompleteness": float(1 - census.filled[census.present].mean()),
    }
    return pd.Series(figures, dtype=object)  # so that the counts stay whole numbers


def sparsity(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """How much each benchmark reports, as in Fig. 3 of the paper.

    Returns:
        A row per benchmark: its `dataset` and `task`, its numbers of `evaluations`, `properties`
        and `resource_properties`, and the share of its cells that are `filled`.
    """
    census = _Census(scores, where)
    keys, first = census.evaluations.keys, first_rows(census.evaluations.benchmark)
    columns = {role: keys[role].at(first) for role in ("dataset", "task")} | {
        "evaluations": census.sizes,
        "properties": census.count(),
        "resource_properties": census.count(census.groups == RESOURCES),
        "filled": census.filled,
    }
    return pd.DataFrame(columns)[census.present].reset_index(drop=True)


def _steps(census: _Census, evaluations: int, properties: int, filled: float) -> dict[str, Bools]:
    """The benchmarks that are left after each step of the filter."""
    for name, least in (("min_evaluations", evaluations), ("min_properties", properties)):
        if not is_number(least) or not is_whole(least, 0):
            raise StrepError(f"{name} is a whole number, 0 or more, not {least!r}. Try {name}=3.")
    if not is_number(filled) or not 0 <= filled <= 1:
        raise StrepError(f"min_filled is a share from 0 to 1, not {filled!r}. Try min_filled=0.5.")
    large = census.present & (census.sizes >= evaluations)
    wide = large & (census.count() >= properties)
    return {
        "All benchmarks": census.present,
        f"At least {counted(evaluations, 'evaluation')}": large,
        f"At least {counted(properties, 'property', 'properties')}": wide,
        f"At least {filled * 100:g} % of cells filled": wide & (census.filled >= filled),
    }


def funnel(
    scores: Scores,
    *,
    min_evaluations: int = MIN_EVALUATIONS,
    min_properties: int = MIN_PROPERTIES,
    min_filled: float = MIN_FILLED,
    where: Where | None = None,
) -> pd.DataFrame:
    """What each step of `filter_benchmarks` leaves, as in Fig. 4 of the paper.

    Returns:
        A row per `step`, with the numbers of `benchmarks`, `evaluations` and `properties` left.
    """
    census = _Census(scores, where)
    rows = [
        (step, kept.sum(), census.sizes[kept].sum(), len(census.columns(kept[census.benchmark])))
        for step, kept in _steps(census, min_evaluations, min_properties, min_filled).items()
    ]
    return pd.DataFrame(rows, columns=["step", "benchmarks", "evaluations", "properties"])


def filter_benchmarks(
    scores: Scores,
    *,
    min_evaluations: int = MIN_EVALUATIONS,
    min_properties: int = MIN_PROPERTIES,
    min_filled: float = MIN_FILLED,
    where: Where | None = None,
) -> pd.DataFrame:
    """Your own rows, for the benchmarks with enough evaluations, properties and filled cells.

    Every repeat and every column is kept, so `score(rows, schema=scores.schema)` reads them as
    before. `funnel` counts what each condition removes.
    """
    census = _Census(scores, where)
    evaluations, table = census.evaluations, census.evaluations.table
    *_, kept = _steps(census, min_evaluations, min_properties, min_filled).values()
    # The False at the end answers for the rows that were left out, which are numbered -1.
    rows = np.append(kept[evaluations.benchmark] & census.rows, False)[evaluations.of_run]
    if table.source_rows is not None:
        rows = np.append(rows, False)[table.source_rows]
    return table.source.take(np.flatnonzero(rows))


def _percent(share: float) -> str:
    """Rounded, but never to 0 or 100 unless that is exact."""
    whole = math.floor(share * 100 + 0.5)
    return f"{whole if share in (0, 1) else min(max(whole, 1), 99)} %"


def _coverage(census: _Census) -> _Row:
    gaps = census.sizes[census.benchmark] - census.cells
    if not gaps.any():
        return "100 %", "Every evaluation reports every property of its benchmark.", True
    per_column = np.bincount(census.member, gaps)
    worst = np.argsort(-per_column, kind="stable")[: np.count_nonzero(per_column)]
    names = listing((census.evaluations.columns[member].name for member in worst), _NAMED)
    missing, share = int(gaps.sum()), float(census.filled[census.present].mean())
    finding = f"{counted(missing, 'measurement is', 'measurements are')} missing, of {names}."
    return _percent(share), finding, share >= _ENOUGH_COVERAGE


def _resources(census: _Census) -> _Row:
    is_cost, count = census.groups != QUALITY, int(census.present.sum())
    lacking = np.flatnonzero(census.present & (census.count(is_cost) == 0))
    value = _percent(1 - len(lacking) / count)
    if not len(lacking):
        names = listing((column.name for column in census.columns(is_cost)), _NAMED)
        subject = "The table" if count == 1 else "Every benchmark"
        return value, f"{subject} reports what its methods cost: {names}.", True
    if len(lacking) == count:
        finding = "No cost such as time, energy or size is reported, so only quality is ranked."
        return value, finding, False
    rows = first_rows(census.evaluations.benchmark)[lacking]
    names = listing((place(census.evaluations, row, ("dataset", "task")) for row in rows), _NAMED)
    finding = f"No cost is reported in {len(lacking):,} of {count:,} benchmarks: {names}."
    return value, finding, False


def _environments(census: _Census) -> _Row:
    rows, keys = np.flatnonzero(census.rows), census.evaluations.keys
    environment = keys["environment"].take(rows)
    unnamed = np.array([set(name.lower().split(" / ")) == {UNKNOWN} for name in environment.names])
    lacking = rows[unnamed[environment.codes]]
    value = _percent(1 - len(lacking) / len(rows))
    if not len(lacking):
        names = listing(environment.used(), _NAMED)
        return value, f"Every evaluation names its environment: {names}.", True
    if len(lacking) == len(rows):
        finding = "No evaluation names the hardware and software that it was measured on."
        return value, finding, False
    names = listing(keys["method"].take(lacking).used(), _NAMED)
    finding = f"No environment is named for {len(lacking):,} of {len(rows):,} evaluations: {names}."
    return value, finding, False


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


def _duplicates(census: _Census) -> _Row:
    """The sets of properties that seem to be one, the largest set first."""
    alike: dict[Hashable, list[Hashable]] = {}
    first_with_values: dict[Hashable, str] = {}
    for column in census.columns():
        key = first_with_values.setdefault(_value_key(column, len(census.rows)), _name_key(column))
        alike.setdefault(key, []).append(column.name)
    sets = sorted((names for names in alike.values() if len(names) > 1), key=len, reverse=True)
    if not sets:
        return "0", "No two properties look alike in name or in values.", True
    shown = "; ".join(listing(names, _NAMED) for names in sets[:_NAMED])
    more = f"; and {counted(len(sets) - _NAMED, 'more set')}" if len(sets) > _NAMED else ""
    finding = f"These look like one property under several names: {shown}{more}."
    return f"{sum(map(len, sets)):,}", finding, False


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
    census = _Census(scores, where)
    rows = [
        ("Coverage", *_coverage(census)),
        ("Resource reporting", *_resources(census)),
        ("Environments named", *_environments(census)),
        ("Near-duplicate columns", *_duplicates(census)),
    ]
    if caveat := census.evaluations.table.about.caveat:
        rows.insert(0, ("Known faults", "1", caveat, False))
    return pd.DataFrame(rows, columns=["topic", "value", "finding", "ok"])
