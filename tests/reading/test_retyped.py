"""A table that was tidied by hand reads as it did before."""

import pandas as pd
import pytest

from strep_widgets import score

TOOLS = {
    "a time per batch stays unscored": {
        "model": ["a", "b", "c"],
        "infer_samples_per_sec": [900.0, 410.0, 230.0],
        "infer_step_time": [140.0, 620.0, 130.0],
        "param_count": [5.3, 21.8, 9.1],
    },
    "a task is a dataset": {
        "framework": ["a", "b"] * 2,
        "task": ["x", "x", "y", "y"],
        "fold": 0,
        "result": [0.7, 0.8, 0.9, 0.6],
        "duration": [30.5, 12.5, 44.5, 9.5],
    },
    "errors are negated": {
        "param_depth": [1, 2, 4],
        "mean_fit_time": [0.1, 0.3, 0.2],
        "mean_score_time": [0.03, 0.01, 0.05],
        "mean_test_score": [-9.0, -4.0, -5.0],
    },
}


@pytest.mark.parametrize("retype", [str.upper, lambda name: name.replace("_", " ").title()])
@pytest.mark.parametrize("habit", TOOLS)
def test_a_tool_is_known_under_retyped_headers(habit, retype):
    table = pd.DataFrame(TOOLS[habit])
    plain, retyped = score(table), score(table.rename(columns=retype))
    assert list(retyped.schema.properties) == [*map(retype, plain.schema.properties)]
    same = ["dataset", "task", "score", "rank"]
    pd.testing.assert_frame_equal(retyped.table[same], plain.table[same])


def test_everyday_words_do_not_make_a_tool():
    table = {"Model": ["a", "b"], "Rank": [1, 2], "Rating": [9, 7], "Coverage": [0.9, 0.8]}
    assert "Coverage" in score(table | {"Score": [0.7, 0.6]}).schema.properties


def test_decimal_commas_in_only_some_columns(tmp_path):
    (path := tmp_path / "results.csv").write_text(
        "model;top1;top1_err;loss;params\n"
        "a;90,056;9,944;0,25;305.08\nb;81,310;18,690;0,5;22.5\n"
        "c;70,122;29,878;0,75;3.25\nd;75,004;24,996;0,7;4.75\ne;60,001;39,999;0,9;1.5\n"
    )
    assert list(score(path).schema.properties) == ["top1", "loss", "params"]
