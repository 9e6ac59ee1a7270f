"""Python and the browser's TypeScript agree, on seeded random tables."""

import numpy as np
import pandas as pd
import pytest
from samples import seeded
from twins import in_page

from strep_widgets import Property, StrepModel, analysis
from strep_widgets.core.rules import AGGREGATES


def awkward_model(seed, aggregate):
    """Ties, holes, zeros, negative and mixed values, and every kind of scale and boundary."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    size = int(pick(4, 9, 40))
    frame = pd.DataFrame({"model": np.arange(size).astype(str), "set": random.integers(0, 2, size)})
    properties = {}
    for j in range(int(pick(1, 3, 6))):
        values = pick(
            random.lognormal(0, 2, size),
            random.integers(0, 4, size).astype(float),
            random.normal(0, 1, size),
            -random.random(size),
            np.ones(size),
        )
        frame[f"c{j}"] = np.where((random.random(size) < pick(0, 0.3)) & (j > 0), np.nan, values)
        bounds = pick({}, {}, {"best": 2.0}, {"worst": 0.5})
        properties[f"c{j}"] = Property(
            group=pick("quality", "resources", "complexity"),
            better=pick("higher", "lower"),
            scale=pick("ratio", "ratio", "log", "range"),
            zero_is_missing=False,
            **bounds,
        )
    weights = {p.group: pick(0, 1, 2.5) for p in properties.values()} | {"c0": pick(1, 0.3)}
    return StrepModel(
        frame,
        method="model",
        dataset="set",
        properties=properties,
        keep_failed=True,
        weights=weights,
        aggregate=aggregate,
        missing=pick("zero", "skip"),
        boundaries=pick("comparison", "database", (0.8, 0.6, 0.4, 0.2)),
        limits=pick(None, {"c0": (None, 1)}),
    )


def number(value):
    return np.nan if value is None else value


def letter(grade):
    return "ABCDE-"[grade]


@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_scores_ranks_and_ratings_agree(aggregate):
    models = [awkward_model(seed, aggregate) for seed in range(40)]
    for model, rows in zip(models, in_page("scores", models), strict=True):
        scores = model.scores
        table = scores.table.fillna({c: "-" for c in scores.table if c.endswith("rating")})
        indices, ratings = scores.indices, scores.ratings.astype(object).fillna("-")
        rows = sorted(rows, key=lambda row: row["position"])
        groups = model._state.evaluations.groups
        np.testing.assert_allclose([number(r["score"]) for r in rows], table.score, atol=2e-12)
        assert [row["rank"] for row in rows] == table["rank"].fillna(0).tolist()
        assert [letter(row["grade"]) for row in rows] == table.rating.tolist()
        for label, row in zip(table.index, rows, strict=True):
            for name, index in row["indices"].items():
                assert number(index) == pytest.approx(indices.at[label, name], nan_ok=True)
                assert letter(row["grades"][name]) == ratings.at[label, name]
            for place, (value, grade) in row["groups"].items():
                own = table.at[label, f"{groups[int(place)]}_score"]
                assert number(value) == pytest.approx(own, nan_ok=True)
                assert letter(grade) == table.at[label, f"{groups[int(place)]}_rating"]


@pytest.mark.parametrize("aggregate", ["mean", "geometric"])
@pytest.mark.parametrize("seed", range(3))
def test_the_analyses_agree(aggregate, seed):
    frame = seeded(12, datasets=3, holes=0.05, seed=seed).drop(index=[14, 30])
    model = StrepModel(
        frame, aggregate=aggregate, keep_failed=True, weights={"quality": 2, "resources": 1}
    )
    [found], scores, where = in_page("analyses", [model]), model.scores, {"dataset": "d0"}
    first = scores.table.dataset == "d0"

    for wins, near in zip(found["wins"], (False, True), strict=True):
        drawn = analysis.robustness(scores, near=near, where=where)
        np.testing.assert_allclose(wins, drawn.win_share, atol=1e-9)
    drawn = analysis.robustness(scores, where=where)
    assert found["ranks"] == drawn[["rank_low", "rank_high"]].to_numpy().tolist()
    assert found["front"] == analysis.pareto(scores)[first].tolist()
    ranges = analysis.score_range(scores, where=where)
    np.testing.assert_allclose(found["ranges"], ranges[["lowest", "highest"]], atol=1e-9)

    tips = analysis.tipping_points(scores, where=where)
    tips = tips[tips["name"] == "quality"]
    assert [winner for _, winner in found["reigns"][1:]] == tips["winner_above"].tolist()
    np.testing.assert_allclose([at for at, _ in found["reigns"][1:]], tips["share"], atol=1e-3)

    alone = StrepModel(frame[first], aggregate=aggregate, keep_failed=True, weights=model.weights)
    fragile = [n for n in alone.scores.notices if n.kind == "fragile_winner"]
    assert [found["without"]] == ([frame.model[n.rows[0]] for n in fragile] or [None])
