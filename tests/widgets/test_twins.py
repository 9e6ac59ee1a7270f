"""Python and the browser's TypeScript agree, on seeded random tables."""

import numpy as np
import pandas as pd
import pytest
from samples import seeded
from twins import in_page

from strep_widgets import Property, StrepModel, analysis
from strep_widgets.core.blocks import comparisons
from strep_widgets.core.rules import AGGREGATES
from strep_widgets.core.scores import outcome_of
from strep_widgets.core.units import significant
from strep_widgets.core.winner_warnings import lead_on_gaps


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
            random.random(size),
            3 * frame.get("c0", 1),
        )
        name = pick(f"c{j}", f"tail_p9{j}") if j else "c0"
        frame[name] = np.where(
            (random.random(size) < pick(0, 0, 0.3, 0.7)) & (j > 0), np.nan, values
        )
        bounds = pick({}, {}, {"best": 2.0}, {"worst": 0.5})
        properties[name] = Property(
            group=pick("quality", "resources", "complexity"),
            better=pick("higher", "lower"),
            scale=pick("ratio", "ratio", "log", "range", "ratio" if bounds else "percentile"),
            unit=pick("", "fraction", "%", "ms"),
            label=pick(f"C{j}", f"Top-{j} Accuracy", f"Number of Parts{j}", f"Part {j} size"),
            zero_is_missing=False,
            **bounds,
        )
    weights = {p.group: pick(0, 1, 2.5) for p in properties.values()} | pick(
        {"c0": 0.3}, {properties["c0"].group: 1}
    )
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
        scale=pick("balanced", "balanced", "ratio", "percentile"),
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


def test_the_picks_the_winners_and_what_counts_agree():
    models = [awkward_model(seed, AGGREGATES[seed % 7 % 5]) for seed in range(100, 220)]
    models += [StrepModel(seeded(60, holes=0.1, seed=seed), keep_failed=True) for seed in range(10)]
    for model, found in zip(models, in_page("shortlist", models), strict=True):
        outcome = outcome_of(model.scores)
        lists = analysis.shortlist(model.scores, tolerance=model.tolerance)
        blocks = {block.names()[0]: block for block in comparisons(outcome) if block.ranked.any()}
        assert len(found) == len(blocks)
        for own in found:
            [block] = (block for block in blocks.values() if own["firsts"][0] in block.names())
            listed = lists[lists.dataset == block.setting("dataset")]
            columns = ["pick", "method", "quality_kept", "times_cheaper"]
            assert [[number(cell) for cell in pick] for pick in own["picks"]] == [
                pytest.approx(pick, nan_ok=True) for pick in listed[columns].to_numpy().tolist()
            ]
            first = next(row for row in outcome.order if row in block.rows)
            assert own["firsts"][1:] == [model.scores.table.method.iloc[first]] * 2
            assert [bool(why) for why in own["reasons"]] == (block.default_parts < 1).tolist()
            gaps = lead_on_gaps(block)
            assert own["gaps"] == (
                gaps and [block.names()[gaps.rival], gaps.count, [c.name for c in gaps.columns]]
            )


def test_what_it_takes_to_win_agrees():
    models = [awkward_model(seed, AGGREGATES[seed % 9 % 5]) for seed in range(300, 330)]
    for model, (name, needed) in zip(models, in_page("to-win", models), strict=True):
        expected = analysis.to_win(model.scores, name)["needed"].tolist()
        assert [*map(number, needed)] == pytest.approx(expected, rel=1e-5, abs=1e-9, nan_ok=True)


def test_failed_runs_and_test_sizes_agree():
    frame = seeded(12)[["model", "accuracy", "latency_ms"]].astype({"latency_ms": object})
    frame.loc[frame["accuracy"].idxmax(), "latency_ms"] = "OOM"
    properties = {"accuracy": Property(samples=200), "latency_ms": Property()}
    model = StrepModel(frame, properties=properties)
    [rows], [[found]] = in_page("scores", [model]), in_page("statistics", [model], ["score"])
    table, noise = model.scores.table, analysis.noise(model.scores)
    assert table["rank"].isna().sum() == 1
    assert [row["rank"] for row in rows] == table["rank"].fillna(0).tolist()
    np.testing.assert_allclose([number(row["score"]) for row in rows], table["score"])
    for row, interval in found["intervals"].items():
        own = noise.iloc[int(row)]
        assert interval["score"] == pytest.approx([own.score_low, own.score_high])
        assert own.score_low < own.score_high


def test_a_picks_lead_is_within_the_noise_where_its_own_figure_is_unsteady():
    frame = pd.DataFrame({"model": [*"aaaabbbb"], "fold": [*range(4)] * 2})
    wobble = np.tile([0.05, -0.02, 0, -0.03], 2)
    steady = 0.8 + wobble + [0.011, 0.01, 0.009, 0.01, 0, 0, 0, 0]
    unsteady = 0.8 + wobble + [0.04, -0.02, 0.03, -0.01, 0, 0, 0, 0]
    models = [
        StrepModel(frame.assign(accuracy=quality, latency_ms=1 / speed))
        for quality, speed in ((steady, unsteady), (unsteady, steady), (steady, steady))
    ]
    assert [own["withinNoise"] for [own] in in_page("shortlist", models)] == [
        [False, False, True],
        [True, True, False],
        [False, False, False],
    ]


def test_the_best_value_holds_over_just_the_stated_weights():
    models = [StrepModel(seeded(40, seed=seed)) for seed in range(6)]
    for model, [found] in zip(models, in_page("shortlist", models), strict=True):
        low, high = found["span"]
        for share in (low - 1e-4, low + 1e-4, high - 1e-4, high + 1e-4):
            if 0 < share < 1:
                scores = model.scores.with_weights({"quality": share, "resources": 1 - share})
                picks = analysis.shortlist(scores)[["pick", "method"]].to_numpy().tolist()
                assert (picks[1] in [pick[:2] for pick in found["picks"]]) == (low < share < high)


@pytest.mark.parametrize("aggregate", ["mean", "geometric"])
@pytest.mark.parametrize(("seed", "scale"), [(0, "balanced"), (1, "ratio"), (2, "ratio")])
def test_the_analyses_agree(aggregate, seed, scale):
    frame = seeded(12, datasets=3, holes=0.05, seed=seed).drop(index=[14, 30])
    rules = {"aggregate": aggregate, "scale": scale, "keep_failed": True}
    model = StrepModel(frame, **rules, weights={"quality": 2, "resources": 1})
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
    assert [winner for _, winner in found["tippingPoints"][1:]] == tips["winner_above"].tolist()
    np.testing.assert_allclose(
        [at for at, _ in found["tippingPoints"][1:]], tips["share"], atol=1e-3
    )

    alone = StrepModel(frame[first], **rules, weights=model.weights)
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
