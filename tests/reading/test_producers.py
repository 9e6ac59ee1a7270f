"""The tables that well-known tools write.

scikit-learn runs here, `scripts/make_producer_fixtures.py` writes the fixtures, and the other
tables have their tools' columns with made-up values.
"""

from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_diabetes
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.tree import DecisionTreeRegressor

from strep_widgets import score
from strep_widgets.core.scores import outcome_of

FIXTURES = Path(__file__).parent / "fixtures"
DIABETES = load_diabetes(return_X_y=True)


def search(scoring):
    tree, grid = DecisionTreeRegressor(random_state=0), {"max_depth": [1, 2, 12]}
    options = {"scoring": scoring, "refit": False, "cv": 3, "return_train_score": True}
    return GridSearchCV(tree, grid, **options).fit(*DIABETES).cv_results_


@pytest.mark.parametrize("wrap", [dict, pd.DataFrame])
def test_a_grid_search(wrap, directions):
    results = search("neg_mean_squared_error")
    scores = score(wrap(results), weights={"quality": 1, "resources": 0})
    assert directions(scores) == {
        "mean_fit_time": "lower",
        "mean_score_time": "lower",
        "mean_test_score": "higher",
    }
    assert scores.table["method"].tolist() == ["max_depth=1", "max_depth=2", "max_depth=12"]
    assert scores.table["rank"].tolist() == results["rank_test_score"].tolist()
    assert not any(notice.warns for notice in scores.notices)
    cells = outcome_of(scores).evaluations.table.cells["mean_test_score"]
    assert (cells.spread.tolist(), cells.count[0]) == (results["std_test_score"].tolist(), 3)


def test_a_search_with_several_scorers(directions):
    found = directions(score(search({"r2": "r2", "mae": "neg_mean_absolute_error"})))
    assert list(found.items())[2:] == [("mean_test_r2", "higher"), ("mean_test_mae", "higher")]


def test_cross_validate_averages_its_folds():
    scoring, name = ["neg_root_mean_squared_error"], "test_neg_root_mean_squared_error"
    trees = {"stump": 1, "tree": 3}
    runs = {
        label: cross_validate(DecisionTreeRegressor(max_depth=depth), *DIABETES, scoring=scoring)
        for label, depth in trees.items()
    }
    frames = {label: pd.DataFrame(run) for label, run in runs.items()}
    named = pd.concat(frame.assign(model=label) for label, frame in frames.items())
    for data in (runs, pd.concat(frames), named):
        scores = score(data, scale="ratio")
        assert scores.table["method"].tolist() == ["stump", "tree"]
        means = [run[name].mean() for run in runs.values()]
        assert scores.measurements[name].tolist() == pytest.approx(means)
        assert scores.indices[name].tolist() == pytest.approx([means[1] / means[0], 1])


@pytest.fixture(params=[Path, pd.read_csv])
def fixture(request):
    return lambda name: score(request.param(FIXTURES / name))


def test_mlflow(fixture, directions, notices):
    scores = fixture("mlflow_search_runs.csv")
    assert directions(scores) == {
        "metrics.fit_s": "lower",
        "metrics.f1Score": "higher",
        "metrics.val_loss": "lower",
    }
    assert scores.table["method"].tolist() == ["forest-8", "forest-4", "forest-2"]
    assert "'forest-16'" in notices(scores)["unfinished"].message


def test_optuna(fixture, directions, notices):
    scores = fixture("optuna_trials.csv")
    assert directions(scores) == {"value": "lower?", "duration": "lower"}
    assert scores.table["method"][0] == "lr=0.00443, n_layers=3, optimizer=adam"
    assert notices(scores)["unfinished"].rows == (2, 4)
    assert scores.measurements["duration"].between(0.01, 10).all()


def test_codecarbon(fixture):
    scores = fixture("emissions.csv")
    units = {name: p.unit for name, p in scores.schema.properties.items()}
    assert units == {"duration": "s", "emissions": "kg", "energy_consumed": "kWh"}
    assert scores.table.sort_values("rank")["method"].tolist() == ["small", "medium", "large"]


