"""Every analysis on tables that leave little to analyse."""

import pandas as pd
import pytest
from core.tables import AGGREGATES, nan, near, random_table, scored

from strep_widgets import StrepError, analysis

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# The table, the options, and then each row's place on the front and its win share.
CASES = {
    "all tied": ({"q": [2, 2], "r": [3, 3]}, {}, [True, True], [0.5, 0.5]),
    "one method": ({"q": [2], "r": [3]}, {}, [True], [1]),
    "one property": ({"q": [1, 3, 2]}, {}, [False, True, False], [0, 1, 0]),
    "nothing fits": ({"q": [1, 2], "r": [1, 2]}, {"limits": {"q": (5, 6)}}, [True, True], [0, 0]),
    "one comparison unscored": (
        {"dataset": [*"xxy"], "q": [2, 1, 1], "r": [1, 2, nan]},
        {"weights": {"r": 1}},
        [True, False, False],
        [1, 0, 0],
    ),
}


@pytest.mark.parametrize("aggregate", ["mean", "geometric", "median", "min"])
@pytest.mark.parametrize("case", CASES)
def test_little_to_analyse(case, aggregate):
    columns, options, front, wins = CASES[case]
    scores = scored(columns, aggregate=aggregate, **options)
    assert analysis.pareto(scores).tolist() == front
    for simulate in (analysis.robustness, analysis.noise):
        found = simulate(scores, samples=8)
        assert found["win_share"].tolist() == wins
        assert found["rank_low"].isna().equals(scores.table["rank"].isna())
    assert analysis.tipping_points(scores).query("dataset != 'y'").empty
    assert analysis.score_range(scores)["lowest"].tolist() == near(scores.table["score"].tolist())
    assert analysis.across_datasets(scores)["wins"].sum() == sum(share > 0 for share in wins)
    assert analysis.statistics(scores)["evaluations"] == len(front)


@pytest.mark.parametrize("missing", ["zero", "skip"])
@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_half_missing(aggregate, missing):
    frame = random_table(0, 18, 3, missing=0.6)
    scores = scored(frame, aggregate=aggregate, missing=missing, weights={"resources": 1})
    table = scores.table
    found = analysis.robustness(scores, samples=20)
    assert found.groupby("dataset")["win_share"].sum().tolist() == near([1, 1, 1])
    assert found["rank_low"].isna().equals(table["rank"].isna())
    assert analysis.pareto(scores).groupby(table["dataset"]).any().all()
    assert analysis.tipping_points(scores)["share"].between(0, 1, "neither").all()
    ends, scored_rows = analysis.score_range(scores), table["score"].notna()
    assert (
        table["score"].between(ends["lowest"] - 1e-11, ends["highest"] + 1e-11)[scored_rows].all()
    )
    assert analysis.across_datasets(scores)["mean_score"].between(0, 1).all()


@pytest.mark.parametrize(
    "name", ["pareto", "robustness", "tipping_points", "across_datasets", "noise", "score_range"]
)
def test_a_frame_in_place_of_scores_is_answered(name):
    with pytest.raises(StrepError, match=r"Pass score\(df\)"):
        getattr(analysis, name)(pd.DataFrame({"accuracy": [1]}))
