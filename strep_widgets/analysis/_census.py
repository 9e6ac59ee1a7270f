"""How much a database reports: its statistics, its sparsity, and a filter for full benchmarks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.arrays import Bools, Floats, Ints, first_rows
from ..core.blocks import Where, matching
from ..core.errors import StrepError, counted
from ..core.evaluations import Evaluations
from ..core.schema import RESOURCES, is_number, is_whole
from ..core.scores import Scores, outcome_of

MIN_EVALUATIONS = 10
MIN_PROPERTIES = 3
MIN_FILLED = 0.5


@dataclass(frozen=True)
class Census:
    """The counts of each benchmark, taken from the filled cells alone."""

    rows: Bools
    """The evaluations that were counted."""
    sizes: Ints
    """Each benchmark's evaluations; 0 where none of them was counted."""
    benchmark: Ints
    member: Ints
    cells: Ints
    """With the two above, an entry per benchmark and column reported there: its filled cells."""
    groups: NDArray[np.str_]
    """Each entry's group."""

    def count(self, entries: Bools | slice = slice(None)) -> Ints:
        """How many of these entries each benchmark has."""
        return np.bincount(self.benchmark[entries], minlength=len(self.sizes))

    @property
    def present(self) -> Bools:
        return self.sizes > 0

    @property
    def filled(self) -> Floats:
        """Each benchmark's share of filled cells, among the properties reported there."""
        cells = np.bincount(self.benchmark, self.cells, len(self.sizes))
        share: Floats = cells / np.maximum(self.sizes * self.count(), 1)
        return share


def take_census(evaluations: Evaluations, where: Where | None) -> Census:
    rows = matching(evaluations, where)
    part, width = np.where(rows, evaluations.benchmark, -1), len(evaluations.columns)
    keys = [part[column.rows] * width + j for j, column in enumerate(evaluations.columns)]
    entries, cells = np.unique(np.concatenate(keys), return_counts=True)
    benchmark, member = np.divmod(entries[entries >= 0], width)
    sizes = np.bincount(part[rows], minlength=int(evaluations.benchmark.max()) + 1)
    groups = np.array([column.group for column in evaluations.columns])[member]
    return Census(rows, sizes, benchmark, member, cells[entries >= 0], groups)


def statistics(scores: Scores, *, where: Where | None = None) -> pd.Series:
    """The size of a database, as in Table 2 of the paper.

    Returns:
        The numbers of `datasets`, `tasks`, `methods`, `environments`, `properties`,
        `resource_properties` (the group `resources`) and `evaluations`, and `incompleteness`: the
        mean, over benchmarks, of the share of missing cells among the properties reported there.
    """
    evaluations = outcome_of(scores).evaluations
    census = take_census(evaluations, where)
    # The table's own keys, in which the variants of a method still have one name.
    keys, runs = evaluations.table.keys, evaluations.first_run[census.rows]
    roles = ("dataset", "task", "method", "environment")
    figures = {f"{role}s": len(pd.unique(keys[role].codes[runs])) for role in roles} | {
        "properties": len(np.unique(census.member)),
        "resource_properties": len(np.unique(census.member[census.groups == RESOURCES])),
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
    evaluations = outcome_of(scores).evaluations
    census, first = take_census(evaluations, where), first_rows(evaluations.benchmark)
    frame = pd.DataFrame(
        {
            "dataset": evaluations.keys["dataset"].at(first),
            "task": evaluations.keys["task"].at(first),
            "evaluations": census.sizes,
            "properties": census.count(),
            "resource_properties": census.count(census.groups == RESOURCES),
            "filled": census.filled,
        }
    )
    return frame[census.present].reset_index(drop=True)


def _steps(census: Census, evaluations: int, properties: int, filled: float) -> dict[str, Bools]:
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
    census = take_census(outcome_of(scores).evaluations, where)
    rows = [
        (
            step,
            kept.sum(),
            census.sizes[kept].sum(),
            len(set(census.member[kept[census.benchmark]])),
        )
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
    evaluations = outcome_of(scores).evaluations
    census, table = take_census(evaluations, where), evaluations.table
    *_, kept = _steps(census, min_evaluations, min_properties, min_filled).values()
    # The False at the end answers for the rows that were left out, which are numbered -1.
    rows = np.append(kept[evaluations.benchmark] & census.rows, False)[evaluations.of_run]
    if table.source_rows is not None:
        rows = np.append(rows, False)[table.source_rows]
    return table.source.take(np.flatnonzero(rows))
