"""Each method's standing across datasets."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints, combine, first_rows
from ..core.blocks import Where, matching
from ..core.errors import StrepError
from ..core.failures import failures_of
from ..core.scores import Scores, outcome_of
from ..core.weighing import rounded

_ROUNDS = 200


def across_datasets(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """For each method, best first: `mean_score`, `mean_rank`, `wins` and `coverage`.

    A method that lacks some datasets is neither flattered by easy ones nor hurt by hard ones:
    the means come from a least-squares fit of method and comparison effects, and equal the plain
    means where nothing is lacking. `observed_score` is the plain mean of the scores it has.
    A row outside the limits counts as last. Where all of a method's runs failed (`failures`), it
    counts as last with a score of 0.
    """
    outcome = outcome_of(scores)
    evaluations, score = outcome.evaluations, outcome.score().values
    rows = np.flatnonzero(matching(evaluations, where) & ~np.isnan(score))
    if not len(rows):
        raise StrepError("No row has a score. Give weight to a property that is reported.")
    methods, comparisons = evaluations.keys["method"].codes[rows], evaluations.comparison[rows]
    failures = failures_of(evaluations)
    counts = np.isin(failures.method, methods) & np.isin(failures.comparison, comparisons)
    method = combine(np.append(methods, failures.method[counts]))
    comparison = combine(np.append(comparisons, failures.comparison[counts]))
    failed = (0, int(counts.sum()))
    value, rank = np.pad(score[rows], failed), np.pad(outcome.rank[rows], failed)
    entered, size = np.bincount(method[: len(rows)]), np.bincount(comparison)[comparison]
    # A rank among few rivals is stretched to the whole field; a lone method stands in its middle.
    place = np.where(size > 1, (np.where(rank > 0, rank, size) - 1) / np.maximum(size - 1, 1), 0.5)
    columns = {
        "mean_score": _fair_mean(value, method, comparison),
        "mean_rank": 1 + (len(entered) - 1) * _fair_mean(place, method, comparison),
        "wins": np.bincount(method, rank == 1).astype(int),
        "comparisons": entered,
        "failures": np.bincount(method) - entered,
        "coverage": entered / (comparison.max() + 1),
        "observed_score": np.bincount(method, value) / entered,
    }
    names = evaluations.keys["method"].at(rows[first_rows(method[: len(rows)])]).rename("method")
    frame = pd.DataFrame(columns, index=names)
    return frame.sort_values("mean_score", ascending=False, kind="stable")


def _fair_mean(values: Floats, method: Ints, comparison: Ints) -> Floats:
    """Each method's expected value in an average comparison, by alternating least squares."""
    entered, size = np.bincount(method), np.bincount(comparison)
    ease = np.zeros(len(size))
    for _ in range(_ROUNDS):
        merit = np.bincount(method, values - ease[comparison]) / entered
        before, ease = ease, np.bincount(comparison, values - merit[method]) / size
        if np.abs(ease - before).max() < 1e-13:
            break
    return rounded(np.clip(merit + ease.mean(), 0, 1))
