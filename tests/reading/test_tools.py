"""Optuna, scikit-learn and MLflow on the real libraries, and OpenML's frame."""

import numpy as np
import optuna
import pandas as pd
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import make_scorer
from sklearn.model_selection import (
    GridSearchCV,
    HalvingGridSearchCV,
    PredefinedSplit,
    RandomizedSearchCV,
    RepeatedKFold,
    ShuffleSplit,
    check_cv,
)
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

from strep_widgets import score
from strep_widgets.core.errors import NoResultsYet
from strep_widgets.reading import can_be_read_again, open_results, raw_table_of

pytestmark = pytest.mark.filterwarnings("ignore::optuna.exceptions.ExperimentalWarning")
CLASSES = make_classification(120, 6, random_state=0)
QUALITY_ONLY = {"quality": 1, "resources": 0}


def best(scores, column):
    return scores.measurements[column][(scores.table["rank"] == 1).fillna(False)].iloc[0]


def new_study(*directions, names=None):
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(directions=directions, sampler=optuna.samplers.RandomSampler(0))
    if names:
        study.set_metric_names(names)
    return study


@pytest.mark.parametrize("direction", ["minimize", "maximize"])
@pytest.mark.parametrize("shift", [1, -2, -9])
def test_a_study_is_won_by_its_best_trial(direction, shift, directions):
    def objective(trial):
        x = trial.suggest_float("x", 0, 4)
        if trial.suggest_categorical("kind", ["tree", "line"]) == "tree":
            trial.suggest_int("depth", 1, 9)
        trial.set_user_attr("zorp", x / 7)
        if trial.number == 3:
            trial.report(99 if direction == "maximize" else -99, 0)
            raise optuna.TrialPruned
        return x + shift if trial.number != 5 else 1 / 0

    study = new_study(direction)
    with pytest.raises(NoResultsYet, match="No trial"):
        score(study)
    study.optimize(objective, n_trials=12, catch=ZeroDivisionError)
    study.ask()
    scores = score(study)
    assert directions(scores) == {"value": "higher" if direction == "maximize" else "lower"}
    assert best(scores, "value") == study.best_value
    assert scores.table["rank"].notna().sum() == 10
    attributes = scores.attributes
    assert {"params_x", "params_kind", "duration", "user_attrs_zorp"} <= {*attributes}
    assert attributes["params_depth"].isna().equals(attributes["params_kind"] == "line")
    assert can_be_read_again(study)


def test_a_study_of_several_objectives(directions, notices):
    def objective(trial):
        width = trial.suggest_int("width", 1, 1000)
        return 1 - 1 / (1 + width), width

    named = new_study("maximize", "minimize", names=["accuracy", "latency_ms"])
    unnamed = new_study("maximize", "minimize")
    for study in (named, unnamed):
        study.optimize(objective, n_trials=8)
    scores = score(named)
    assert directions(scores) == {"accuracy": "higher", "latency_ms": "lower"}
    assert [p.group for p in scores.schema.properties.values()] == ["quality", "resources"]
    assert directions(score(unnamed)) == {"values_0": "higher", "values_1": "lower"}
    assert "groups={'values_1': 'quality'}" in notices(score(unnamed))["guessed_group"].fix
    assert score(unnamed).table["score"].tolist() == scores.table["score"].tolist()


@pytest.mark.parametrize(
    ("ways", "objective", "groups"),
    [
        (("minimize", "maximize"), lambda x: (x * 9, x), ["resources", "quality"]),
        (("minimize", "minimize"), lambda x: (1 / x, x * 9), ["quality", "resources"]),
        (("maximize", "minimize"), lambda x: (x, 1 / x), ["quality", "quality"]),
        (("maximize", "maximize"), lambda x: (x, 1 / x), ["quality", "quality"]),
    ],
)
def test_an_unnamed_objective_is_a_cost_if_it_pulls_against_the_quality(ways, objective, groups):
    study = new_study(*ways)
    study.optimize(lambda trial: objective(trial.suggest_float("x", 1, 9)), n_trials=6)
    assert [p.group for p in score(study).schema.properties.values()] == groups


def test_trials_with_the_same_parameters_are_repeats():
    study = new_study("maximize")
    study.optimize(lambda trial: trial.suggest_int("x", 1, 2) + trial.number / 100, n_trials=9)
    assert sorted(score(study).table["method"]) == ["x=1", "x=2"]
    for options in ({"groups": {"duration": "resources"}}, {"weights": {"duration": 1}}):
        assert score(study, **options).schema.properties["duration"].better == "lower"


