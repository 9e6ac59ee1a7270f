import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, ShuffleSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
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
        ({"y": None}, "y is None"),
        ({"X": {"iris": X}, "y": None}, "pairs by name"),
        ({"X": {"iris": (X, Y), "short": (X, Y[:9])}, "y": None}, "On 'short'.*inconsistent"),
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


def test_several_datasets_share_one_progress_bar(capsys):
    data = {"iris": (X, Y), "wine": datasets.load_wine(return_X_y=True)}
    runs = measure.estimators([GaussianNB(), DummyClassifier()], data, cv=2)
    assert "8/8" in capsys.readouterr().err
    assert score(runs).table["dataset"].tolist() == ["iris", "iris", "wine", "wine"]
    wine = runs.frame.query("dataset == 'wine' and method == 'GaussianNB'")["accuracy"]
    assert wine.tolist() == cross_val_score(GaussianNB(), *data["wine"], cv=2).tolist()


def test_the_splits_real_ratio_reaches_the_test_through_a_file(tmp_path):
    models = {"bayes": GaussianNB(), "stump": DecisionTreeClassifier(max_depth=2, random_state=0)}
    splits, path = ShuffleSplit(6, test_size=0.6, random_state=0), tmp_path / "runs.jsonl"
    frame = measure.estimators(models, X, Y, cv=splits, path=path).frame
    gaps = np.diff(frame["accuracy"].to_numpy().reshape(6, 2))
    t = abs(gaps.mean()) / np.sqrt(gaps.var(ddof=1) * (1 / 6 + 1.5))
    scores = score(path)
    assert analysis.significance(scores, on="accuracy")["p_value"].item() == pytest.approx(
        2 * stats.t.sf(t, 5)
    )
    assert "test_ratio" not in scores.schema.properties


def test_a_changed_estimator_is_no_repeat_but_a_new_seed_is(tmp_path):
    path = tmp_path / "runs.jsonl"
    for depth, seed in [(1, 0), (3, 0), (3, 1)]:
        tree = DecisionTreeClassifier(max_depth=depth, random_state=seed)
        piped = make_pipeline(StandardScaler(), tree, memory=str(tmp_path / "cache"))
        other = GaussianNB() if depth == 1 else DummyClassifier()
        measure.estimators({"tree": tree, "piped": piped, "other": other}, X, Y, cv=2, path=path)
    assert sorted(score(path).table["method"]) == [
        *(f"other (estimator={name})" for name in ("DummyClassifier", "GaussianNB")),
        *(f"piped (decisiontreeclassifier__max_depth={depth})" for depth in (1, 3)),
        *(f"tree (max_depth={depth})" for depth in (1, 3)),
    ]
    assert str(tmp_path) not in path.read_text()


def test_a_precomputed_kernel_keeps_the_training_rows_columns():
    svm, kernel = make_pipeline(SVC(kernel="precomputed")), X.to_numpy() @ X.to_numpy().T
    frame = measure.estimators([svm], kernel, Y, cv=2).frame
    assert frame["accuracy"].tolist() == cross_val_score(svm, kernel, Y, cv=2).tolist()
