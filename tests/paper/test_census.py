import numpy as np
import pandas as pd
import pytest

from strep_widgets import Property, StrepError, analysis, score


def test_statistics(scores):
    assert analysis.statistics(scores).to_dict() == {
        "datasets": 2,
        "tasks": 1,
        "methods": 5,
        "environments": 3,
        "properties": 3,
        "resource_properties": 1,
        "evaluations": 9,
        "incompleteness": pytest.approx((1 / 18 + 0) / 2),
    }


def test_where_narrows_the_statistics(scores):
    figures = analysis.statistics(scores, where={"dataset": "thin"})
    assert figures.tolist() == [1, 1, 3, 1, 1, 0, 3, 0]


def test_repeats_that_are_kept_are_one_method():
    frame = pd.DataFrame({"model": ["a", "a", "b"], "accuracy": [0.5, 0.6, 0.7]})
    figures = analysis.statistics(score(frame, repeats="keep"))
    assert (figures["methods"], figures["evaluations"]) == (2, 3)


def test_task_independent_values_count_as_reported():
    frame = pd.DataFrame({"model": list("abab"), "task": ["infer", "infer", "train", "train"]})
    frame = frame.assign(accuracy=[0.9, 0.8, 0.9, np.nan], time=[1, 2, 3, 4])

    def incompleteness(independent):
        properties = {"accuracy": Property(independent_of_task=independent), "time": Property()}
        scores = score(frame, properties=properties, keep_failed=True)
        return analysis.statistics(scores)["incompleteness"]

    assert (incompleteness(False), incompleteness(True)) == (0.125, 0)


def test_sparsity(scores):
    assert analysis.sparsity(scores).drop(columns="task").to_dict("list") == {
        "dataset": ["full", "thin"],
        "evaluations": [6, 3],
        "properties": [3, 1],
        "resource_properties": [1, 0],
        "filled": [17 / 18, 1],
    }


def test_each_step_of_the_funnel_narrows_the_last(scores):
    steps = analysis.funnel(scores, min_evaluations=3, min_properties=2, min_filled=0.95)
    assert steps.to_numpy().tolist() == [
        ["All benchmarks", 2, 9, 3],
        ["At least 3 evaluations", 2, 9, 3],
        ["At least 2 properties", 1, 6, 3],
        ["At least 95 % of cells filled", 0, 0, 0],
    ]


def test_the_filter_returns_the_users_own_rows(frame, scores):
    kept = analysis.filter_benchmarks(scores, min_evaluations=6, min_filled=17 / 18)
    pd.testing.assert_frame_equal(kept, frame.iloc[:6])
    assert score(kept, schema=scores.schema).table["score"].equals(scores.table["score"].iloc[:6])
    assert analysis.filter_benchmarks(scores).empty


def test_the_filter_keeps_every_repeat_but_no_row_that_was_left_out():
    frame = pd.DataFrame({"model": list("aabbc"), "seed": [0, 1, 0, 1, 0]})
    frame["accuracy"] = [0.5, 0.6, 0.7, 0.8, np.nan]
    kept = analysis.filter_benchmarks(score(frame), min_evaluations=2, min_properties=1)
    assert kept.index.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "option",
    [{"min_filled": 50}, {"min_evaluations": -1}, {"min_properties": 1.5}, {"min_filled": None}],
)
def test_a_bad_threshold_is_named(scores, option):
    with pytest.raises(StrepError, match=next(iter(option))):
        analysis.funnel(scores, **option)


def test_a_frame_is_not_scores(frame):
    with pytest.raises(StrepError, match=r"Pass score\(df\)"):
        analysis.statistics(frame)
