import numpy as np
import pandas as pd
import pytest
from core.tables import merit, near, random_table, scored

from strep_widgets import StrepWarning, analysis, read_results, score

AS_GIVEN = {"q": merit(best=1)}


def test_with_every_dataset_the_means_are_the_plain_ones():
    scores = scored(random_table(0, 40, 5))
    found, by_method = analysis.across_datasets(scores), scores.table.groupby("method")
    assert found["mean_score"].is_monotonic_decreasing
    assert found["mean_score"].to_dict() == near(by_method["score"].mean().to_dict())
    assert found["mean_rank"].to_dict() == near(by_method["rank"].mean().to_dict())
    assert found["wins"].to_dict() == by_method["rank"].agg(lambda r: (r == 1).sum()).to_dict()
    assert set(found["coverage"]) == {1}


def test_a_method_is_not_flattered_by_skipping_the_hard_dataset():
    columns = {"method": [*"abcab"], "dataset": [*"eeehh"], "q": [0.9, 0.8, 0.7, 0.5, 0.4]}
    found = analysis.across_datasets(scored(columns, AS_GIVEN))
    assert found["mean_score"].to_dict() == near({"a": 0.7, "b": 0.6, "c": 0.5})
    assert found["observed_score"].tolist() == near([0.7, 0.6, 0.7])
    assert found["mean_rank"].is_monotonic_increasing
    assert found[["wins", "comparisons", "coverage"]].to_numpy().tolist() == [
        [2, 2, 1],
        [0, 2, 1],
        [0, 1, 0.5],
    ]


def test_the_fair_means_are_those_of_least_squares():
    frame = random_table(1, 48, 6).sample(frac=0.7, random_state=0)
    scores = scored(frame)
    methods, datasets = (pd.get_dummies(frame[role]) for role in ("method", "dataset"))
    fit = np.linalg.lstsq(np.hstack([methods, datasets]) * 1.0, scores.table["score"], None)[0]
    expected = dict(zip(methods, fit[:8] + fit[8:].mean(), strict=True))
    assert analysis.across_datasets(scores)["mean_score"].to_dict() == near(expected, 1e-9)


def test_a_row_outside_the_limits_counts_as_last_and_where_narrows():
    columns = {"method": [*"abab"], "dataset": [*"xxyy"], "q": [0.9, 0.5, 0.6, 0.5]}
    scores = scored(columns, AS_GIVEN, limits={"q": (None, 0.8)})
    assert analysis.across_datasets(scores)["mean_rank"].tolist() == [1.5, 1.5]
    narrowed = analysis.across_datasets(scores, where={"dataset": "x"})
    assert narrowed["wins"].to_dict() == {"a": 0, "b": 1}


def crashing(accuracies):
    rows = [(m, d, seed) for d in "xy" for m in "ab" for seed in (0, 1)]
    frame = pd.DataFrame(rows, columns=["model", "dataset", "seed"])
    return score(
        frame.assign(accuracy=accuracies, latency=1.0), scale="ratio", weights={"quality": 1}
    )


def test_a_method_gains_nothing_by_crashing_on_a_dataset():
    found = analysis.across_datasets(crashing([1, 1, 0.8, 0.8, np.nan, np.nan, 0.5, 0.5]))
    assert found["mean_score"].to_dict() == near({"b": 0.9, "a": 0.5})
    assert found.loc["a", ["mean_rank", "failures", "coverage"]].tolist() == [1.5, 1, 0.5]


def test_a_mean_of_the_runs_that_survived_is_warned_of():
    scores = crashing([1, 1, 0.8, 0.8, 0.9, np.nan, 0.5, 0.5])
    (notice,) = (own for own in scores.notices if own.kind == "fewer_repeats")
    assert notice.warns and "'a' on 'y' rests on 1 of 2 runs" in notice.message
    assert set(analysis.across_datasets(scores)["failures"]) == {0}


def test_the_order_is_that_of_the_fit_before_it_is_cut_off_at_1():
    columns = {"method": [*"abcdcd"], "dataset": [*"hhhhee"], "q": [0.8, 0.9, 0.1, 0.2, 0.9, 1]}
    found = analysis.across_datasets(scored(columns, AS_GIVEN))
    assert found.index.tolist() == [*"badc"] and found["mean_score"].max() == 1


def test_a_method_outside_the_limits_follows_those_within():
    columns = {"method": [*"abc"] * 2, "dataset": [*"xxxyyy"], "q": [0.9, 0.5, 0.6, 0.7, 0.5, 0.6]}
    found = analysis.across_datasets(scored(columns, AS_GIVEN, limits={"q": (None, 0.8)}))
    assert found["outside_limits"].to_dict() == {"c": 0, "b": 0, "a": 1}
    assert found.index.tolist() == [*"cba"]


def test_observed_ranks_are_kept_apart_from_the_estimate():
    columns = {"method": [*"abcdcd"], "dataset": [*"xxxxyy"], "q": [4, 3, 2, 1, 2, 1]}
    found = analysis.across_datasets(scored(columns))
    assert found["mean_rank"].to_dict() == {"a": 1, "b": 2, "c": 2, "d": 3}
    assert found["estimated_rank"].tolist() == near([1, 1.5, 2, 4])


def test_one_shared_method_is_too_few_for_an_estimate():
    columns = {"method": [*"abccde"], "dataset": [*"xxxyyy"], "q": [0.3, 0.2, 0.1, 0.9, 0.8, 0.7]}
    with pytest.warns(StrepWarning, match="Too few methods link"):
        found = analysis.across_datasets(scored(columns, AS_GIVEN))
    assert found["estimated_rank"].isna().all()
    assert found["mean_score"].tolist() == near(found["observed_score"].tolist())


def test_robustbench_shows_the_ranks_that_were_observed(shared):
    scores = score(read_results(shared / "strep/databases/robustbench", allow_pickle=True))
    found = analysis.across_datasets(scores)
    observed = scores.table.groupby("method")["rank"].mean()
    assert found["mean_rank"].to_dict() == near(observed.to_dict())
    assert found["estimated_rank"].isna().all()


def test_a_cheap_leader_is_warned_of_and_a_group_or_property_can_lead_instead():
    one = {"method": [*"abcde"], "q": [5, 6, 7, 8, 9], "r": [1, 50, 60, 70, 80]}
    scores = scored(pd.concat(pd.DataFrame(one).assign(dataset=name) for name in "xy"))
    with pytest.warns(StrepWarning, match="'a', rates E for quality"):
        analysis.across_datasets(scores)
    assert analysis.across_datasets(scores, on="quality_score").index.tolist() == [*"edcba"]
    by_cost = analysis.across_datasets(scores, on="r")
    assert by_cost["mean_value"].tolist() == one["r"]
    assert by_cost["mean_rank"].tolist() == [1, 2, 3, 4, 5]


def test_a_dataset_that_does_not_report_a_limited_property_fails_nobody():
    frame = pd.DataFrame({"model": [*"abab"], "dataset": [*"xxyy"], "accuracy": [0.9, 0.8] * 2})
    scores = score(frame.assign(auc=[0.9, 0.8, None, None]), limits={"auc": (0.5, None)})
    assert analysis.across_datasets(scores)["mean_rank"].tolist() == [1, 2]
