import numpy as np
import pandas as pd
import pytest
from core.tables import balanced, nan, near, random_table, scored

from strep_widgets import StrepError, analysis, score
from strep_widgets.core.scores import outcome_of

LADDER = {"q": [90, 89.5, 85, 80, 60, 10], "r": [100, 60, 10, 8, 2, 0.01]}


def picked(scores, **options):
    found = analysis.shortlist(scores, **options)
    return dict(zip(found["pick"], found["method"], strict=True))


def test_the_three_picks_and_what_they_keep():
    scores = scored(pd.DataFrame(LADDER, index=range(10, 16)))
    found = analysis.shortlist(scores)
    assert found.columns.tolist() == [
        *("dataset", "task", "environment", "pick", "method"),
        *("row", "quality_kept", "times_cheaper"),
    ]
    assert found["pick"].tolist() == ["best_quality", "best_value", "cheapest"]
    assert found["row"].tolist() == [10, 12, 11]
    assert found["quality_kept"].tolist() == near([1, 85 / 90, 89.5 / 90])
    assert found["times_cheaper"].tolist() == near([1, 10, 100 / 60])


@pytest.mark.parametrize(
    ("tolerance", "cheapest"),
    [(0, "a"), (0.06, "c"), (1, "f"), ({"q": 0.5}, "b"), ({"q": 10}, "d")],
)
def test_the_tolerance_is_a_share_or_an_amount(tolerance, cheapest):
    assert picked(scored(LADDER), tolerance=tolerance)["cheapest"] == cheapest


@pytest.mark.parametrize("tolerance", [-0.1, 5, "1%", True, {}, {"r": 1}, {"q": -1}])
def test_a_bad_tolerance_is_answered(tolerance):
    with pytest.raises(StrepError, match="tolerance"):
        analysis.shortlist(scored(LADDER), tolerance=tolerance)


def test_picks_follow_weights_limits_and_filters_but_not_scale_or_aggregate():
    assert picked(scored(LADDER, limits={"r": (None, 30)}))["best_quality"] == "c"
    assert picked(scored(LADDER, filters={"r": (None, 9)}))["best_quality"] == "d"
    assert picked(scored(LADDER, weights={"q": 1})) == {"best_quality": "a"}
    assert picked(scored(LADDER, weights={"r": 1})) == {"cheapest": "f"}
    assert picked(scored(LADDER, scale="percentile", aggregate="min")) == picked(scored(LADDER))
    assert analysis.shortlist(scored(LADDER, limits={"r": (1000, None)})).empty


def test_not_reporting_a_cost_never_pays():
    assert picked(scored({"q": [90, 90, 90], "r": [nan, 50, 100]}))["cheapest"] == "b"


def by_the_book(frame, table):
    """One comparison's picks, straight from the manual's definitions."""
    merits, costs = frame.filter(regex=r"^q\d"), frame.filter(regex=r"^r\d")
    quality = (merits / merits.max()).fillna(0).mean(axis=1)
    cheapness = costs.min() / costs
    thrift = np.exp(np.log(cheapness.fillna(cheapness.min())).mean(axis=1))
    figures = table.loc[frame.index].assign(q=quality.round(12), t=thrift.round(12))
    figures = figures[figures["rank"].notna()]

    def top(rows, *order):
        return rows.sort_values(list(order), ascending=False, kind="stable").index[0]

    best = top(figures, "quality_score", "score")
    close = figures[figures["q"] >= round(0.9 * quality[best], 12)]
    return [best, top(figures, "score", "quality_score"), top(close, "t", "q")]


@pytest.mark.parametrize("seed", range(20))
def test_picks_are_as_defined(seed):
    frame = random_table(seed, rows=45, datasets=3, coarse=seed % 2)
    weights = {"quality": 1 + seed % 3, "resources": 2}
    scores = balanced(frame, weights=weights, limits={"r1": (None, 3)})
    expected = [by_the_book(rows, scores.table) for _, rows in frame.groupby("dataset")]
    found = analysis.shortlist(scores, tolerance=0.1)
    assert found["row"].tolist() == [row for rows in expected for row in rows]
    one = analysis.shortlist(scores, tolerance=0.1, where={"dataset": "d1"})
    assert one["row"].tolist() == expected[1]


def test_a_tie_for_the_highest_score_goes_to_the_higher_quality():
    scores = balanced({"q": [80, 90, 85], "r": [1, 1, 2]}, weights={"quality": 0, "resources": 1})
    assert scores.table["rank"].tolist() == [1, 1, 3]
    assert outcome_of(scores).order.tolist() == [1, 0, 2]
    assert picked(scores) == {"cheapest": "b"}


def test_rank_1_is_a_pick_where_there_are_only_costs():
    scores = balanced({"r1": [0.001, 2, 3, 4], "r2": [90, 2, 3, 4]})
    assert scores.table["rank"][1] == 1
    assert picked(scores) == {"best_value": "b", "cheapest": "a"}


def test_the_quality_kept_is_never_above_all_of_it():
    scores = balanced({"q1": [99, 100, 99.5], "q2": [50, 45, 20], "r": [1, 50, 9]})
    assert analysis.shortlist(scores)["quality_kept"].max() == 1


@pytest.mark.parametrize(
    ("table", "on_ratios", "first"),
    [
        ("open_llm_leaderboard", "roneneldan/TinyStories-1M", "stabilityai/StableBeluga-7B"),
        ("timm_imagenet", "test_convnext.r160_in1k", "xcit_tiny_12_p8_384.fb_dist_in1k"),
        ("mteb_leaderboard", "rubert-tiny", "Ivysaur"),
        ("amlb_results", "oboe", "oboe"),
    ],
)
def test_rank_1_of_public_leaderboards_is_the_best_value(shared, table, on_ratios, first):
    where = {"dataset": "kr-vs-kp"} if table == "amlb_results" else None
    for scale, winner in (("ratio", on_ratios), (None, first)):
        scores = score(shared / "tables" / f"{table}.csv", scale=scale)
        rows = scores.table.query("dataset == 'kr-vs-kp'") if where else scores.table
        assert rows.query("rank == 1")["method"].tolist() == [winner]
        assert picked(scores, where=where)["best_value"] == first
