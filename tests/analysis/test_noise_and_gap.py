import pandas as pd
import pytest
from core.tables import AGGREGATES, merit, nan, near, random_table, scored

from strep_widgets import StrepError, analysis, score


def with_errors(accuracy, error, **options):
    columns = {"model": [*"abc"], "accuracy": accuracy, "accuracy_std": error}
    return score(pd.DataFrame(columns), **options)


def test_a_plus_minus_figure_gives_the_normal_interval():
    fixed = {"accuracy": merit(best=1)}
    scores = with_errors([0.8, 0.5, 0.2], [0.002, 0.001, 0], properties=fixed)
    found = analysis.noise(scores, samples=20_000)
    assert found["score_low"].tolist() == near([0.79608, 0.49804, 0.2], 1.5e-4)
    assert found["score_high"].tolist() == near([0.80392, 0.50196, 0.2], 1.5e-4)
    assert found["rank_low"].tolist() == found["rank_high"].tolist() == [1, 2, 3]
    assert not found["tied"].any()


def test_repeats_give_students_interval():
    columns = {"method": "a", "q": [100.1, 99.9, 100.2, 99.8, 100]}
    found = analysis.noise(scored(columns, {"q": merit(best=200)}, repeats="mean"), samples=20_000)
    half = 2.776 * pd.Series(columns["q"]).sem() / 200
    assert found.loc[0, ["score_low", "score_high"]].tolist() == near(
        [0.5 - half, 0.5 + half], 4e-5
    )


def test_leaders_within_the_noise_are_tied():
    scores = with_errors([0.81, 0.8, 0.5], 0.01)
    found = analysis.noise(scores, samples=10_000)
    assert found["tied"].tolist() == [True, True, False]
    # The lead is 0.01 ± 0.01 √2, and the normal distribution has 76 % below 1 / √2.
    assert found["win_share"].tolist() == near([0.76, 0.24, 0], 0.015)
    assert found.equals(analysis.noise(scores, samples=10_000))
    assert not found.equals(analysis.noise(scores, samples=10_000, seed=1))


@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_without_errors_nothing_varies(aggregate):
    scores = scored(random_table(0), aggregate=aggregate)
    found = analysis.noise(scores, samples=5)
    for end in ("low", "high"):
        assert found[f"score_{end}"].tolist() == near(scores.table["score"].tolist())
        assert found[f"rank_{end}"].equals(scores.table["rank"])


@pytest.mark.parametrize("missing", ["zero", "skip"])
def test_the_range_that_missing_values_leave_open(missing):
    scores = scored({"q": [2, 1], "r1": [1, 2], "r2": [1, nan]}, missing=missing)
    found = analysis.score_range(scores)
    assert found[["lowest", "highest"]].to_numpy().tolist() == [[1, 1], [0.375, 0.625]]


def test_the_gap_has_both_measurements_and_each_propertys_part():
    found = analysis.gap(scored({"q": [10, 8], "r1": [4, 1], "r2": [1, nan]}), "a", "b")
    assert found.index.tolist() == ["r2", "q", "r1"]
    assert found["gap"].tolist() == near([0.25, 0.1, -0.1875])
    assert found.loc["q"].tolist()[:4] == ["quality", 10, 8, 0.5]


@pytest.mark.parametrize("missing", ["zero", "skip"])
def test_the_gap_adds_up_to_the_difference_of_the_scores(missing):
    scores = scored(random_table(0, missing=0.4), missing=missing)
    own = scores.table.query("dataset == 'd1'").set_index("method")["score"]
    found = analysis.gap(scores, "m0", "m3", where={"dataset": "d1"})
    assert found[["first", "second"]].isna().any(axis=None)
    assert found["gap"].sum() == near(own["m0"] - own["m3"])


def test_the_gap_needs_one_comparison_and_known_methods():
    scores = scored(random_table(0))
    with pytest.raises(StrepError, match=r"where=\{'dataset': 'd0'\}"):
        analysis.gap(scores, "m0", "m1")
    with pytest.raises(StrepError, match="Unknown method 'x'"):
        analysis.gap(scores, "m0", "x", where={"dataset": "d0"})
