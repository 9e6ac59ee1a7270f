"""Names that say less, or something else, than the cells do."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from strep_widgets import score

FIVE = pd.DataFrame({"model": [*"abcde"], "accuracy": [0.71, 0.74, 0.83, 0.62, 0.77]})


def leaders(scores):
    return scores.table.query("rank == 1")["method"].tolist()


@pytest.mark.parametrize("column", ["fold_index", "seed_no", "trial_idx", "cv_split"])
def test_a_numbered_repeat_is_averaged(column):
    runs = pd.DataFrame({"model": [*"aaabbb"], column: [0, 1, 2] * 2})
    assert leaders(score(runs.assign(f1=[0.5, 0.52, 0.95, 0.8, 0.81, 0.79]))) == ["b"]


@pytest.mark.parametrize("column", ["api_key", "HF_TOKEN", "params.token", "params.output_dir"])
def test_a_secret_enters_no_name(column):
    twice = pd.concat([FIVE.assign(**{column: "hush1"}), FIVE.assign(**{column: "hush2"})])
    for frame in (twice, twice.drop(columns="model")):
        assert "hush" not in score(frame).table.to_csv()


def test_two_levels_of_keys_are_a_dataset_and_a_method(tmp_path):
    results = {d: {m: {"acc": 0.5 + i / 9} for i, m in enumerate("xyz")} for d in ("cora", "iris")}
    (path := tmp_path / "results.json").write_text(json.dumps(results))
    assert leaders(score(path)) == ["z", "z"]


def test_text_under_the_name_of_a_measure_may_be_crossed_with_the_methods():
    frame = pd.concat([FIVE.assign(corruption=kind) for kind in ("fog", "snow")])
    assert leaders(score(frame)) == ["c", "c"]


def test_a_date_in_digits_is_no_duration():
    frame = FIVE.assign(submission_time=20240101 + 101 * np.arange(5))
    assert list(score(frame).schema.properties) == ["accuracy"]


def test_a_last_method_called_total_is_kept():
    frame = FIVE.assign(model=[*"abcd", "Total"], accuracy=[0.71, 0.74, 0.83, 0.62, 0.9])
    assert leaders(score(frame)) == ["Total"]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("branches", ["36 ± 20", "9 ± 6", "12 ± 7", "860 ± 52", "52 ± 29"]),
        ("avg_temperature", [46.12, 21.31, 17.69, 15.71, 28.72]),
        ("length_cap_hits", [16, 1, 0, 3, 2]),
        ("ApEn", [0.411, 0.523, 0.632, 0.318, 0.749]),
    ],
)
def test_an_outcome_is_scored_as_a_guess(column, cells):
    assert score(FIVE.assign(**{column: cells})).schema.properties[column].guessed


def test_se_is_no_spread_where_it_is_as_large_as_a_sibling_score():
    frame = FIVE.assign(**{"Text-CLIP": FIVE["accuracy"] ** 2, "Text-SE": FIVE["accuracy"] ** 0.5})
    assert "Text-SE" in score(frame).schema.properties
    assert (
        "Text-SE" not in score(frame.assign(**{"Text-SE": FIVE["accuracy"] / 90})).schema.properties
    )


def test_round_times_that_a_cost_restates_exactly_are_pointed_out(notices):
    frame = FIVE.assign(latency_ms=[1, 2, 3, 4, 5], energy_j=[42.5, 85, 127.5, 170, 212.5])
    assert notices(score(frame))["restated_cost"].columns == ("energy_j", "latency_ms")


def test_a_searchs_negated_cost_is_a_cost():
    scoring = {"accuracy": "accuracy", "model_size": lambda tree, *_: -tree.tree_.node_count}
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 2]}, scoring=scoring)
    scores = score(search.set_params(refit=False).fit(*load_iris(return_X_y=True)))
    assert scores.schema.properties["mean_test_model_size"].group == "resources"
    assert scores.measurements["mean_test_model_size"].tolist() == [3, 5]


def test_a_row_of_differences_is_no_method():
    rows = {"model": ["a", "b", "c", "delta"], "f1": [0.7, 0.8, 0.83, 0.03]}
    assert len(score(pd.DataFrame(rows)).table) == 3
    assert len(score(pd.DataFrame(rows | {"f1": [0.7, 0.8, 0.83, 0.61]})).table) == 4


def test_an_error_in_metres_is_not_in_millions():
    scores = score(FIVE.assign(RMSE=["10.30 m", "8.50 m", "9 m", "7.1 m", "8 m"]))
    assert scores.measurements["RMSE"].tolist() == [10.3, 8.5, 9, 7.1, 8]


def test_a_budget_in_brackets_makes_no_cost():
    scores = score(FIVE.assign(**{"wobble ↑ (NFE 100)": [0.31, -0.05, 0.52, 0.47, 0.66]}))
    assert scores.schema.properties["wobble ↑ (NFE 100)"].group == "quality"


def test_the_name_of_the_best_does_not_hide_the_rows_beside_it(tmp_path):
    results = {"best_model": "y", "models": {"x": {"f1": 0.4}, "y": {"f1": 0.6}}}
    (path := tmp_path / "results.json").write_text(json.dumps(results))
    assert score(path).table["method"].tolist() == ["x", "y"]


def test_methods_that_may_stand_in_the_header_are_pointed_out(notices):
    columns = {"ZRP": [51.9, 16.7, 32.1], "BLP": [75.3, 27.3, 31.2], "QUX": [88.0, 69.6, 65.1]}
    assert "maybe_turned" in notices(score(pd.DataFrame({"bin": [*"xyz"], **columns})))
    returns = {"environment": [*"xyz"], "2Q return": [17, 55, 35], "3Q return": [14, 56, 36]}
    assert notices(score(pd.DataFrame(returns)))["turned"].warns
    assert "maybe_turned" not in notices(score(FIVE))
