"""The default scale, and which properties count on it."""

import numpy as np
import pandas as pd
import pytest
from core.tables import balanced, cost, kinds, merit, nan, near, notice, random_table, ranks, scored
from twins import in_page

from strep_widgets import StrepModel, analysis, score
from strep_widgets.core.blocks import one_comparison
from strep_widgets.core.restated import percentile_families
from strep_widgets.core.scores import outcome_of

LADDER = {"accuracy": [0.95, 0.9, 0.85, 0.8, 0.6], "latency_ms": [100, 40, 10, 4, 2]}
SCORES = [0.7752, 0.7962, 0.8386, 0.8271, 0.6869]


def ladder(**columns):
    return pd.DataFrame({"model": [*"abcde"], **LADDER, **columns})


def shares(scores, **where):
    block = one_comparison(outcome_of(scores), where or None)
    return {c.name: share for c, share in zip(block.columns, block.shares, strict=True)}


def test_a_case_worked_out_by_hand():
    scores = score(ladder())
    assert scores.indices["accuracy"].tolist() == near([1, 0.8991, 0.8035, 0.7132, 0.4051], 5e-5)
    assert scores.indices["latency_ms"].tolist() == near(
        [0.5503, 0.6934, 0.8736, 0.941, 0.9687], 5e-5
    )
    assert scores.table["score"].tolist() == near(SCORES, 5e-5)
    with_toy = pd.concat([ladder(), pd.DataFrame([["f", 0.1, 0.02]], columns=ladder().columns)])
    assert score(with_toy).table["score"].tolist() == near([*SCORES, 0.5058], 5e-5)


def by_the_book(values):
    """One comparison's scores, straight from the manual's rules."""
    values = values.dropna(axis=1, how="all")
    merits, costs = values.filter(like="q"), values.filter(like="r")
    ratios = pd.concat([merits / merits.max(), costs.min() / costs], axis=1)
    varies = values.nunique(dropna=False) > 1
    counts = varies & (values.notna().mean() >= 0.5)
    if not counts[merits.columns].any():
        counts[merits.columns] = varies[merits.columns]
    quality = ratios[merits.columns].loc[:, counts].fillna(0).mean(axis=1).fillna(0)
    contends = quality.round(12) >= round(0.8 * quality.max(), 12)
    logs = np.log(ratios)
    middle = np.exp(logs[contends].median().fillna(logs.median()))
    power = (np.log(0.85) / np.log(middle.clip(upper=1 - 1e-9))).clip(1, 20)
    groups = [
        ratios[merits.columns] ** power,
        (ratios / (ratios + middle))[costs.columns] ** (1 / 3),
    ]
    groups = [
        own[[c for c in part if counts[c]]]
        for own, part in zip(groups, (merits, costs), strict=True)
    ]
    return np.mean([own.fillna(0).mean(axis=1) for own in groups if own.shape[1]], axis=0)


