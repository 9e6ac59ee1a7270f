"""Limits, fixed scales, the baseline, and the notices that doubt a winner."""

import pandas as pd
import pytest
from core.tables import cost, kinds, merit, nan, near, notice, random_table, ranks, scored

from strep_widgets import StrepError


def test_limits_move_nothing_but_ranks():
    frame = random_table(0, 40)
    free, limited = scored(frame), scored(frame, limits={"r1": (None, 1.5), "q1": (0.5, None)})
    assert limited.table.drop(columns="rank").equals(free.table.drop(columns="rank"))
    assert limited.indices.equals(free.indices) and limited.ratings.equals(free.ratings)
    within = free.table[(frame["r1"] <= 1.5) & (frame["q1"] >= 0.5)]
    expected = within.groupby("dataset")["score"].rank(method="min", ascending=False)
    assert 0 < len(within) < len(frame)
    assert limited.table["rank"].dropna().to_dict() == expected.to_dict()


def test_a_limit_includes_its_ends_and_excludes_the_unreported():
    assert ranks(scored({"q": 1, "r": [1, 2, 3, 4, nan]}, limits={"r": (2, 3)})) == [0, 1, 2, 0, 0]


def test_when_nothing_fits_the_tightest_limit_is_named():
    scores = scored({"q": [1, 2, 3], "r": [1, 2, 3]}, limits={"q": (2, None), "r": (None, 1)})
    assert ranks(scores) == [0, 0, 0]
    assert "'r' excludes most: 2 of 3" in notice(scores, "nothing_fits").message


@pytest.mark.parametrize("scale", ["ratio", "range", "log"])
def test_with_fixed_bounds_a_newcomer_changes_no_score_and_no_letter(scale):
    frame = random_table(1, 12, 1)
    described = dict.fromkeys(["q1", "q2"], merit(scale=scale, best=8, worst=0.1))
    described |= dict.fromkeys(["r1", "r2", "r3"], cost(scale=scale, best=0.1, worst=8))
    newcomer = {"method": "new", "dataset": "d0", "q1": 99, "q2": 0.01, "r1": 0.001, "r2": 99}
    larger = pd.concat([frame, pd.DataFrame([newcomer])], ignore_index=True)
    before, after = (
        scored(rows, described, boundaries=(0.8, 0.6, 0.4, 0.2)).table for rows in (frame, larger)
    )
    assert after[:12].drop(columns="rank").equals(before.drop(columns="rank"))
    assert after["rank"][:12].rank().equals(before["rank"].rank())
    assert not scored(larger).table["rank"][:12].rank().equals(scored(frame).table["rank"].rank())


def test_a_baseline_divides_within_each_comparison_and_moves_no_score():
    columns = {
        "method": [*"ababb"],
        "dataset": [*"xxyyz"],
        "q": [2, 3, 4, 1, 1],
        "r": [0, 1, 2, 6, 1],
    }
    scores = scored(columns, baseline="a")
    assert scores.relative["q"].tolist() == near([1, 1.5, 1, 0.25, nan])
    assert scores.relative["r"].tolist() == near([nan, nan, 1, 3, nan])
    assert notice(scores, "no_baseline").rows == (4,)
    assert scores.table.equals(scored(columns).table)
    with pytest.raises(StrepError, match="baseline='a'"):
        _ = scored(columns).relative


def test_a_winner_of_poor_quality_is_doubted_and_the_offered_limit_removes_it():
    columns = {"q": [5, 7, 8, 9, 10], "r": [1, 50, 60, 70, 80]}
    message = notice(scored(columns), "poor_winner").message
    assert "'a', rates E for quality" in message and "limits={'q': (8.0, None)}" in message
    limited = scored(columns, limits={"q": (8.0, None)})
    assert ranks(limited) == [0, 0, 3, 2, 1]
    assert "poor_winner" not in kinds(limited)


def test_a_winner_that_owes_its_lead_to_a_third_method_is_doubted_unless_scales_are_fixed():
    columns = {"q": [10, 7, 0.1], "r": [20, 10, 1]}
    message = notice(scored(columns), "fragile_winner").message
    assert message.startswith("Without 'c', 'b' would win instead of 'a'")
    assert "fragile_winner" not in kinds(scored(columns, {"r": cost(best=1)}))


@pytest.mark.parametrize("scale", ["ratio", "range"])
def test_fragile_winners_are_those_that_removing_each_method_finds(scale):
    described, frame = {"r1": cost(scale=scale)}, random_table(7, 200, 40)
    scores = scored(frame, described)

    def winners(table):
        return table[table["rank"] == 1].set_index("dataset")["method"].sort_index()

    expected, before = set(), winners(scores.table)
    for method in frame["method"].unique():
        after = winners(scored(frame[frame["method"] != method], described).table)
        expected |= set(before.index[(before != after) & (before != method)])
    assert set(frame["dataset"][list(notice(scores, "fragile_winner").rows)]) == expected
