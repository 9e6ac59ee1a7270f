"""A sweep's parameters come back from `model.selected` as they went in, however they arrive."""

import json
from pathlib import Path

import optuna
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from strep_widgets import StrepModel

pytestmark = pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")

GRID = [
    {"max_depth": None, "max_features": 1, "class_weight": "balanced"},
    {"max_depth": 2, "max_features": 0.5, "class_weight": None},
    {"max_depth": 8, "max_features": 1.0, "class_weight": None},
]
RUNS = [own | {"accuracy": 0.9 - at / 10} for at, own in enumerate(GRID)]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parameters(data, names, prefix=""):
    """Each row's, less those that it lacks, as text so that 2 is not 2.0."""
    model = StrepModel(data)
    model.selection = tuple(model.scores.table.index)
    rows = model.selected.sort_index().to_dict("records")
    return [{n: text for n in names if (text := repr(row[prefix + n])) != "nan"} for row in rows]


def spelt(rows):
    return [{name: repr(value) for name, value in row.items()} for row in rows]


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    "form",
    [
        lambda: RUNS,
        lambda: [run | {"model": name} for run, name in zip(RUNS, "abc", strict=True)],
        lambda: {name: [run[name] for run in RUNS] for name in RUNS[0]},
        lambda: pd.DataFrame(RUNS, dtype=object),
        lambda: written("runs.json", json.dumps(RUNS)),
        lambda: written("runs.jsonl", "\n".join(map(json.dumps, RUNS))),
    ],
)
def test_none_is_a_value_in_records(form):
    assert parameters(form(), GRID[0]) == spelt(GRID)
    assert len(StrepModel(form(), filters={"max_depth": [None]}).scores.table) == 1


def test_a_parameter_that_a_record_lacks_is_not_none():
    grid = [{"max_depth": None}, {"max_depth": 2, "n_estimators": 10}, {"n_estimators": 20}]
    runs = [own | {"accuracy": 0.9 - at / 10} for at, own in enumerate(grid)]
    assert parameters(runs, ["max_depth", "n_estimators"]) == spelt(grid)


def test_a_parameter_needs_no_known_name():
    grid = [{"n_iter_no_change": None, "stop_words": "english", "random_state": 1}]
    grid += [{"n_iter_no_change": 5, "stop_words": None, "random_state": None}]
    runs = [own | {"model": f"m{at}", "accuracy": 0.9 - at / 10} for at, own in enumerate(grid)]
    assert parameters(runs, grid[0]) == spelt(grid)


def test_none_among_many_numbers_leaves_an_axis_of_numbers():
    runs = [{"max_depth": depth or None, "accuracy": 0.5 + depth / 100} for depth in range(20)]
    assert parameters(runs, ["max_depth"])[:2] == spelt([{"max_depth": None}, {"max_depth": 1}])
    assert len(StrepModel(runs, filters={"max_depth": (2, 4)}).scores.table) == 3


def test_a_frame_gives_back_what_pandas_made_floats_and_gaps():
    names = ["max_depth", "class_weight"]
    wanted = [{name: own[name] for name in names} for own in GRID]
    assert parameters(pd.DataFrame(RUNS), names) == spelt(wanted)


@pytest.mark.parametrize("form", ["dict", "frame", "csv", "json"])
def test_cv_results(form):
    grid = [{"max_depth": [None, 2]}, {"max_features": [1, 0.5]}]
    results = GridSearchCV(DecisionTreeClassifier(), grid, cv=2).fit(*load_iris(return_X_y=True))
    frame = pd.DataFrame(results.cv_results_)
    data = {
        "dict": results.cv_results_,
        "frame": frame,
        "csv": written("cv.csv", frame.to_csv()),
        "json": written("cv.json", frame.to_json(orient="records")),
    }[form]
    found = parameters(data, ["max_depth", "max_features"], "param_")
    assert found == spelt(results.cv_results_["params"])
    assert "max_depth=None" in set(StrepModel(data).scores.table["method"])


@pytest.mark.parametrize("form", ["frame", "csv", "distributions"])
def test_optunas_trials_dataframe(form):
    def objective(trial):
        trial.suggest_categorical("max_depth", [None, 2, 8])
        trial.suggest_categorical("max_features", [None, "sqrt"])
        if trial.suggest_categorical("bootstrap", [True, False]):
            trial.suggest_int("n_estimators", 2, 100)
        return 0.1 + trial.number / 100

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.RandomSampler(1))
    study.optimize(objective, n_trials=8)
    data = {
        "frame": study.trials_dataframe(),
        "csv": written("trials.csv", study.trials_dataframe().to_csv()),
        "distributions": study.trials_dataframe(
            ("number", "value", "params", "distributions", "state")
        ),
    }[form]
    names = ["max_depth", "max_features", "bootstrap", "n_estimators"]
    assert parameters(data, names, "params_") == spelt(trial.params for trial in study.trials)
    assert any("max_depth=None" in name for name in StrepModel(data).scores.table["method"])
