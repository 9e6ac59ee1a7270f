import numpy as np
import pytest
from core.tables import near, random_table, scored

from strep_widgets import analysis

GROUPS = {"quality": ["q1", "q2"], "resources": ["r1", "r2", "r3"]}
WEIGHTS = {"q1": 3, "q2": 1, "r1": 2, "r2": 0, "r3": 4}


def winner(scores, dataset, name, share):
    """Who wins when `name` has that share of the weight, by rescoring."""
    members = GROUPS.get(name, [name])
    own = {p: WEIGHTS[p] if name in GROUPS else 1 for p in members}
    others = {p: weight for p, weight in WEIGHTS.items() if p not in members}
    weights = {
        p: weight / sum(part.values()) * total
        for part, total in ((own, share), (others, 1 - share))
        for p, weight in part.items()
    }
    table = scores.with_weights(weights).table
    return table["method"][(table["dataset"] == dataset) & (table["rank"] == 1)].iloc[0]


def test_a_case_solved_by_hand():
    found = analysis.tipping_points(scored({"q": [10, 8, 2], "r": [10, 2, 1]}))
    assert found.columns.tolist() == [
        *("dataset", "task", "environment", "kind", "name"),
        *("current_share", "share", "winner_below", "winner_above"),
    ]
    assert found["name"].unique().tolist() == ["quality", "resources", "q", "r"]
    quality = found[found["name"] == "quality"]
    assert quality["share"].tolist() == near([5 / 11, 2 / 3])
    assert (quality["winner_below"] + quality["winner_above"]).tolist() == ["cb", "ba"]
    assert set(found["current_share"]) == {0.5}


@pytest.mark.parametrize(
    ("seed", "options", "step"),
    [
        (0, {}, 1e-8),
        (1, {}, 1e-8),
        (2, {"limits": {"r1": (0.6, None)}}, 1e-8),
        (3, {"missing": "skip"}, 1e-6),
        (4, {"aggregate": "geometric"}, 1e-6),
        (5, {"aggregate": "median"}, 1e-6),
        (6, {"aggregate": "median", "missing": "skip"}, 1e-6),
    ],
)
def test_each_point_by_rescoring_just_either_side_and_that_none_is_missed(seed, options, step):
    scores = scored(random_table(seed, 24, 2), weights=WEIGHTS, **options)
    found = analysis.tipping_points(scores)
    assert set(found["dataset"]) == {"d0", "d1"}
    for point in found.itertuples():
        sides = [winner(scores, point.dataset, point.name, point.share + s) for s in (-step, step)]
        assert sides == [point.winner_below, point.winner_above]
    for name in (*GROUPS, *WEIGHTS):
        points = found[(found["dataset"] == "d0") & (found["name"] == name)]
        first, last = (winner(scores, "d0", name, share) for share in (1e-6, 1 - 1e-6))
        assert [first, *points["winner_above"]] == [*points["winner_below"], last]
        assert points["share"].is_monotonic_increasing


def test_where_three_methods_meet_there_is_one_point():
    found = analysis.tipping_points(scored({"q1": [1, 0.5, 0], "q2": [0, 0.5, 1]}))
    assert found.iloc[:, -5:].to_numpy().tolist() == [
        ["q1", 0.5, 0.5, "c", "a"],
        ["q2", 0.5, 0.5, "a", "c"],
    ]


def test_a_reign_far_shorter_than_a_percent_is_found():
    found = analysis.tipping_points(scored({"q1": [1, 0.500001, 0], "q2": [0, 0.500001, 1]}))
    assert found["share"].tolist() == near([0.499999, 0.500001] * 2)


@pytest.mark.parametrize("aggregate", ["min", "max"])
def test_weights_do_not_tip_the_least_or_the_greatest_index(aggregate):
    found = analysis.tipping_points(scored(random_table(0), aggregate=aggregate))
    assert found.empty and found["share"].dtype == np.float64
