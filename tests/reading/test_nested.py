"""One table of results in every nesting that scripts write."""

import json
from itertools import permutations

import pytest

from strep_widgets import read_results, score

VALUES = {
    (method, dataset, metric): round(base + 0.1 * m + 0.01 * d, 2)
    for m, method in enumerate(["lstm", "xgboost"])
    for d, dataset in enumerate(["mnist", "svhn"])
    for metric, base in (("acc", 0.7), ("time", 2.5))
}
A, B = {"acc": 0.9, "time": 2.5}, {"acc": 0.8, "time": 1.5}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "r.json").write_text(json.dumps(content))
        return tmp_path / "r.json"

    return save


def column(scores, word):
    name = next(name for name in scores.measurements if word in name)
    return dict(zip(scores.table["method"], scores.measurements[name].round(6), strict=True))


@pytest.mark.parametrize("order", [*permutations(range(3))])
@pytest.mark.parametrize(
    "leaf",
    [lambda v: v, lambda v: {"mean": v, "std": 0.01}, lambda v: [v - 0.05, v + 0.05]],
    ids=["number", "mean and spread", "folds"],
)
def test_method_dataset_and_metric_in_any_order(order, leaf):
    document = {}
    for path, value in VALUES.items():
        first, second, third = (path[at] for at in order)
        document.setdefault(first, {}).setdefault(second, {})[third] = leaf(value)
    scores = score({"date": "2024-05-01", "results": document})
    found = scores.measurements.set_axis(scores.table["method"]).stack().dropna().round(6)
    assert sorted(zip(found.index.get_level_values(0), found, strict=True)) == sorted(
        (path[0], value) for path, value in VALUES.items()
    )


NESTINGS = {
    "by metric": {"n": 5, "acc": {"a": 0.9, "b": 0.8}, "time": {"a": 2.5, "b": 1.5}},
    "by one metric": {"host": "x", "acc": {"a": 0.9, "b": 0.8}},
    "beside the best": {"best_model": "a", "best_acc": 0.9, "models": {"a": A, "b": B}},
    "beside a summary": {"a": A, "b": B, "summary": {"acc": 0.85, "count": 2}},
    "named like a detail": {"a": A, "b": B, "config": {"lr": 0.1}, "per_class": {"cat": {"n": 1}}},
    "beside their names": {"names": ["a", "b"], "rows": [{"model": "a"} | A, {"model": "b"} | B]},
    "in two parts": {
        "scores": {"a": {"acc": 0.9}, "b": {"acc": 0.8}},
        "costs": {"a": {"time": 2.5}, "b": {"time": 1.5}},
    },
    "beside ratios": {
        "engines": {"a": A, "b": B},
        "comparisons": {"a_vs_b": {"speedup": 0.6}, "b_vs_a": {"speedup": 1.7}},
    },
    "with a gap": {
        "x": {"acc": {"a": 0.9, "b": 0.8}, "time": None},
        "mnist": {"acc": {"a": 0.9, "b": 0.8}, "time": {"a": 2.5, "b": 1.5}},
        "svhn": {"acc": {"a": 0.9, "b": 0.8}, "time": True},
    },
    "as long as the seeds": {"seeds": [0, 1], "rows": [{"model": "a"} | A, {"model": "b"} | B]},
    "columns with settings": {"model": ["a", "b"], "acc": [0.9, 0.8], "args": [{"k": 1}, {"k": 2}]},
    "by variant": {
        "a": {"open-data": "no", "acc": {"base": 0.9, "plus": 0.5}},
        "b": {"open-data": "yes", "acc": {"base": 0.8, "plus": 0.4}},
    },
    "by split": {"test": {"a": A, "b": B}, "train": {"a": B, "b": A}},
    "runs within records": [
        {"model": "a", "runs": [{"seed": 0, "acc": 0.85}, {"seed": 1, "acc": 0.95}]},
        {"model": "b", "runs": [{"seed": 0, "acc": 0.8}]},
    ],
    "folds within records": [{"model": "a", "acc": [0.85, 0.95]}, {"model": "b", "acc": [0.8]}],
    "methods within a record": [{"dataset": "x", "results": {"a": A, "b": B}}],
    "methods within a dataset": {
        "x": {"rows": 100, "models": {"a": A, "b": B}},
        "y": {"rows": 200, "models": {"a": A, "b": B}},
    },
    "a list for each dataset": {name: [{"model": "a"} | A, {"model": "b"} | B] for name in "xy"},
    "curves": {
        "a": {"loss": [3, 2, 1], "val_acc": [0.1, 0.5, 0.9]},
        "b": {"loss": [4, 3, 2], "val_acc": [0.2, 0.6, 0.8]},
    },
    "with layers": {"a": {"time": 1, "layers": [8, 8], "test": A}, "b": {"time": 2, "test": B}},
}


@pytest.mark.parametrize("name", NESTINGS)
def test_each_method_keeps_its_result(saved, name):
    for data in (saved(NESTINGS[name]), NESTINGS[name]):
        assert column(score(data), "acc") == {"a": 0.9, "b": 0.8}


def test_a_method_named_like_a_detail_is_kept():
    assert column(score({"with_history": A, "plain": B}), "acc") == {
        "with_history": 0.9,
        "plain": 0.8,
    }


def test_the_keys_name_runs_of_one_model():
    scores = score({"wide": {"model": "net"} | A, "deep": {"model": "net"} | B})
    assert column(scores, "acc") == {"wide": 0.9, "deep": 0.8}


def test_a_part_is_read_on_request(saved):
    path = saved(NESTINGS["a list for each dataset"])
    assert score(path).table["dataset"].tolist() == [*"xxyy"]
    assert read_results(path, sheet="y").frame["model"].tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "document",
    [
        {"oak": A},
        {"oak": A, "elm": {"error": "OOM"}},
        {"elm": {}, "oak": A},
        {"mse_loss": A, "focal_loss": B},
        {"default": A, "best": B},
    ],
)
def test_few_or_unlike_records_are_rows_all_the_same(saved, document):
    assert read_results(saved(document)).frame.index.tolist() == [*document]