def test_long_trials_cost_time_and_infeasible_ones_have_no_rank(directions, notices, tmp_path):
    study = new_study("maximize")
    space = {"x": optuna.distributions.CategoricalDistribution([None, 2, 3])}
    for x, value in [(None, 0.9), (2, 0.8), (3, 0.7)]:
        trial = optuna.trial.create_trial(params={"x": x}, distributions=space, value=value)
        trial.datetime_start -= pd.Timedelta(seconds=10 * value).to_pytimedelta()
        trial.set_constraint("size", value - 0.85)
        study.add_trial(trial)
    scores = score(study)
    assert directions(scores) == {"value": "higher", "duration": "lower"}
    every = score(study, keep_failed=True)
    assert every.measurements["duration"].tolist() == pytest.approx([9, 8, 7], abs=0.01)
    assert every.table["method"].tolist() == ["x=None", "x=2", "x=3"]
    assert "broken by 1 trial" in notices(scores)["infeasible"].finding
    study.trials_dataframe().to_csv(tmp_path / "trials.csv")
    for data in (study, study.trials_dataframe(), tmp_path / "trials.csv"):
        scores = score(data)
        assert scores.measurements["value"][scores.table["rank"].notna()].tolist() == [0.8, 0.7]


@pytest.mark.parametrize(
    "cv",
    [
        4,
        RepeatedKFold(n_splits=3, n_repeats=2),
        ShuffleSplit(2),
        ShuffleSplit(2, train_size=0.5),
        ShuffleSplit(2, test_size=10, train_size=40),
        PredefinedSplit([-1] * 80 + [0, 1] * 20),
        [(np.arange(90), np.arange(90, 120))],
    ],
    ids=lambda cv: type(cv).__name__,
)
def test_a_search_knows_its_folds_and_their_sizes(cv):
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [None, 2]}, cv=cv).fit(*CLASSES)
    train, test = next(check_cv(cv).split(*CLASSES))
    tables = [raw_table_of(open_results(data)) for data in (search, search.cv_results_)]
    assert tables[0].about.test_ratio == pytest.approx(len(test) / len(train))
    for table in tables:
        assert len(table.about.folds["mean_test_score"]) == search.n_splits_
        assert table.frame["param_max_depth"].tolist() == ["None", 2]
        assert table.source["param_max_depth"].tolist() == [None, 2]


def test_a_grid_search_over_pipelines(directions):
    grids = [
        {"step": [DecisionTreeClassifier(random_state=0)], "step__max_depth": [1, 3, None]},
        {"step": [LogisticRegression()], "step__C": [0.001, 1.0]},
    ]
    search = GridSearchCV(Pipeline([("step", LogisticRegression())]), grids, cv=3)
    with pytest.raises(NoResultsYet, match="not fitted"):
        score(search)
    scores = score(search.fit(*CLASSES), weights=QUALITY_ONLY)
    assert directions(scores) == {
        "mean_test_score": "higher",
        "mean_fit_time": "lower",
        "mean_score_time": "lower",
    }
    assert scores.schema.properties["mean_test_score"].label == "Accuracy"
    assert best(scores, "mean_test_score") == pytest.approx(search.best_score_)
    assert scores.table["method"].nunique() == 5
    assert scores.attributes["param_step__C"].dropna().tolist() == [0.001, 1.0]


def test_a_randomised_search_with_several_metrics(directions):
    scoring = {
        "mse": "neg_mean_squared_error",
        "r2": "r2",
        "zorp": make_scorer(lambda a, b: abs(a - b).max(), greater_is_better=False),
    }
    space = {"alpha": np.logspace(-2, 3, 20)}
    data = make_regression(60, 4, noise=5, random_state=0)
    search = RandomizedSearchCV(Ridge(), space, n_iter=5, scoring=scoring, refit="mse", cv=3)
    search.set_params(random_state=0, return_train_score=True).fit(*data)
    scores = score(search, weights=QUALITY_ONLY)
    assert {name: way for name, way in directions(scores).items() if "time" not in name} == {
        f"mean_test_{name}": "higher" for name in scoring
    }
    assert best(scores, "mean_test_mse") == search.best_score_
    assert "contradicts" not in {notice.kind for notice in scores.notices}
    search.set_params(scoring="neg_mean_squared_error", refit=True).fit(*data)
    alone = score(search, weights=QUALITY_ONLY, scale="ratio")
    errors = search.cv_results_["mean_test_score"]
    assert alone.table["score"].tolist() == pytest.approx(errors.max() / errors)


