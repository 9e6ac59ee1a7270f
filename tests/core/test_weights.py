import pytest
from core.tables import AGGREGATES, cost, kinds, merit, nan, near, notice, ranks, scored

# The second row's indices are 0.8, 0.4 and 0.1.
TABLE = {"q1": [10, 8], "q2": [10, 4], "r": [1, 10]}


def second(**options):
    return scored(TABLE, **options).table.iloc[1]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        (None, 0.35),
        ({"quality": 3, "resources": 1}, 0.475),
        ({"Quality": 3e300, "resources": 1e300}, 0.475),
        ({"q1": 1, "r": 1}, 0.45),
        ({"q1": 2, "quality": 1, "resources": 1}, 0.525),
        ({"q1": 0, "quality": 1, "resources": 1}, 0.25),
        ({"quality": 1}, 0.6),
    ],
)
def test_weights_name_groups_and_properties(weights, expected):
    assert second(weights=weights)["score"] == near(expected)


def test_any_group_name_counts_once_and_is_lower_cased():
    scores = scored(TABLE, {"q2": merit(group="Fairness")})
    assert scores.weights == {"quality": 1, "fairness": 1, "resources": 1}
    assert scores.table.loc[1, ["score", "fairness_score"]].tolist() == near([1.3 / 3, 0.4])


def test_a_column_wins_a_clash_with_a_group():
    columns, described = {"quality": [10, 8], "q": [10, 4]}, {"quality": merit()}
    assert scored(columns, described, weights={"quality": 1}).table["score"][1] == 0.8
    assert scored(columns, described, weights={"group:quality": 1}).table["score"][1] == 0.6
    assert scored(columns, described).table["score"][1] == 0.6


def test_a_group_is_split_among_the_properties_of_each_comparison():
    columns = {"dataset": [*"xxyy"], "q1": [10, 8] * 2, "q2": [10, 4, nan, nan], "r": [1, 10] * 2}
    assert scored(columns).table["score"].tolist() == near([1, 0.35, 1, 0.45])


def test_a_group_left_unnamed_gets_a_notice():
    assert notice(scored(TABLE, weights={"quality": 1}), "unweighted_group").columns == ("r",)
    for weights in ({"quality": 1, "resources": 0}, {"quality": 1, "r": 1}, {"q1": 1}):
        assert "unweighted_group" not in kinds(scored(TABLE, weights=weights))


@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_a_comparison_with_no_weighted_property_has_no_scores(aggregate):
    columns = {"dataset": [*"xxyy"], "q": [1, 2, 1, 2], "r": [1, 2, nan, nan]}
    scores = scored(columns, weights={"r": 1}, aggregate=aggregate)
    assert scores.table["score"].tolist() == near([1, 0.5, nan, nan])
    assert ranks(scores) == [1, 2, 0, 0]
    assert notice(scores, "no_scores").rows == (2, 3)


@pytest.mark.parametrize(
    ("aggregate", "weights", "expected"),
    [
        ("geometric", None, 0.8**0.25 * 0.4**0.25 * 0.1**0.5),
        ("median", None, 0.25),
        ("median", {"q1": 1, "q2": 1, "r": 1}, 0.4),
        ("median", {"q1": 3, "q2": 1, "r": 1}, 0.8),
        ("median", {"q1": 1, "r": 1}, 0.45),
        ("min", None, 0.1),
        ("min", {"quality": 1, "resources": 0}, 0.4),
        ("max", None, 0.8),
        ("max", {"q2": 1, "r": 9}, 0.4),
    ],
)
def test_aggregates(aggregate, weights, expected):
    assert second(aggregate=aggregate, weights=weights)["score"] == near(expected)


@pytest.mark.parametrize(
    ("aggregate", "zero", "skip"),
    [
        ("mean", 0.3, 0.6),
        ("geometric", 0, 0.32**0.5),
        ("median", 0.2, 0.6),
        ("min", 0, 0.4),
        ("max", 0.8, 0.8),
    ],
)
def test_a_missing_value_counts_as_zero_or_is_skipped(aggregate, zero, skip):
    for missing, expected in (("zero", zero), ("skip", skip)):
        table = scored(TABLE | {"r": [1, nan]}, aggregate=aggregate, missing=missing).table
        assert table.loc[1, ["score", "coverage"]].tolist() == near([expected, 0.5])


def test_skipping_everything_that_has_weight_leaves_no_score():
    scores = scored(TABLE | {"r": [1, nan]}, weights={"r": 1}, missing="skip")
    assert scores.table["score"].tolist() == near([1, nan])


def test_a_group_has_its_own_score_even_without_weight():
    row = second(weights={"q1": 3, "q2": 1})
    assert row[["quality_score", "resources_score"]].tolist() == near([0.7, 0.1])
    assert second(weights={"r": 1})["quality_score"] == near(0.6)
    assert second(aggregate="min")["quality_score"] == 0.4


def test_with_weights_keeps_the_other_options_and_the_original():
    options = {"aggregate": "geometric", "limits": {"r": (2, None)}, "boundaries": "database"}
    before = scored(TABLE, {"r": cost(best=0.5)}, **options)
    table = before.table
    after = before.with_weights({"q1": 2, "r": 1})
    afresh = scored(TABLE, {"r": cost(best=0.5)}, weights={"q1": 2, "r": 1}, **options)
    assert after.table.equals(afresh.table)
    assert before.table.equals(table)
    assert not after.table.equals(table)