@pytest.mark.parametrize("seed", range(6))
def test_many_comparisons_of_any_size_agree_with_plain_pandas_on_each(seed):
    frame = random_table(seed, rows=120, datasets=6, missing=0.13 * seed)
    frame = frame[frame.index // 6 < 2 + 4 * (frame.index % 6)]
    frame[["q1", "q2"]] = (frame[["q1", "q2"]] ** (0.02 + seed / 20)).round(2)
    found = balanced(frame).table["score"]
    for _, rows in frame.groupby("dataset"):
        expected = by_the_book(rows.drop(columns=["method", "dataset"]))
        assert found[rows.index].tolist() == near(expected.tolist(), 1e-9)


def seeded_field(seed):
    random = np.random.default_rng(seed)
    size = random.normal(size=6 + seed)
    return pd.DataFrame(
        {
            "model": [f"m{i}" for i in range(len(size))],
            "accuracy": 1 / (1 + np.exp(-random.normal(2 + 0.4 * size, 0.2))),
            "latency_p50_ms": random.lognormal(3 + size, 0.5),
            "memory_mb": random.lognormal(6 + size, 0.5),
        }
    )


def with_toy(frame):
    return pd.concat([frame, pd.DataFrame([["toy", 0.1, 1e-3, 1e-2]], columns=frame.columns)])


CHANGES = {
    "as an error": lambda f: f.assign(error_rate=1 - f.accuracy).drop(columns="accuracy"),
    "constant": lambda f: f.assign(params=7e9, f1=0.5),
    "percentiles": lambda f: f.assign(
        latency_p95_ms=1.4 * f.latency_p50_ms, latency_p99_ms=2.2 * f.latency_p50_ms
    ),
    "restated": lambda f: f.assign(energy_j=(65 * f.latency_p50_ms).round(1)),
    "toy": with_toy,
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_adds_no_information_moves_no_score(change):
    for seed in range(12):
        frame = seeded_field(seed)
        before, after = score(frame).table, score(CHANGES[change](frame)).table
        assert after["score"][: len(frame)].tolist() == near(before["score"].tolist(), 1e-9)
        assert after.method[after["rank"] == 1].item() == before.method[before["rank"] == 1].item()


def test_only_a_rate_within_its_whole_is_scaled_as_its_complement():
    def indices(values, unit):
        return balanced({"x": values}, {"x": merit(better="lower", unit=unit)})

    accuracy = balanced({"q": [100, 96, 90]}).indices["q"].tolist()
    assert indices([0, 4, 10], "%").indices["x"].tolist() == near(accuracy)
    assert "zero_best" not in kinds(indices([0, 4, 10], "%"))
    assert indices([50, 60, 120], "%").indices.equals(indices([50, 60, 120], "m").indices)


def test_rows_far_behind_a_lone_contender_keep_their_order():
    table = balanced({"x": [1, 5, 6, 7, 8]}, {"x": merit(better="lower")}).table
    assert (table["rank"].tolist(), "".join(table["rating"])) == ([1, 2, 3, 4, 5], "ABCDE")


def test_weights_and_limits_move_no_index_but_a_filter_does():
    plain, slow = score(ladder()), {"latency_ms": (5, None)}
    assert score(ladder(), weights={"latency_ms": 1}, limits=slow).indices.equals(plain.indices)
    assert score(ladder(), filters=slow).indices.equals(score(ladder()[:3]).indices)


def test_a_property_keeps_its_own_scale_or_fixed_end():
    columns, own = {"q": [1, 2, 3], "r": [4, 2, 1]}, {"q": merit(best=4), "r": cost(scale="log")}
    assert balanced(columns, own).indices.equals(scored(columns, own).indices)


def test_what_has_no_share_and_why():
    frame = ladder(
        params=7e9, f1=[0.5, 0.6, nan, nan, nan], energy_j=np.multiply(LADDER["latency_ms"], 3)
    )
    scores = score(frame)
    assert scores.table["score"].equals(score(ladder()).table["score"])
    assert scores.table["coverage"].tolist() == [1] * 5
    assert one_comparison(outcome_of(scores), None).default_parts.tolist() == [1, 1, 0, 0, 0]
    [[in_the_page]] = in_page("shortlist", [StrepModel(frame)])
    assert in_the_page["reasons"][2:] == [
        "Every method has the same value",
        "Only 2 of 5 methods report it",
        "Only restates Latency",
    ]
    assert notice(scores, "not_counted").columns == ("params", "f1")
    assert not notice(scores, "restated_cost").warns
    assert shares(scores.with_weights({"quality": 1, "f1": 1}))["f1"] == 0.5
    on_ratios = score(frame, scale="ratio")
    assert all(shares(on_ratios).values()) and notice(on_ratios, "restated_cost").warns


def test_a_group_with_nothing_that_counts_drops_out_unless_every_group_would():
    assert shares(balanced({"q": [1, 2], "r": [3, 3]})) == {"q": 1, "r": 0}
    assert shares(balanced({"q": [1, 1], "r": [3, 3]})) == {"q": 0.5, "r": 0.5}
    assert ranks(balanced({"q": [1, 2], "r": [3, 3]}, weights={"quality": 0, "resources": 1})) == [
        1,
        1,
    ]
    thin = {"q": [1, 2, nan, nan, nan], "r": [1, 2, 3, 4, 5]}
    assert shares(balanced(thin, keep_failed=True)) == {"q": 0.5, "r": 0.5}


def test_a_cost_is_restated_in_the_comparisons_where_it_is_in_step():
    time = np.array(LADDER["latency_ms"], dtype=float)
    parts = [
        ladder(device="estimated", energy_j=7 * time),
        ladder(device="metered", energy_j=time * [7, 9, 5, 8, 12]),
    ]
    scores = score(pd.concat(parts, ignore_index=True))
    assert shares(scores, environment="estimated")["energy_j"] == 0
    assert shares(scores, environment="metered")["energy_j"] == 0.25
    assert "in some comparisons" in notice(scores, "restated_cost").message


def test_percentiles_share_one_weight():
    scores = score(seeded_field(0).assign(latency_p99_ms=[9, 80, 30, 20, 70, 400]))
    assert shares(scores) == near(
        {"accuracy": 0.5, "latency_p50_ms": 0.125, "memory_mb": 0.25, "latency_p99_ms": 0.125}
    )


@pytest.mark.parametrize(
    ("names", "kind", "together"),
    [
        (["latency_p50", "latency_p95", "latency_p99.9"], cost, True),
        (["Median TTFT (ms)", "P99 TTFT (ms)"], cost, True),
        (["latencyP50", "latencyP99"], cost, True),
        (["latency_ms", "99th percentile latency"], cost, True),
        (["50%", "95%"], cost, True),
        (["ttft_p50", "tpot_p50"], cost, False),
        (["latency_fp16", "latency_fp32"], cost, False),
        (["time_mean", "time_max"], cost, False),
        (["latency_q4", "latency_q8"], cost, False),
        (["latency_p100", "latency_v100"], cost, False),
        (["P5", "P10"], merit, False),
        (["accuracy 1%", "accuracy 10%"], merit, False),
    ],
)
def test_which_names_are_percentiles_of_one_measurement(names, kind, together):
    assert [*percentile_families(dict.fromkeys(names, kind()))] == (names if together else [])


def test_a_lead_that_rests_on_rivals_gaps_is_said_to():
    columns = {"q1": [80, 90, 70], "q2": [50, nan, 40], "r": [2, 2, 3]}
    found = notice(balanced(columns), "lead_on_gaps")
    assert (found.columns, found.rows) == (("q2",), (0,))
    assert "'b' lacks 'q2'" in found.finding
    assert "lead_on_gaps" not in kinds(balanced(columns | {"q1": [80, 79, 70]}))
    assert "lead_on_gaps" not in kinds(balanced(columns, missing="skip"))


def test_the_analyses_follow_the_scale():
    scores = score(ladder(params=7e9))
    table = scores.table
    assert analysis.gap(scores, "c", "a")["gap"].sum() == near(table.score[2] - table.score[0])
    assert analysis.score_range(scores)["highest"].tolist() == near(table["score"].tolist())
    assert analysis.across_datasets(scores).index[0] == "c"
    for tip in analysis.tipping_points(scores).query("name == 'quality'").itertuples():
        for share, winner in (
            (tip.share - 1e-6, tip.winner_below),
            (tip.share + 1e-6, tip.winner_above),
        ):
            moved = scores.with_weights({"quality": share, "resources": 1 - share}).table
            assert moved.query("rank == 1")["method"].item() == winner


@pytest.mark.parametrize(("name", "whole"), [("top1_err", 100), ("error", 1), ("test_error", 1)])
def test_the_usual_names_of_an_error_rate_score_as_its_accuracy(name, whole):
    costs = pd.DataFrame({"model": [*"abcde"], "latency_ms": [100, 40, 10, 4, 2]})
    accuracy = np.array([0.95, 0.9, 0.85, 0.8, 0.6])
    one, other = costs.assign(accuracy=accuracy), costs.assign(**{name: whole * (1 - accuracy)})
    assert score(other).table["score"].tolist() == pytest.approx(score(one).table["score"].tolist())