def test_a_halving_search_is_won_in_its_last_round():
    grid = {"max_depth": [1, 2, 3], "min_samples_leaf": [1, 5, 9]}
    tree = DecisionTreeClassifier(random_state=0)
    search = HalvingGridSearchCV(tree, grid, cv=2, factor=2, random_state=0).fit(*CLASSES)
    scores = score(search, weights=QUALITY_ONLY)
    assert len(scores.table) == search.n_candidates_[-1]
    assert best(scores, "mean_test_score") == pytest.approx(search.best_score_)


def test_mlflows_runs_and_models_from_a_sqlite_store(tmp_path, monkeypatch, directions):
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path / 'runs.db'}")
    monkeypatch.chdir(tmp_path)
    import mlflow

    for rate, accuracies in {0.1: [0.5, 0.99, 0.61], 0.01: [0.8, 0.81, 0.82]}.items():
        with mlflow.start_run(run_name=f"rate {rate}"):
            mlflow.log_param("lr", rate)
            for seed, accuracy in enumerate(accuracies):
                with mlflow.start_run(nested=True):
                    mlflow.log_params({"seed": seed, "depth": int(1 / rate)})
                    mlflow.log_metrics({"accuracy": accuracy, "latency_ms": 10 + seed})
    with pytest.raises(ZeroDivisionError), mlflow.start_run(run_name="crashed"):
        mlflow.log_metric("accuracy", 1.0)
        _ = 1 / 0
    scores = score(mlflow.search_runs)
    ranked = scores.table.dropna(subset="rank").sort_values("rank").index
    assert scores.table["method"][ranked].tolist() == ["rate 0.01", "rate 0.1"]
    assert scores.measurements["metrics.accuracy"][ranked].tolist() == pytest.approx([0.81, 0.7])
    assert directions(scores) == {"metrics.accuracy": "higher", "metrics.latency_ms": "lower"}
    settings = scores.attributes.loc[ranked, ["params.lr", "params.depth"]]
    assert settings.to_numpy().tolist() == [[0.01, 100], [0.1, 10]]

    for name, accuracies in {"oak": [0.5, 0.9], "elm": [0.99, 0.8]}.items():
        with mlflow.start_run():
            model = mlflow.create_external_model(name=name, params={"solver": name[0]})
            for step, accuracy in enumerate(accuracies):
                mlflow.log_metric("accuracy", accuracy, step, model_id=model.model_id)
    scores = score(mlflow.search_logged_models)
    found = zip(scores.table["method"], scores.measurements["metrics.accuracy"], strict=True)
    assert dict(found) == {"oak": 0.9, "elm": 0.8}


def openml_evaluations(function, values):
    """The columns that `list_evaluations` of openml 0.15.1 builds, with made-up values."""
    runs = [(task, flow, setup) for task in (3, 6) for flow, setup in ((7, 70), (7, 71), (8, 80))]
    return pd.DataFrame(
        {
            "run_id": 1000 + number,
            "task_id": task,
            "setup_id": setup,
            "flow_id": flow,
            "flow_name": {7: "weka.J48(28)", 8: "sklearn.svm.classes.SVC(4)"}[flow],
            "data_id": task + 40,
            "data_name": {3: "north", 6: "south"}[task],
            "function": function,
            "upload_time": f"2016-03-0{number + 1} 10:00:00",
            "uploader": 1 + number % 2,
            "uploader_name": f"user{number % 2}",
            "value": value,
            "values": None,
            "array_data": None,
        }
        for number, ((task, flow, setup), value) in enumerate(zip(runs, values, strict=True))
    )


def test_openmls_evaluations(directions):
    errors = openml_evaluations("root_mean_squared_error", [0.3, 0.1, 0.2, 0.6, 0.5, 0.4])
    times = openml_evaluations("usercpu_time_millis", [10.0, 20, 300, 40, 50, 600])
    for frame in (errors, pd.concat([errors, times])):
        scores = score(frame, weights={"quality": 1} | ({"resources": 0} if len(frame) > 6 else {}))
        assert list(directions(scores).values()) == ["lower"] * frame["function"].nunique()
        winners = scores.table[scores.table["rank"] == 1]
        assert winners["dataset"].tolist() == ["north", "south"]
        assert ["J48" in name for name in winners["method"]] == [True, False]
        assert len(scores.table) == 6, "each setup of a flow is a method of its own"