DOWNLOADS = {
    "MLflow's page": (
        """Start Time,Duration,Run ID,Name,Source Type,Source Name,User,Status,alpha,rmse
2024-01-01 10:00:00,4.2s,ab12,one,LOCAL,t.py,ada,FINISHED,0.5,0.8
2024-01-01 10:01:00,1.1min,ab13,two,LOCAL,t.py,ada,FINISHED,0.1,0.7
2024-01-01 10:02:00,35ms,ab14,three,LOCAL,t.py,ada,RUNNING,0.1,0.1""",
        ["one", "two"],
        {"Duration": "lower", "rmse": "lower"},
    ),
    "Weights & Biases": (
        """Name,State,Notes,User,Tags,Created,Runtime,Sweep,lr,epoch,train/loss,val/acc,val/loss
sunny-1,finished,-,ada,,2024-01-01T10:00:00.000Z,120,,0.001,9,0.2,0.9,0.3
rosy-2,crashed,-,ada,,2024-01-01T11:00:00.000Z,3,,0.01,0,2.2,0.1,2.3
mild-3,finished,-,ada,,2024-01-01T12:00:00.000Z,150,,0.003,9,0.1,0.93,0.25""",
        ["sunny-1", "mild-3"],
        {"Runtime": "lower", "val/acc": "higher", "val/loss": "lower"},
    ),
    "Hugging Face Trainer": (
        """model,eval_loss,eval_runtime,eval_samples_per_second,eval_steps_per_second,epoch
bert,0.4,2.0,100.0,12.5,3.0
tiny,0.5,0.5,400.0,50.0,3.0""",
        ["bert", "tiny"],
        {"eval_loss": "lower", "eval_runtime": "lower", "eval_samples_per_second": "higher"},
    ),
    "PyCaret": (
        """,Model,Accuracy,Prec.,Kappa,TT (Sec)
lr,Logistic Regression,0.8,0.75,0.5,0.3
dummy,Dummy Classifier,0.6,0,0,0.01""",
        ["Logistic Regression", "Dummy Classifier"],
        {"Accuracy": "higher", "Prec.": "higher", "Kappa": "higher", "TT (Sec)": "lower"},
    ),
    "AutoGluon": (
        """model,score_val,eval_metric,fit_time,fit_time_marginal,stack_level,can_infer,fit_order
Ensemble,-50.5,root_mean_squared_error,30.5,0.5,2,True,2
LightGBM,-60.5,root_mean_squared_error,10.5,10.5,1,True,1""",
        ["Ensemble", "LightGBM"],
        {"score_val": "higher", "fit_time": "lower"},
    ),
    "Ultralytics": (
        """   epoch,   time,   train/box_loss,   metrics/mAP50(B),   val/box_loss,   lr/pg0
       1,   10.5,              1.2,               0.45,            1.3,    0.001
       2,   20.5,              1.1,               0.55,            1.2,    0.002""",
        ["epoch=1", "epoch=2"],
        {"time": "lower", "metrics/mAP50(B)": "higher", "val/box_loss": "lower"},
    ),
}


@pytest.mark.parametrize("tool", DOWNLOADS)
def test_a_tools_file(tool, tmp_path, directions):
    text, methods, expected = DOWNLOADS[tool]
    (tmp_path / "runs.csv").write_text(text)
    scores = score(tmp_path / "runs.csv")
    assert (scores.table["method"].tolist(), directions(scores)) == (methods, expected)


def test_a_trainers_set_up_time_is_no_property():
    metrics = {"eval_loss": [0.4, 0.5], "eval_runtime": [2.0, 0.5]}
    metrics |= {"eval_model_preparation_time": [0.0021, 0.0034], "model": ["bert", "tiny"]}
    assert list(score(metrics).schema.properties) == ["eval_loss", "eval_runtime"]


def test_a_trainers_log_compares_its_evaluations():
    history = []
    for step, loss in [(10, 0.5), (20, 0.4)]:
        common = {"epoch": step / 10, "step": step}
        history.append({"loss": loss - 0.1, "learning_rate": 1 / step, **common})
        history.append({"eval_loss": loss, "eval_runtime": 2.0, **common})
    scores = score(history)
    assert scores.table["method"].tolist() == ["epoch=1, step=10", "epoch=2, step=20"]
    assert scores.table["rank"].tolist() == [2, 1]


