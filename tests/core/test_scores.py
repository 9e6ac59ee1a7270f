"""`Scores` as a value, its notices, and what `score` refuses."""

import pickle
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from core.tables import kinds, nan, notice, scored

from strep_widgets import Property, StrepError, StrepWarning, score
from strep_widgets.core import scores as scores_module


@pytest.fixture
def frame():
    columns = {"model": [*"abc"], "accuracy": [0.6, 0.9, 0.8], "latency_ms": [1.0, 8.0, 2.0]}
    return pd.DataFrame(columns, index=["z", "x", "y"])


def test_the_frames_keep_the_rows_order_and_labels(frame):
    scores = score(frame)
    assert scores.table.columns.tolist() == [
        *("method", "dataset", "task", "environment", "score", "rank", "rating", "coverage"),
        *("quality_score", "quality_rating", "resources_score", "resources_rating"),
    ]
    assert scores.table["rank"].to_dict() == {"z": 3, "x": 1, "y": 2}
    assert scores.measurements.equals(frame[["accuracy", "latency_ms"]])
    assert scores.indices.index.equals(frame.index) and scores.ratings.index.equals(frame.index)
    assert score(frame.set_axis([*"xxy"])).table.index.tolist() == [0, 1, 2]


def test_nothing_changes_scores_and_scores_change_nothing(frame):
    original, expected = frame.copy(), score(frame.copy())
    scores = score(frame)
    assert frame.equals(original)
    frame.loc["z", "accuracy"] = 0.1
    for name in ("table", "measurements", "indices"):
        handed_out = getattr(scores, name)
        handed_out.iloc[0, -2] = 0.123
        assert getattr(scores, name).equals(getattr(expected, name))
    with pytest.raises(AttributeError, match="with_weights"):
        scores.weights = {}
    with pytest.raises(TypeError, match="read-only"):
        scores.weights["quality"] = 2


def test_a_table_can_be_edited_after_its_scores_are_gone(frame):
    scores = score(frame)
    table, later = scores.table, scores.with_weights(scores.weights)
    del scores
    for name in ("method", "score", "rating"):
        table.loc["z", name] = table.loc["x", name]
    assert later.table.equals(score(frame).table)


def test_scores_print_and_pickle(frame):
    scores = score(frame)
    assert repr(scores).startswith("Scores of 3 evaluations on 2 properties in 1 comparison\n")
    assert pickle.loads(pickle.dumps(scores)).table.equals(scores.table)


def test_a_schema_reads_the_table_the_same_way_again(frame):
    first = score(frame, better={"accuracy": "lower"}, groups={"latency_ms": "speed"})
    assert score(frame, schema=first.schema).table.equals(first.table)


