import pandas as pd
import pytest
from core.tables import cost, kinds, merit, nan, near, notice, scored

from strep_widgets import score

DEPARTURES = {"negated", "negative", "zero_best", "mixed_signs", "no_logarithm"}


@pytest.mark.parametrize(
    ("described", "values", "indices", "departures"),
    [
        (merit(), [3, 3], [1, 1], []),
        (cost(), [0, 0], [1, 1], []),
        (merit(), [-2, -2], [1, 1], []),
        (merit(), [1, 2, 4], [0.25, 0.5, 1], []),
        (merit(), [0, 2], [0, 1], []),
        (cost(), [1, 2, 4], [1, 0.5, 0.25], []),
        (merit(), [-1, -2, -4], [1, 0.5, 0.25], ["negated"]),
        (cost(), [-1, -2, -4], [0.25, 0.5, 1], ["negated"]),
        (merit(), [0, -2, -4], [1, 0.5, 0.25], ["negated", "zero_best"]),
        (merit(), [-1, 2, 4], [0, 0.5, 1], ["negative"]),
        (cost(), [0, 2, 4], [1, 0.5, 0.25], ["zero_best"]),
        (cost(), [-1, 0, 3], [1, 0.75, 0], ["mixed_signs"]),
        (cost(), [-1.5e308, 0, 1.5e308], [1, 0.5, 0], ["mixed_signs"]),
        (merit(scale="range"), [-1, 0, 3], [0, 0.25, 1], []),
        (cost(scale="range"), [5, 5], [1, 1], []),
        (cost(scale="log"), [1, 10, 100], [1, 0.5, 0], []),
        (merit(scale="log"), [-1, -10, -100], [1, 0.5, 0], []),
        (cost(scale="log"), [0, 2, 4], [1, 0.5, 0], ["no_logarithm"]),
        (merit(best=10), [5, 8, 12], [0.5, 0.8, 1], []),
        (cost(best=2), [1, 4, 8], [1, 0.5, 0.25], []),
        (cost(best=2, worst=5), [4, 5, 8], [0.5, 0.4, 0], []),
        (merit(best=-1), [-2, -4], [0.5, 0.25], []),
        (merit(scale="range", best=1, worst=0.5), [0.2, 0.75, 2], [0, 0.5, 1], []),
        (merit(scale="range", worst=0), [1, 4], [0.25, 1], []),
        (merit(scale="range", worst=5), [1, 4], [0, 0], []),
        (cost(scale="log", best=1, worst=1e4), [10, 100], [0.75, 0.5], []),
    ],
)
def test_the_index(described, values, indices, departures):
    scores = scored({"x": values}, {"x": described})
    assert scores.indices["x"].tolist() == near(indices)
    assert kinds(scores) & DEPARTURES == set(departures)
    assert all(notice(scores, kind).columns == ("x",) for kind in departures)


def test_each_comparison_takes_its_own_rule():
    scores = scored({"dataset": [*"xxyyzz"], "r": [1, 4, 0, 4, -1, 4]})
    assert scores.indices["r"].tolist() == [1, 0.25, 1, 0.5, 1, 0]
    assert notice(scores, "zero_best").rows == (2, 3)


def test_a_name_that_says_negated_needs_no_notice():
    scores = score(pd.DataFrame({"model": [*"ab"], "neg_mean_squared_error": [-1.0, -4.0]}))
    assert scores.table["rank"].tolist() == [1, 2]
    assert not kinds(scores) & DEPARTURES


def test_a_missing_value_has_no_index_counts_as_zero_and_lowers_coverage():
    scores = scored({"q": [2, 2], "r": [1, nan]}, weights={"q": 3, "r": 1})
    assert scores.indices["r"].tolist() == near([1, nan])
    assert scores.table["score"].tolist() == [1, 0.75]
    assert scores.table["coverage"].tolist() == [1, 0.75]
