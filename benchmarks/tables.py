"""Seeded tables for the benchmarks."""

import numpy as np
import pandas as pd

from strep_widgets import Property

MERITS = ["accuracy", "f1", "precision", "recall", "auc"]
COSTS = ["latency_ms", "energy_kwh", "memory_mb", "params", "train_time_s"]
SETTING = ["dataset", "task", "environment"]
MERIT = Property(group="quality", better="higher")
COST = Property(group="resources", better="lower")
ROLES = {"method": "model", **{role: role for role in SETTING}}
GIVEN = {**ROLES, "properties": dict.fromkeys(MERITS, MERIT) | dict.fromkeys(COSTS, COST)}


def _named(prefix: str, numbers: np.ndarray) -> pd.Index:
    return pd.Index([f"{prefix}-{n}" for n in range(numbers.max() + 1)]).take(numbers)


def _setting(method: np.ndarray, comparison: np.ndarray, environments: int) -> dict[str, object]:
    return {
        "model": _named("model", method),
        "dataset": _named("dataset", comparison // environments),
        "task": "inference",
        "environment": _named("machine", comparison % environments),
    }


def dense(rows: int, comparisons: int, seeds: int = 1) -> pd.DataFrame:
    """Ten properties, in shuffled rows. Larger models are better and dearer, with noise."""
    rng = np.random.default_rng(0)
    run = rng.permutation(rows)
    method, comparison = np.divmod(run // seeds, comparisons)
    size = rng.normal(size=rows // seeds)[run // seeds]
    columns = _setting(method, comparison, min(comparisons, 4))
    columns |= {"seed": run % seeds} if seeds > 1 else {}
    columns |= {name: 1 / (1 + np.exp(-rng.normal(1 + size, 0.5))) for name in MERITS}
    columns |= {name: rng.lognormal(3 + size, 0.5) for name in COSTS}
    return pd.DataFrame(columns)


def leaderboards(rows: int, properties: int, benchmarks: int) -> pd.DataFrame:
    """Like Papers With Code: each benchmark reports four properties, in sparse columns."""
    rng = np.random.default_rng(0)
    method, benchmark = np.divmod(np.arange(rows), benchmarks)
    reported = (4 * benchmark[:, None] + np.arange(4)) % properties
    columns = _setting(method, benchmark, 1)
    for number in range(properties):
        filled = reported[:, number % 4] == number
        values = np.full(rows, np.nan)
        values[filled] = rng.lognormal(size=filled.sum())
        columns[f"metric_{number}"] = pd.arrays.SparseArray(values)
    return pd.DataFrame(columns)


def given_for(table: pd.DataFrame) -> dict[str, object]:
    """The options that name every column of `leaderboards`."""
    names = table.columns[len(ROLES) :]
    return {**ROLES, "properties": {n: MERIT if i % 2 else COST for i, n in enumerate(names)}}
