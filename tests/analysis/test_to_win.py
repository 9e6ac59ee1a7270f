import numpy as np
import pandas as pd
import pytest
from core.tables import nan, near

from strep_widgets import StrepError, analysis, score

FIELD = pd.DataFrame(
    {
        "model": [*"abcde"],
        "accuracy": [0.95, 0.9, 0.85, 0.8, 0.6],
        "latency_ms": [100.0, 40, 10, 4, 2],
    }
)


def wins(frame, row, column, value, **options):
    frame = frame.copy()
    frame.loc[row, column] = value
    return score(frame, **options).table["rank"].fillna(0)[row] == 1


@pytest.mark.parametrize(
    "options",
    [{}, {"scale": "ratio"}, {"scale": "percentile"}, {"aggregate": "geometric"}],
    ids=str,
)
def test_what_is_needed_wins_and_a_little_less_does_not(options):
    random, checked = np.random.default_rng(0), 0
    frame = FIELD.assign(rmse=random.uniform(1, 1.3, 5), fps=random.lognormal(4, 1, 5))
    scores = score(frame, **options)
    for row in np.flatnonzero(scores.table["rank"] > 1):
        for own in analysis.to_win(scores, frame.model[row]).dropna().itertuples():
            assert wins(frame, row, own.property, own.needed, **options)
            nearer = own.needed + 1e-6 * (own.now - own.needed)
            assert not wins(frame, row, own.property, nearer, **options)
            assert own.relative == near(own.needed / own.now - 1)
            checked += 1
    assert checked >= 6


def test_the_leader_needs_what_it_has():
    found = analysis.to_win(score(FIELD.assign(params=7e9)), "c")
    assert found.to_dict("list") == {
        "property": ["accuracy", "latency_ms"],
        "now": [0.85, 10],
        "needed": [0.85, 10],
        "relative": [0, 0],
    }


def test_an_accuracy_cannot_pass_its_whole():
    for name, whole in (("accuracy", 1), ("accuracy", 100), ("MMLU", 100)):
        frame = FIELD.assign(accuracy=FIELD.accuracy * whole).rename(columns={"accuracy": name})
        found = analysis.to_win(score(frame, weights={"quality": 1, "resources": 3}), "a")
        assert found["needed"].isna().tolist() == [True, False]


def test_a_row_outside_a_limit_must_get_inside_it():
    found = analysis.to_win(score(FIELD, limits={"latency_ms": (None, 8)}), "c")
    assert found["needed"].tolist() == near([nan, 8], 1e-6)


def test_a_missing_measurement_has_the_least_value_that_wins():
    frame = FIELD.assign(latency_ms=[100, nan, 10, 4, 2])
    needed = analysis.to_win(score(frame), "b")["needed"][1]
    assert wins(frame, 1, "latency_ms", needed) and not wins(frame, 1, "latency_ms", needed * 1.001)


def test_a_cost_that_moves_is_no_longer_restated():
    frame = FIELD.assign(energy_j=FIELD.latency_ms * 7.31)
    needed = analysis.to_win(score(frame), "b").set_index("property")["needed"]["latency_ms"]
    assert wins(frame, 1, "latency_ms", needed) and not wins(frame, 1, "latency_ms", needed * 1.001)


def test_the_method_and_its_comparison_must_be_clear():
    scores = score(pd.concat([FIELD.assign(dataset="x"), FIELD[:4].assign(dataset="y")]))
    assert analysis.to_win(scores, "e").equals(analysis.to_win(score(FIELD), "e"))
    with pytest.raises(StrepError, match="where="):
        analysis.to_win(scores, "a")
    with pytest.raises(StrepError, match="Unknown method 'e'"):
        analysis.to_win(scores, "e", where={"dataset": "y"})