def test_a_large_and_nearly_empty_table_has_sparse_columns(monkeypatch):
    values = np.where(np.arange(24)[:, None] // 2 == np.arange(12), np.arange(1, 25)[:, None], nan)
    frame = pd.DataFrame(values).add_prefix("q").assign(dataset=np.arange(24) // 2)
    dense = scored(frame)
    expected = {name: getattr(dense, name) for name in ("measurements", "indices", "ratings")}
    monkeypatch.setattr(scores_module, "_DENSE_CELLS", 0)
    for name, wanted in expected.items():
        sparse = getattr(scored(frame), name)
        assert sparse.sparse.density == pytest.approx(1 / 12)
        assert sparse.sparse.to_dense().astype(object).equals(wanted.astype(object))


def test_a_benchmark_without_costs_or_without_quality_is_warned_of():
    scores = scored({"dataset": [*"xyz"], "q": [1, nan, 1], "r": [nan, 1, 1]})
    assert (notice(scores, "no_resources").rows, notice(scores, "no_quality").rows) == ((0,), (1,))
    elsewhere = scored({"environment": [*"xy"], "q": [1, 1], "r": [nan, 1]})
    assert "no_resources" not in kinds(elsewhere)


def test_800_comparisons_give_one_warning_at_the_callers_line():
    frame = pd.DataFrame({"model": [*"ab"] * 800, "dataset": np.arange(1600) // 2, "f1": 0.5})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        scores = score(frame)
        assert len(scores.notices) == len(kinds(scores))
    (warning,) = caught
    assert (warning.category, warning.filename) == (StrepWarning, __file__)
    assert "800 of 800 comparisons" in str(warning.message)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "modle"}, "'modle'.*Did you mean 'model'"),
        ({"properties": ["acuracy"]}, "Did you mean 'accuracy'"),
        ({"better": {"accuracy": "up"}}, "'up'.*'higher', 'lower'"),
        ({"wieghts": {}}, "keyword 'wieghts'. Did you mean 'weights'"),
        ({"weights": {"qualty": 1}}, "Did you mean 'quality'"),
        ({"weights": {"quality": -1}}, "'quality' is -1.*0 or more"),
        ({"weights": {"quality": nan}}, "finite"),
        ({"weights": {"quality": np.inf}}, "finite"),
        ({"weights": {"quality": "2"}}, "is '2'"),
        ({"weights": {"quality": 0}}, "All weights are zero.*weights="),
        ({"weights": {}}, "All weights are zero"),
        ({"weights": [1, 2]}, "is a mapping"),
        ({"weights": {"accuracy": 1}, "ignore": ["accuracy"]}, "not scored"),
        ({"aggregate": "sum"}, "'sum'.*'geometric'"),
        ({"repeats": "first"}, "'first'.*'keep'"),
        ({"missing": "drop"}, "'drop'.*'skip'"),
        ({"keep_failed": "yes"}, "True or False"),
        ({"boundaries": "global"}, "'database'"),
        ({"boundaries": (80, 60, 40, 20)}, "four indices between 0 and 1"),
        ({"boundaries": {"acuracy": (1, 1, 1, 1)}}, "Did you mean 'accuracy'"),
        ({"limits": {"latency": (0, 1)}}, "Did you mean 'latency_ms'"),
        ({"limits": {"latency_ms": 20}}, r"\(None, 20\)"),
        ({"limits": {"latency_ms": (2, 1)}}, "lowest value first"),
        ({"baseline": "d"}, "baseline 'd'.*'a', 'b', 'c'"),
    ],
)
def test_a_bad_option_is_named_with_its_mend(frame, options, message):
    with pytest.raises(StrepError, match=message):
        score(frame, **options)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pd.DataFrame(), "empty|no rows|no table"),
        (pd.DataFrame({"model": [], "accuracy": []}), "empty|no rows"),
        (pd.DataFrame({"model": ["a"], "note": ["good"]}), "No numeric column.*properties="),
        (pd.DataFrame({"model": ["a"], "accuracy": [np.inf]}), "No row is left|No numeric"),
        (42, "Pass a DataFrame"),
    ],
)
def test_a_table_with_nothing_to_score_is_refused(data, message):
    with pytest.raises(StrepError, match=message):
        score(data)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"scale": "linear"}, "'range'"),
        ({"best": 0}, "scale='range'"),
        ({"best": nan}, "finite"),
        ({"scale": "log", "worst": 0}, "no logarithm"),
        ({"best": 1, "worst": 1}, "Set them apart"),
        ({"better": "lower", "best": 2, "worst": 1}, "Swap them"),
        ({"group": " "}, "empty"),
    ],
)
def test_a_bad_property_is_refused(fields, message):
    with pytest.raises(StrepError, match=message):
        Property(**fields)


def test_scoring_imports_no_widget_or_chart_library():
    code = (
        "import sys; from strep_widgets import score, analysis;"
        "analysis.pareto(score({'model': ['a', 'b'], 'f1': [1, 2], 'params': [1, 2]}));"
        "print({'altair', 'anywidget', 'ipywidgets', 'traitlets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
