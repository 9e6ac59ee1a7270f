"""Python and the browser's TypeScript agree, on seeded random tables."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from samples import seeded
from twins import in_page

from strep_widgets import Property, StrepModel, analysis
from strep_widgets.core.blocks import block_of, matching
from strep_widgets.core.rules import AGGREGATES
from strep_widgets.core.scores import outcome_of
from strep_widgets.core.trade_offs import trade_off
from strep_widgets.core.units import significant


def awkward_model(seed, aggregate):
    """Ties, holes, zeros, negative and mixed values, and every kind of scale, filter and limit."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    size = int(pick(4, 9, 40))
    frame = pd.DataFrame({"model": np.arange(size).astype(str), "set": random.integers(0, 2, size)})
    frame["family"] = ["x", "y", *random.choice(["x", "y", "z", None], size - 2)]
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
            scale=pick("ratio", "ratio", "log", "range", "ratio" if bounds else "percentile"),
            unit=pick("", "fraction", "ms"),
            label=pick(f"C{j}", f"Top-{j} Accuracy", f"Number of Parts{j}", f"Part {j} size"),
            zero_is_missing=False,
            **bounds,
        )
    weights = {p.group: pick(0, 1, 2.5) for p in properties.values()} | {"c0": pick(1, 0.3)}
    merits = [name for name, p in properties.items() if p.group == "quality"]
    # The first row passes every filter, and its value is within 1e-9 of a limit.
    first = frame.c0[0]
    filters = (
        {"c0": (first, None)},
        {"family": ["x", "z"]},
        {"family": {"without": ["y"]}, "model": {"without": ["2"]}},
        {"model": ["0", "1", "3"]},
    )
    return StrepModel(
        frame,
        method="model",
        attributes=["family"],
        scale=pick("ratio", "percentile"),
        filters=pick(None, None, *filters),
        tolerance=pick(0, 0.01, 0.3, dict.fromkeys(merits[:2], 1) or 1),
        dataset="set",
        properties=properties,
        keep_failed=True,
        weights=weights,
        aggregate=aggregate,
        missing=pick("zero", "skip"),
        boundaries=pick("comparison", "database", (0.8, 0.6, 0.4, 0.2)),
        limits=pick(None, {"c0": (None, 1)}, {"c0": (None, first - 1e-10 * abs(first))}),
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


def trade_offs(scores, listed):
    """Each method of a comparison's shortlist against the first."""
    where = {"dataset": listed.dataset.iloc[0]}
    outcome = outcome_of(scores)
    block = block_of(outcome, matching(outcome.evaluations, where))
    rows = outcome.evaluations.labels[block.rows].get_indexer(listed.row.unique())
    return [trade_off(block, row, rows[0]) for row in rows]


def test_the_shortlists_and_their_words_agree():
    models = [awkward_model(seed, "mean") for seed in range(100, 220)]
    models += [StrepModel(seeded(60, holes=0.1, seed=seed), keep_failed=True) for seed in range(10)]
    for model, found in zip(models, in_page("shortlist", models), strict=True):
        wanted = analysis.shortlist(model.scores, tolerance=model.tolerance)
        lists = [listed for _, listed in wanted.groupby("dataset", sort=False, observed=True)]
        assert sorted(sorted(own["picks"]) for own in found) == sorted(
            listed[["pick", "method"]].to_numpy().tolist() for listed in lists
        )
        assert sorted(own["tradeOffs"] for own in found) == sorted(
            trade_offs(model.scores, listed) for listed in lists
        )


def test_the_best_value_holds_over_just_the_stated_weights():
    models = [StrepModel(seeded(40, seed=seed)) for seed in range(6)]
    for model, [found] in zip(models, in_page("shortlist", models), strict=True):
        low, high = found["span"]
        for share in (low - 1e-4, low + 1e-4, high - 1e-4, high + 1e-4):
            if 0 < share < 1:
                scores = model.scores.with_weights({"quality": share, "resources": 1 - share})
                picks = analysis.shortlist(scores)[["pick", "method"]].to_numpy().tolist()
                assert (picks[1] in found["picks"]) == (low < share < high)


@pytest.mark.parametrize("size", [10, 11])
@pytest.mark.parametrize("quality", ["accuracy", "error"])
def test_the_offered_limit_keeps_the_rows_that_pythons_does(size, quality):
    steps = np.arange(size)
    frame = pd.DataFrame({"model": [f"m{i}" for i in steps], "latency_ms": 10.0**steps})
    frame[quality] = 0.5 + (0.01 if quality == "accuracy" else -0.01) * steps
    model = StrepModel(frame)
    [[found]] = in_page("shortlist", [model])
    [notice] = [n for n in model.scores.notices if n.kind == "poor_winner"]
    model.limits = ast.literal_eval(re.search(r"limits=(\{.*\})", notice.message)[1])
    assert found["half"] == model.scores.table["rank"].notna().tolist()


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


def test_the_scatters_front_and_the_writing_of_numbers_agree():
    random = np.random.default_rng(0)
    numbers = [
        0,
        999.5,
        0.125,
        9.995e8,
        *(random.normal(size=300) * 10.0 ** np.tile(range(-15, 15), 10)),
    ]
    model = StrepModel(seeded(300)[["model", "accuracy", "latency_ms"]])
    [found] = in_page("plain", [model], numbers)
    assert sorted(found["front"]) == np.flatnonzero(analysis.pareto(model.scores)).tolist()
    assert found["texts"] == [[significant(value, 2), significant(value)] for value in numbers]
