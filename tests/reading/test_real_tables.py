"""Real tables against their model-labelled readings, and the paper's databases."""

import json
from functools import cache

import pandas as pd
import pytest

from strep_widgets import StrepError, read_results, score
from strep_widgets.core.schema import ROLES


@pytest.fixture(scope="module")
def scored(shared):
    return cache(lambda name: score(shared / "tables" / name))


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "tables" / "expected.json").read_text("utf-8"))


def decisions(schema, right):
    for role in ROLES:
        allowed = [right[role], *right["also_ok"].get(role, [])]
        yield role, any(name in allowed for name in getattr(schema, role) or [None])
    for name, wanted in right["properties"].items():
        found = schema.properties.get(name)
        yield name, found is not None and {"group": found.group, "better": found.better} == wanted
    for name in right["not_properties"]:
        yield name, name not in schema.properties


def test_column_decisions(scored, expected):
    made = [
        (name, column, is_right)
        for name, right in expected.items()
        for column, is_right in decisions(scored(name).schema, right)
    ]
    wrong = [decision for decision in made if not decision[2]]
    assert len(made) > 100
    assert len(wrong) <= 0.03 * len(made), wrong


def test_no_direction_is_reversed_unmarked(scored, expected):
    for name, right in expected.items():
        known = right["properties"] | right["if_scored"]
        for column, found in scored(name).schema.properties.items():
            assert found.guessed or found.better == known[column]["better"], (name, column)


def test_a_schema_reproduces_every_reading(shared, scored, expected):
    for name in expected:
        first = scored(name)
        again = score(shared / "tables" / name, schema=first.schema)
        assert again.schema == first.schema
        pd.testing.assert_frame_equal(again.table, first.table)


def test_unknown_sizes_do_not_win(shared, scored):
    unknown = pd.read_csv(shared / "tables" / "open_llm_leaderboard.csv")["Parameters"] == 0
    scores = scored("open_llm_leaderboard.csv")
    assert unknown.sum() == 79
    assert scores.measurements["Parameters"].isna().equals(unknown)
    assert scores.table["rank"][unknown].min() > 1


def test_folds_are_averaged_without_the_crashed_ones(shared, scored, notices):
    runs = pd.read_csv(shared / "tables" / "amlb_results.csv").dropna(subset="acc")
    means = runs.groupby(["framework", "task"], sort=False)["duration"].mean()
    scores = scored("amlb_results.csv")
    assert scores.measurements["duration"].tolist() == pytest.approx(means.tolist())
    assert len(notices(scores)["failed"].rows) == 23


def test_the_two_timm_tables_joined(shared):
    accuracy = pd.read_csv(shared / "tables" / "timm_imagenet.csv")
    speed = pd.read_csv(shared / "tables" / "timm_benchmark_infer.csv")
    accuracy["arch"] = accuracy["model"].str.partition(".")[0]
    both = accuracy.merge(speed, left_on=["arch", "img_size"], right_on=["model", "infer_img_size"])
    scores = score(both)
    assert scores.schema.method == ("model_x",)
    assert list(scores.schema.properties) == [
        *("top1", "top5", "param_count_x"),
        *("infer_samples_per_sec", "infer_gmacs", "infer_macts"),
    ]
    assert not any(notice.warns for notice in scores.notices)


@pytest.mark.parametrize(
    ("folder", "size", "icons"),
    [
        ("imagenet_classification", (232, 9), {"fsize": "size", "power_draw": "energy"}),
        ("dnn_forecasting", (1311, 9), {"MASE": "error", "running_time": "time"}),
        ("robustbench", (193, 9), {"clean_acc": "accuracy", "autoattack_acc": "robustness"}),
        ("paperswithcode", (4863, 511), {"gflops": "compute", "params_(m)": "parameters"}),
    ],
)
def test_the_papers_folders(shared, folder, size, icons):
    path = shared / "strep" / "databases" / folder
    with pytest.raises(StrepError, match="allow_pickle=True"):
        read_results(path)
    scores = score(read_results(path, allow_pickle=True))
    assert (len(scores.table), len(scores.schema.properties)) == size
    assert {name: scores.schema.properties[name].icon for name in icons} == icons
