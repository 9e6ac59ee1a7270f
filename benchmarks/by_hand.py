"""What a competent user would write in pandas, Polars and NumPy for the tables of `tables.py`."""

import numpy as np
import pandas as pd
import polars as pl
from tables import COSTS, MERITS, SETTING

BOUNDARIES = [0.8, 0.6, 0.4, 0.2]


def score(frame: pd.DataFrame, scale: str, spread: bool = False) -> pd.DataFrame:
    """Score, rank and rating. Unlike `score`, it checks nothing and rates no group."""
    repeats = frame.groupby([*SETTING, "model"], sort=False)[MERITS + COSTS]
    means = repeats.mean()
    if spread:
        repeats.std()
    comparison = means.groupby(level=SETTING, sort=False).ngroup().to_numpy()
    grouped = means.groupby(comparison)
    quality = means[MERITS] / grouped[MERITS].transform("max")
    resources = grouped[COSTS].transform("min") / means[COSTS]
    if scale == "balanced":
        mean = quality.fillna(0).mean(axis=1)
        contends = (mean >= 0.8 * mean.groupby(comparison).transform("max")).to_numpy()
        logs = np.log(pd.concat([quality, resources], axis=1)[contends])
        middle = logs.groupby(comparison[contends]).median()
        power = (np.log(0.85) / middle[MERITS].clip(upper=-1e-9)).clip(1, 20)
        quality **= power.to_numpy()[comparison]
        resources = np.cbrt(resources / (resources + np.exp(middle[COSTS]).to_numpy()[comparison]))
    total = (quality.fillna(0).mean(axis=1) + resources.fillna(0).mean(axis=1)) / 2
    totals = total.groupby(comparison)
    cuts = totals.quantile(BOUNDARIES).to_numpy().reshape(-1, 4)
    grade = (total.to_numpy()[:, None] < cuts[comparison]).sum(axis=1)
    columns = {
        "score": total,
        "rank": totals.rank(method="min", ascending=False),
        "rating": pd.Categorical.from_codes(grade, list("ABCDE")),
    }
    return pd.DataFrame(columns).reset_index()


def score_in_polars(frame: pl.DataFrame, scale: str) -> pl.DataFrame:
    """The same as one query, on all cores. Of the ways that were tried, joins are the fastest."""
    merits, costs, total = pl.col(MERITS), pl.col(COSTS), pl.col("score")
    means = frame.lazy().group_by(*SETTING, "model").agg(merits.mean(), costs.mean())
    best = means.group_by(SETTING).agg(merits.max(), costs.min()).with_row_index("comparison")
    query = means.join(best, on=SETTING, suffix="_best").with_columns(
        *(pl.col(name) / pl.col(f"{name}_best") for name in MERITS),
        *((pl.col(f"{name}_best") / pl.col(name)).alias(name) for name in COSTS),
    )
    if scale == "balanced":
        mean = pl.col("mean")
        query = query.with_columns(mean=pl.mean_horizontal(merits.fill_null(0)))
        contenders = query.filter(mean >= 0.8 * mean.max().over("comparison"))
        logs = contenders.with_columns(merits.log(), costs.log())
        middles = logs.group_by("comparison").agg(merits.median(), costs.median())
        power = (np.log(0.85) / merits.clip(upper_bound=-1e-9)).clip(1, 20)
        bends = middles.with_columns(power.name.keep(), costs.exp())
        query = query.join(bends, on="comparison", suffix="_bend").with_columns(
            *(pl.col(name) ** pl.col(f"{name}_bend") for name in MERITS),
            *((pl.col(name) / (pl.col(name) + pl.col(f"{name}_bend"))).cbrt() for name in COSTS),
        )
    groups = (pl.mean_horizontal(group.fill_null(0)) for group in (merits, costs))
    size = pl.len().over("comparison")
    grade = (5 * (pl.col("rank") - 1) // size).clip(0, 4)
    return (
        query.select(*SETTING, "model", "comparison", score=pl.mean_horizontal(groups))
        .with_columns(rank=total.rank("min", descending=True).over("comparison"))
        .with_columns(rating=pl.lit(pl.Series([*"ABCDE"])).gather(grade))
        .collect(engine="in-memory")
    )


def _indices(frame: pd.DataFrame) -> np.ndarray:
    """On the ratio scale, which is the cheaper to make; the analyses cost the same on either."""
    return np.hstack([frame[MERITS] / frame[MERITS].max(), frame[COSTS].min() / frame[COSTS]])


def pareto(frame: pd.DataFrame) -> np.ndarray:
    """The strongest row left is on the front, and strikes out all that it dominates."""
    indices = _indices(frame)
    left = np.argsort(-indices.sum(axis=1))
    columns, front = indices[left].T.copy(), np.zeros(len(frame), dtype=bool)
    while len(left):
        front[left[0]] = True
        survives = (columns > columns[:, :1]).any(axis=0)
        left, columns = left[survives], columns.compress(survives, axis=1)
    return front


def robustness(frame: pd.DataFrame, samples: int = 1000) -> tuple[np.ndarray, np.ndarray]:
    """Win shares and rank intervals, from a matrix of every rank in every sample."""
    rng, indices = np.random.default_rng(0), _indices(frame)
    ranks = np.empty((samples, len(frame)), dtype=np.int32)
    for rank in ranks:
        weights = rng.dirichlet([1, 1])[:, None] * rng.dirichlet(np.ones(5), 2)
        rank[np.argsort(indices @ -weights.ravel())] = np.arange(1, len(frame) + 1)
    return (ranks == 1).mean(axis=0), np.quantile(ranks, [0.025, 0.975], axis=0, method="nearest")


def tipping_points(frame: pd.DataFrame) -> list[np.ndarray]:
    """The winner at each whole percent of each slider, which is less than the exact points."""
    indices, shares = _indices(frame), np.linspace(0, 1, 101)[:, None]
    sliders = np.vstack([np.repeat(np.eye(2), 5, axis=1), np.eye(10)])
    weights = (
        shares * own / own.sum() + (1 - shares) * (1 - own) / (1 - own).sum() for own in sliders
    )
    return [(grid @ indices.T).argmax(axis=1) for grid in weights]
