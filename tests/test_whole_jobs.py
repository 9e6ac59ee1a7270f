"""Whatever can be scored can also be explored, labelled and published."""

import itertools
import json

import pandas as pd
import pytest

from strep_widgets import Label, StrepExplorer, analysis, charts, export, score

SETTING = ["dataset", "task", "environment"]


def publish(explorer, folder):
    scores = explorer.model.scores
    winner = scores.table.query("rank == 1").iloc[0]
    where = winner[SETTING].to_dict()
    assert "Rank 1 of" in Label(scores, winner.method, where=where).to_svg()
    assert "toprule" in export.to_latex(explorer, where=where, top=5)
    assert charts.scatter(scores, where=where).to_dict(validate=False)["layer"]
    assert analysis.across_datasets(scores)["wins"].sum() >= 1
    export.to_html(explorer, folder / "report.html")
    explorer.model.save_settings(folder / "settings.json")
    again = StrepExplorer(explorer.model.data, settings=folder / "settings.json")
    assert again.model.scores.table.equals(scores.table)


def test_every_sample_table(shared, tmp_path):
    for name in json.loads((shared / "tables" / "expected.json").read_text("utf-8")):
        publish(StrepExplorer(shared / "tables" / name), tmp_path)


@pytest.mark.parametrize(("column", "role"), [*itertools.permutations(SETTING, 2)])
def test_a_column_named_after_another_role(column, role, tmp_path):
    frame = pd.DataFrame({"model": [*"abab"], column: [*"xxyy"], "accuracy": [0.8, 0.9, 0.7, 0.6]})
    publish(StrepExplorer(frame, **{role: column}), tmp_path)
    for key in (column, role):
        found = analysis.across_datasets(score(frame, **{role: column}), where={key: "y"})
        assert found.index[0] == "a"


def test_a_pipelines_settings_make_short_names():
    grid = {
        "param_scale": ["StandardScaler()", "MinMaxScaler()"],
        "param_svc__C": [1, 10],
        "param_svc__tol": [0.1, 0.2],
        "param_pca__tol": [0.3, 0.4],
    }
    table = score(pd.DataFrame(grid).assign(mean_test_score=[0.9, 0.8], mean_fit_time=1.0)).table
    assert table.method[0] == "scale=StandardScaler, C=1, svc__tol=0.1, pca__tol=0.3"


def test_what_is_published_states_the_limits():
    frame = pd.DataFrame({"model": [*"abc"], "accuracy": [0.9, 0.8, 0.7], "latency_ms": [60, 9, 1]})
    scores = score(frame, limits={"latency_ms": (None, 50), "accuracy": (0.75, None)})
    for text in (Label(scores, "b").to_svg(), export.to_markdown(scores)):
        assert "Accuracy ≥ 75.0 %" in text and "Latency ≤ 50.0 ms" in text


def test_the_top_of_a_table_says_so_and_bolds_only_the_best_of_all():
    frame = pd.DataFrame({"model": [*"abc"], "accuracy": [0.9, 0.8, 0.7], "latency_ms": [60, 9, 1]})
    text = export.to_markdown(score(frame, scale="ratio"), top=1)
    assert (
        "| 1 | c | **0.889** | A | 70.0 | **1.00** |" in text and "The best 1 of 3 methods." in text
    )


RUNS = pd.DataFrame(
    {
        "model": [*"aabb"],
        "seed": [0, 1, 0, 1],
        "accuracy": [0.7, 0.9, 0.82, 0.84],
        "train_time": [2.0, 2.0, 1.0, 1.0],
    }
)


@pytest.mark.parametrize("name", ["method", "dataset", "rank", "score", "win_share", "order"])
def test_an_index_may_have_any_name(name):
    scores = score(RUNS.set_axis(pd.Index([5, 6, 7, 8], name=name)), method="model", dataset=[])
    for chart in ("across_datasets", "robustness", "scatter", "star", "environments"):
        assert getattr(charts, chart)(scores).to_dict(validate=False)


@pytest.mark.parametrize("column", ["run_name", "checkpoint", "name", "output_dir"])
def test_seeds_are_averaged_although_each_run_has_a_name(column):
    table = score(RUNS.assign(**{column: ["a0", "a1", "b0", "b1"]}), method="model").table
    assert table.method.tolist() == ["a", "b"]


def test_variants_with_a_seed_each_stay_apart():
    frame = RUNS.assign(seed=[1, 2, 3, 4], checkpoint=["a-s", "a-l", "b-s", "b-l"])
    assert len(score(frame).table) == 4


def test_a_transposed_groupby_is_turned_back():
    means = RUNS.assign(dataset=[*"xyxy"]).drop(columns="seed").groupby(["model", "dataset"]).mean()
    assert score(means.T).table.equals(score(means).table)


def test_a_margins_row_is_warned_of_and_an_ablations_all_is_not():
    margins = RUNS.drop(columns="seed").pivot_table(index="model", margins=True)
    assert "margins" in [notice.kind for notice in score(margins).notices]
    margins.loc["All", "accuracy"] = 0.95
    assert "margins" not in [notice.kind for notice in score(margins).notices]
