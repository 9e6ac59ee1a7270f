import numpy as np
import pandas as pd
import pytest
from core.tables import kinds, nan, near, notice, random_table, scored

from strep_widgets import StrepError, analysis, score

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
    assert found["row"].tolist() == [10, 10, 11]
    assert found["quality_kept"].tolist() == near([1, 1, 89.5 / 90])
    assert found["times_cheaper"].tolist() == near([1, 1, 100 / 60])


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


def by_the_book(frame, weights):
    """One comparison's picks, straight from the manual's definitions."""
    frame = frame.dropna(axis=1, how="all")
    merits, costs = frame.filter(regex=r"^q\d"), frame.filter(regex=r"^r\d")
    quality = (merits / merits.max()).fillna(0).mean(axis=1)
    cheapness = costs.min() / costs
    thrift = np.exp(np.log(cheapness.fillna(cheapness.min())).mean(axis=1))
    value = sum(
        weights[group] * part.rank(method="max", pct=True).fillna(0).mean(axis=1)
        for group, part in (("quality", merits), ("resources", -costs))
    ) / sum(weights.values())
    figures = pd.DataFrame({"q": quality, "t": thrift, "v": value}).round(12)

    def top(rows, *order):
        return figures[rows].sort_values(list(order), ascending=False, kind="stable").index[0]

    best = top(quality >= 0, "q", "t")
    good = figures["q"] >= round(max(figures["q"].median(), 0.8 * quality[best]), 12)
    saves = (figures["t"] >= round(1.25 * thrift[best], 12)) | (frame.index == best)
    close = figures["q"] >= round(0.9 * quality[best], 12)
    return [best, top(good & saves, "v", "q", "t"), top(close, "t", "q")]


@pytest.mark.parametrize("seed", range(20))
def test_picks_are_as_defined(seed):
    frame = random_table(seed, rows=45, datasets=3, coarse=seed % 2)
    weights = {"quality": 1 + seed % 3, "resources": 2}
    scores = scored(frame, weights=weights, limits={"r1": (None, 3)})
    expected = [by_the_book(rows[rows["r1"] <= 3], weights) for _, rows in frame.groupby("dataset")]
    found = analysis.shortlist(scores, tolerance=0.1)
    assert found["row"].tolist() == [row for rows in expected for row in rows]
    one = analysis.shortlist(scores, tolerance=0.1, where={"dataset": "d1"})
    assert one["row"].tolist() == expected[1]


@pytest.mark.parametrize("seed", range(20))
def test_a_useless_row_that_is_far_cheaper_is_never_a_pick(seed):
    frame = random_table(seed, rows=3 + seed, datasets=1)
    numbers = frame.drop(columns=["method", "dataset"])
    frame.loc[len(frame)] = {**(numbers.min() / 100), "method": "toy", "dataset": "d0"}
    assert "toy" not in picked(scored(frame)).values()


def test_a_poor_winner_is_said_to_lead_by_being_cheap():
    scores = scored(LADDER)
    assert "poor_winner" in kinds(scores)
    assert "being cheap. The best value in analysis.shortlist is 'a'" in str(
        notice(scores, "poor_winner")
    )


@pytest.mark.parametrize(
    ("table", "method", "kept", "times"),
    [
        ("open_llm_leaderboard", "stabilityai/StableBeluga-7B", 0.81, 10.0),
        ("timm_imagenet", "tiny_vit_21m_512.dist_in22k_ft_in1k", 0.97, 14.3),
        ("mteb_leaderboard", "Ivysaur", 0.97, 1.5),
    ],
)
def test_the_best_value_of_public_leaderboards(shared, table, method, kept, times):
    found = analysis.shortlist(score(shared / "tables" / f"{table}.csv")).set_index("pick")
    best = found.loc["best_value"]
    assert best["method"] == method
    assert (round(best["quality_kept"], 2), round(best["times_cheaper"], 1)) == (kept, times)