def mlflow_runs(nested, parents_measure=True):
    """Two depths with three seeds each. The worse depth has the luckiest seed."""
    runs = []
    for depth, values in [("2", (0.5, 0.55, 0.9)), ("6", (0.7, 0.75, 0.8))]:
        parent = {"run_id": f"p{depth}", "tags.mlflow.runName": f"tree {depth}"}
        parent |= {
            "params.depth": depth,
            "metrics.size_mb": float(depth) if parents_measure else None,
        }
        runs += [parent] if nested else []
        for seed, value in enumerate(values):
            run = {"run_id": f"c{depth}{seed}", "tags.mlflow.runName": f"able-newt-{depth}{seed}"}
            run |= {"params.seed": str(seed), "metrics.f1": value}
            link = {"tags.mlflow.parentRunId": parent["run_id"]}
            runs.append(run | (link if nested else {"params.depth": depth}))
    return pd.DataFrame(runs).assign(experiment_id="0", artifact_uri="a", status="FINISHED")


@pytest.mark.parametrize(
    ("runs", "methods"),
    [
        (mlflow_runs(nested=True), ["tree 2", "tree 6"]),
        (mlflow_runs(nested=True, parents_measure=False), ["tree 2", "tree 6"]),
        (mlflow_runs(nested=True).drop(columns="params.seed"), ["tree 2", "tree 6"]),
        (mlflow_runs(nested=False), ["depth=2", "depth=6"]),
    ],
)
def test_mlflows_seeds_are_averaged(runs, methods):
    scores = score(runs)
    assert scores.table["method"].tolist() == methods
    assert scores.measurements["metrics.f1"].tolist() == pytest.approx([0.65, 0.75])
    assert scores.attributes["params.depth"].tolist() == [2, 6]


def test_only_the_last_round_of_a_halving_search_competes():
    results = pd.DataFrame(search("r2")).assign(iter=[0, 1, 1], n_resources=[50, 100, 100])
    assert score(results).table["method"].tolist() == ["max_depth=2", "max_depth=12"]
    assert len(score(results, task="iter").table) == 3


def test_optunas_objectives_are_scored_whatever_their_values(notices):
    trials = {"number": range(4), "values_0": [3, 9, 4, 7], "values_1": [0.1, 0.01, 1, 0.001]}
    trials |= {"datetime_start": pd.Timestamp("2025-01-01"), "params_x": [1.5, 2.5, 3.5, 4.5]}
    scores = score(trials)
    assert list(scores.schema.properties) == ["values_0", "values_1"]
    assert "groups={'values_1': 'resources'}" in notices(scores)["guessed_group"].message


def test_a_count_of_failed_requests_is_no_status(csv, notices):
    scores = csv("model,failed,latency_ms\na,0,30.5\nb,1,29.5\nc,64,9.5")
    assert len(scores.table) == 3
    assert notices(scores)["failures"].warns


def test_the_habits_of_dvc_and_pycaret(csv):
    dvc = csv("Experiment,rev,typ,acc\n,main,baseline,.8\nsoft-fig,a1b2c3d,branch_commit,.9")
    assert dvc.table["method"].tolist() == ["main", "soft-fig"]
    caret = csv("Model,Accuracy,AUC,TT (Sec)\nsvm,.8,0,.1\nlda,.7,.75,.2")
    assert caret.measurements["AUC"].isna().tolist() == [True, False]


def test_jmh_and_hyperfine(csv, directions):
    jmh = csv("Benchmark,Mode,Score,Unit,Param: size\na,avgt,12.5,ns/op,10\nb,avgt,9.5,ns/op,10")
    assert (jmh.schema.method, directions(jmh)) == (("Benchmark",), {"Score": "lower"})
    lines = ["command,mean,stddev,user,system,min,max", "a,.8,.1,.5,.2,.7,.9", "b,2,.2,1,.9,1,3"]
    assert directions(csv("\n".join(lines))) == {"mean": "lower"}
