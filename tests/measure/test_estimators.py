import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from strep_widgets import Label, StrepError, StrepExplorer, StrepWarning, analysis, measure, score

X, Y = datasets.load_iris(return_X_y=True, as_frame=True)


def test_three_estimators_reach_a_shortlist_and_a_label(capsys):
    scaled = make_column_transformer((StandardScaler(), list(X.columns[1:])))
    models = {
        "linear": make_pipeline(scaled, LogisticRegression()),
        "tree": DecisionTreeClassifier(random_state=0),
        "bayes": GaussianNB(),
    }
    runs = measure.estimators(models, X, Y, dataset="iris")
    assert "15/15" in capsys.readouterr().err
    assert not hasattr(models["tree"], "tree_") and not hasattr(scaled, "transformers_")
    for name, folds in runs.frame.groupby("method"):
        assert folds["accuracy"].tolist() == cross_val_score(models[name], X, Y).tolist()
    explorer = StrepExplorer(runs)
    scores = explorer.model.scores
    explorer.close()
    assert set(scores.schema.properties) == {
        *("accuracy", "fit_time", "fit_memory", "predict_time", "predict_memory", "model_size")
    }
    assert not any(p.guessed for p in scores.schema.properties.values())
    best = analysis.shortlist(scores)["method"][0]
    assert runs.frame["environment"][0][:10] in Label(scores, best).to_svg()


def test_regression_with_negated_scorers_ranks_the_smaller_error_first():
    x, y = datasets.make_regression(60, 3, noise=1, random_state=0)
    models = [DecisionTreeRegressor(random_state=0), Ridge()]
    assert "r2" in measure.estimators(models, x, y, cv=2).frame
    scoring = {
        "neg_root_mean_squared_error": "neg_root_mean_squared_error",
        "mae": "neg_mean_absolute_error",
    }
    scores = score(measure.estimators(models, x, y, cv=KFold(2), scoring=scoring))
    assert scores.indices[list(scoring)].idxmax().nunique() == 1
    assert scores.table["method"][scores.indices["mae"].idxmax()] == "Ridge"


class Plain:
    """No base class, and a first fit that is slow, as an import is."""

    clock = SimpleNamespace(seconds=0.0)
    warm = False

    def fit(self, x, y):
        self.clock.seconds += 1 if Plain.warm else 50
        Plain.warm, self.unpicklable = True, lambda: None

    def predict(self, x):
        return np.zeros(len(x), dtype=int)


def test_the_first_estimator_pays_for_no_cold_start(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: Plain.clock.seconds)
    frame = measure.estimators({"first": Plain(), "second": Plain()}, X, Y, cv=2).frame
    assert frame["fit_time"].tolist() == [1] * 4
    assert frame["accuracy"].tolist() == pytest.approx([1 / 3] * 4)
    assert frame["model_size"].isna().all()


def test_one_that_raises_fails_alone():
    models = {"broken": LogisticRegression(C=-1), "dummy": DummyClassifier()}
    with pytest.warns(StrepWarning, match="'broken' failed.*'C' parameter"):
        runs = measure.estimators(models, X, Y, cv=2)
    assert runs.frame["status"].tolist() == ["failed", "finished"] * 2
    assert score(runs).table["method"].tolist() == ["dummy"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"estimators": {}}, "no estimator"),
        ({"estimators": {"tree": DecisionTreeClassifier}}, "not an estimator"),
        ({"estimators": [GaussianNB(), GaussianNB()]}, "same name"),
        ({"estimators": [GaussianNB(), Ridge()]}, "mix classifiers and regressors"),
        ({"y": Y[:10]}, "inconsistent numbers"),
        ({"cv": 1}, "cv=1"),
        ({"scoring": "acuracy"}, "Did you mean 'accuracy'"),
    ],
)
def test_bad_input_is_answered(changes, words):
    with pytest.raises(StrepError, match=words):
        measure.estimators(**{"estimators": [GaussianNB()], "X": X, "y": Y} | changes)


def test_without_scikit_learn_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "strep_widgets.measure._trial", raising=False)
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    with pytest.raises(StrepError, match="pip install scikit-learn"):
        measure.estimators([GaussianNB()], X, Y)


def test_a_table_without_costs_points_to_measuring():
    with pytest.warns(StrepWarning, match=r"strep_widgets\.measure"):
        score({"model": ["a", "b"], "accuracy": [0.5, 0.6]})
