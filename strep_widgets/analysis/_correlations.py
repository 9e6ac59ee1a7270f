"""How properties go together within each benchmark, and how far each goes with the score."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints, rounded
from ..core.blocks import Block, Where, comparisons, matching, split
from ..core.errors import StrepError, choose
from ..core.evaluations import Column
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.schema import QUALITY, RESOURCES
from ..core.scores import Scores, outcome_of

Databases: TypeAlias = Scores | Mapping[str, Scores]
_Rows: TypeAlias = Iterator[tuple[object, ...]]
On: TypeAlias = Literal["indices", "measurements"]
SCALES = ("indices", "measurements")
FEWEST = 3
"""Two points always lie on a line, so a correlation needs three."""


def by_name(scores: Databases) -> dict[str, Scores]:
    """Each database under its name; a lone one has the empty name."""
    if not isinstance(scores, Mapping):
        return {"": scores}
    if not scores:
        raise StrepError("The mapping holds no database. Pass Scores, or {'name': scores, ...}.")
    return {str(name): one for name, one in scores.items()}


def _stacked(
    scores: Databases, rows: Callable[[Outcome], _Rows], names: Sequence[str], **typed: type
) -> pd.DataFrame:
    """One database's rows, or those of several under a first column, `database`."""
    found = [(name, *row) for name, one in by_name(scores).items() for row in rows(outcome_of(one))]
    frame = pd.DataFrame(found, columns=["database", *names, *typed]).astype(typed)
    if isinstance(scores, Mapping):
        return frame.astype({"database": str})
    return frame.drop(columns="database")


def _within_benchmarks(
    outcome: Outcome, on: str, where: Where | None
) -> Iterator[tuple[Block, Floats, Ints]]:
    """Each benchmark, its correlations, and the number of evaluations behind each."""
    choose("on", on, SCALES)
    evaluations = outcome.evaluations
    for block in split(outcome, np.where(matching(evaluations, where), evaluations.benchmark, -1)):
        filled = (block.cells >= 0).astype(float)
        n = (filled.T @ filled).astype(np.intp)
        if len(block.rows) < FEWEST:
            yield block, np.full(n.shape, np.nan), n
            continue
        matrix = block.indices if on == "indices" else block.values
        size = np.nanmax(np.abs(matrix), axis=0)
        scaled = matrix / np.where(size > 0, size, 1)  # so that no square overflows
        yield block, pd.DataFrame(scaled).corr(min_periods=FEWEST).to_numpy().clip(-1, 1), n


class Correlations(NamedTuple):
    columns: list[Column]
    r: Floats
    n: Ints
    """The evaluations that report both properties, in the benchmarks that count."""
    benchmarks: int


def correlate(outcome: Outcome, on: str, where: Where | None) -> Correlations:
    found = list(_within_benchmarks(outcome, on, where))
    members = np.unique(np.concatenate([block.members for block, _, _ in found]))
    columns = [outcome.evaluations.columns[member] for member in members]
    if len(found) == 1:
        return Correlations(columns, found[0][1], found[0][2], 1)
    total = np.zeros((len(members), len(members)))
    weight = np.zeros(total.shape, dtype=np.intp)
    for block, r, n in found:
        own = np.searchsorted(members, block.members)
        total[np.ix_(own, own)] += np.nan_to_num(r) * n
        weight[np.ix_(own, own)] += np.where(np.isnan(r), 0, n)
    with np.errstate(invalid="ignore"):
        total /= weight
    return Correlations(columns, total, weight, len(found))


def correlations(scores: Scores, *, on: On = "indices", where: Where | None = None) -> pd.DataFrame:
    """Pearson's r between every two properties, as in Fig. 8 of the paper.

    Each pair uses the evaluations that report both, and needs three. A benchmark's environments
    are pooled. Benchmarks are not, since what differs between datasets would pass for a relation
    between properties: with several, the result is the mean of their r, weighted by evaluations.

    Args:
        on: With `"indices"`, higher is always better, so a negative r is a trade-off.
            `"measurements"` takes the values as they stand.
        where: Narrows to a dataset, task or environment.

    Returns:
        A square frame over the properties reported, with NaN where r is undefined.
    """
    found = correlate(outcome_of(scores), on, where)
    names = pd.Index([column.name for column in found.columns], tupleize_cols=False)
    return pd.DataFrame(found.r, index=names, columns=names, copy=False)


def correlation_distribution(
    scores: Databases, *, on: On = "indices", where: Where | None = None
) -> pd.DataFrame:
    """Pearson's r of every pair of properties in every benchmark, as in Figs. 9 and 10.

    Args:
        scores: `Scores`, or a mapping from name to `Scores`, which adds the column `database`.
        on, where: As for `correlations`.

    Returns:
        A row per benchmark and pair whose r is defined: `dataset`, `task`, the properties `x` and
        `y`, `r`, the number `n` of evaluations behind it, and `reports_resources`, whether the
        benchmark has a property of the group `resources`.
    """

    def pairs(outcome: Outcome) -> _Rows:
        for block, r, n in _within_benchmarks(outcome, on, where):
            setting = block.setting("dataset"), block.setting("task")
            reports = any(column.group == RESOURCES for column in block.columns)
            for i, j in np.argwhere(np.triu(~np.isnan(r), 1)).tolist():
                x, y = block.columns[i].name, block.columns[j].name
                yield *setting, x, y, r[i, j], n[i, j], reports

    names = "dataset", "task", "x", "y"
    return _stacked(scores, pairs, names, r=float, n=int, reports_resources=bool)


def rank_agreement(scores: Databases, *, where: Where | None = None) -> pd.DataFrame:
    """Spearman's ρ between ranking by the most reported property and by score, as in Fig. 11.

    A method that lacks the property has the index 0, as it has in the score. Methods that have no
    rank, such as those outside the limits, take no part.

    Args:
        scores: `Scores`, or a mapping from name to `Scores`, which adds the column `database`.
        where: Narrows to a dataset, task or environment.

    Returns:
        A row per comparison that has a ranking: `dataset`, `task`, `environment`, the `property`,
        `rho`, and the number `n` of methods. `rho` is NaN for fewer than three methods, and where
        either ranking is one tie.
    """

    def agreement(outcome: Outcome) -> _Rows:
        ranked = matching(outcome.evaluations, where) & (outcome.rank > 0)
        for block in comparisons(outcome, ranked):
            # Among equals, the first quality property, since that is what leaderboards sort by.
            is_quality = [column.group == QUALITY for column in block.columns]
            j = int((2 * (block.cells >= 0).sum(axis=0) + is_quality).argmax())
            index = rounded(np.nan_to_num(block.indices[:, j]))
            both = pd.DataFrame(np.column_stack([index, outcome.score().values[block.rows]]))
            rho = both.corr("spearman", FEWEST).iloc[0, 1]
            yield *map(block.setting, SETTING), block.columns[j].name, rho, len(index)

    return _stacked(scores, agreement, (*SETTING, "property"), rho=float, n=int)
