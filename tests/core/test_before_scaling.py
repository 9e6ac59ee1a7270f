"""Comparisons, failed measurements, failed runs and repeats."""

import numpy as np
import pandas as pd
import pytest
from core.tables import cost, kinds, nan, near, notice, ranks, scored

from strep_widgets import score


@pytest.mark.parametrize("role", ["dataset", "task", "environment"])
def test_each_comparison_has_its_own_best(role):
    scores = scored({"method": [*"abab"], role: [*"xxyy"], "q": [1, 2, 40, 10]})
    assert scores.indices["q"].tolist() == [0.5, 1, 1, 0.25]
    assert ranks(scores) == [2, 1, 1, 2]


def test_an_empty_setting_is_unknown_and_keeps_its_row():
    table = scored({"dataset": ["x", None, "", nan], "q": [1, 2, 4, 8]}).table
    assert table["dataset"].tolist() == ["x", "unknown", "unknown", "unknown"]
    assert table["score"].tolist() == [1, 0.25, 0.5, 1]


def test_a_role_may_span_several_columns():
    frame = pd.DataFrame({"m": [*"aba"], "gpu": "A100", "lib": [*"ppq"], "accuracy": [1, 2, 4]})
    table = score(frame, method="m", environment=["gpu", "lib"], scale="ratio").table
    assert table["environment"].tolist() == ["A100 / p", "A100 / p", "A100 / q"]
    assert table["score"].tolist() == [0.5, 1, 1]


@pytest.mark.parametrize(("independent", "filled"), [(True, 10), (False, nan)])
def test_a_task_independent_value_comes_from_the_same_method_and_setting(independent, filled):
    columns = {
        "method": [*"aaba"],
        "task": ["infer", "train", "train", "train"],
        "environment": ["cpu", "cpu", "cpu", "gpu"],
        "q": 1,
        "r": [10, nan, 5, nan],
    }
    scores = scored(columns, {"r": cost(independent_of_task=independent)})
    assert scores.measurements["r"].tolist() == near([10, filled, 5, nan])
    assert scores.indices["r"].tolist() == near([1, 5 / filled, 1, nan])


def test_infinity_is_missing():
    scores = scored({"q": [1, 2, 4], "r": [np.inf, -np.inf, 3]})
    assert scores.indices["r"].tolist() == near([nan, nan, 1])
    assert (notice(scores, "infinite").columns, notice(scores, "infinite").rows) == (("r",), (0, 1))


@pytest.mark.parametrize("name", ["size_mb", "params", "memory_mb", "energy_kwh", "co2_kg"])
def test_a_size_of_zero_or_less_was_not_measured(name):
    scores = score(
        pd.DataFrame({"model": [*"abcd"], "accuracy": 0.5, name: [0, -1, 2, 4]}), scale="ratio"
    )
    assert scores.indices[name].tolist() == near([nan, nan, 1, 0.5])
    assert notice(scores, "placeholder").rows == (0, 1)


@pytest.mark.parametrize("name", ["latency_ms", "price_usd"])
def test_a_time_or_price_of_zero_is_real_and_a_negative_one_is_not(name):
    scores = score(
        pd.DataFrame({"model": [*"abcd"], "accuracy": 0.5, name: [0, -1, 2, 4]}), scale="ratio"
    )
    assert scores.indices[name].tolist() == near([1, nan, 0.5, 0.25])


@pytest.mark.parametrize("keep_failed", [False, True])
def test_a_row_with_no_measurement_is_left_out(keep_failed):
    scores = scored({"q": [1, nan, 2], "r": [1, nan, 2]}, keep_failed=keep_failed)
    assert scores.table.index.tolist() == [0, 2]
    assert notice(scores, "empty_rows").rows == (1,)


def test_a_crashed_run_is_left_out_before_it_can_set_the_scale():
    columns = {"q": [1, nan, 2], "r": [10, 1, 20]}
    assert scored(columns).indices["r"].to_dict() == {0: 1, 2: 0.5}
    assert notice(scored(columns), "failed").rows == (1,)
    assert scored(columns, keep_failed=True).indices["r"].tolist() == [0.1, 1, 0.05]


def test_no_run_has_failed_where_nobody_reports_quality():
    scores = scored({"dataset": [*"xxyy"], "q": [1, 2, nan, nan], "r": [1, 2, 3, 6]})
    assert scores.table["score"].tolist() == [0.75, 0.75, 1, 0.5]
    assert scores.table["coverage"].tolist() == [1, 1, 1, 1]


def repeated(**more):
    return pd.DataFrame({"model": [*"aabb"], "accuracy": [0.2, 0.4, 0.5, 0.7], **more})


@pytest.mark.parametrize(
    "column",
    [
        {"seed": [0, 1, 0, 1]},
        {"fold": [0, 1, 0, 1]},
        {"run_id": ["k1", "k2", "k3", "k4"]},
        {"timestamp": pd.date_range("2024-01-01", periods=4, freq="h")},
    ],
    ids=lambda column: next(iter(column)),
)
def test_runs_that_differ_only_in_seed_or_the_like_are_averaged(column):
    scores = score(repeated(**column))
    assert scores.measurements["accuracy"].to_dict() == near({0: 0.3, 2: 0.6})
    assert notice(scores, "averaged").columns == tuple(column)


def test_runs_that_differ_in_a_setting_are_kept_apart():
    scores = score(repeated(batch_size=[1, 8, 1, 8]))
    assert scores.table["method"].tolist()[:2] == ["a (batch_size=1)", "a (batch_size=8)"]
    assert notice(scores, "variants").columns == ("batch_size",)


def test_runs_that_nothing_tells_apart_are_numbered():
    scores = score(repeated())
    assert scores.table["method"].tolist() == ["a #1", "a #2", "b #1", "b #2"]
    assert "numbered" in kinds(scores)


def test_repeats_mean_averages_whatever_differs():
    scores = score(repeated(batch_size=[1, 8, 1, 8]), repeats="mean", scale="ratio")
    assert scores.table["score"].tolist() == [0.5, 1]


def test_repeats_keep_names_each_seed():
    table = score(repeated(seed=[0, 1, 0, 1]), repeats="keep").table
    assert table["method"].tolist() == ["a (seed=0)", "a (seed=1)", "b (seed=0)", "b (seed=1)"]


def test_a_mean_of_repeats_passes_over_missing_ones():
    columns = {"method": [*"aaab"], "q": [1, 2, 3, 4], "r": [2, nan, 4, nan]}
    measured = scored(columns, repeats="mean").measurements
    assert measured.to_numpy().ravel().tolist() == near([2, 3, 4, nan])


def test_a_database_in_the_papers_format_is_taken_at_its_word(tmp_path):
    (tmp_path / "database.csv").write_text(
        "model,dataset,task,environment,accuracy,parameters\n"
        "a,d,t,e,0.2,0\na,d,t,e,0.4,4\nb,d,t,e,,8\n"
    )
    (tmp_path / "meta_properties.json").write_text(
        '{"accuracy": {"group": "Performance", "weight": 3, "maximize": true},'
        ' "parameters": {"group": "Complexity", "weight": 1, "maximize": true}}'
    )
    scores = score(tmp_path)
    assert [p.group for p in scores.schema.properties.values()] == ["quality", "complexity"]
    assert scores.table["score"].tolist() == [0.375, 0.875, 0.25]
    assert any(one.warns and "parameters" in one.columns for one in scores.notices)
    assert score(tmp_path, weights={"parameters": 1}).table["score"].tolist() == [0, 0.5, 1]
