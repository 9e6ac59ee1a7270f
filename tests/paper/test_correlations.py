import numpy as np
import pandas as pd
import pytest

from strep_widgets import StrepError, analysis, score


def higher_is_better(frame):
    numbers = [name for name in frame if name != "dataset"]
    named = frame.assign(model=[f"m{i}" for i in range(len(frame))])
    return score(named, properties=numbers, better=dict.fromkeys(numbers, "higher"))


@pytest.mark.parametrize("on", ["indices", "measurements"])
def test_correlations_are_pairwise_complete(scores, on):
    values = getattr(scores, on).iloc[:6]
    found = analysis.correlations(scores, on=on, where={"dataset": "full"})
    assert list(found.index) == list(found.columns) == ["accuracy", "f1", "latency"]
    for x, y in [("accuracy", "f1"), ("accuracy", "latency"), ("latency", "f1")]:
        both = values[[x, y]].dropna()
        assert found.loc[x, y] == pytest.approx(np.corrcoef(both[x], both[y])[0, 1])


def test_a_trade_off_is_negative_on_indices_only(scores):
    def r(on):
        found = analysis.correlations(scores, on=on, where={"environment": "cpu"})
        return found.loc["accuracy", "latency"]

    assert r("indices") < -0.9 and r("measurements") > 0.9


def test_benchmarks_are_averaged_and_not_pooled():
    frame = pd.DataFrame({"dataset": list("aaabbbbb")})
    frame = frame.assign(p=[1, 2, 3, 91, 92, 93, 94, 95], q=[1, 2, 3, 95, 94, 93, 92, 91])
    assert frame["p"].corr(frame["q"]) > 0.99
    found = analysis.correlations(higher_is_better(frame), on="measurements")
    assert found.loc["p", "q"] == pytest.approx((3 - 5) / 8)


def test_a_constant_or_two_points_have_no_correlation():
    frame = pd.DataFrame({"p": [1, 2, 3], "flat": 0.1, "rare": [1, 2, np.nan]})
    found = analysis.correlations(higher_is_better(frame), on="measurements")
    assert found.loc["p"].isna().tolist() == [False, True, True]


def test_huge_measurements_do_not_overflow():
    frame = pd.DataFrame({"p": [1e200, 2e200, 3e200], "q": [3e-200, 2e-200, 1e-200]})
    found = analysis.correlations(higher_is_better(frame), on="measurements")
    assert found.loc["p", "q"] == pytest.approx(-1)


def test_a_wrong_scale_is_answered(scores):
    with pytest.raises(StrepError, match="Did you mean 'indices'"):
        analysis.correlations(scores, on="index")


def test_the_distribution_has_each_pair_once(scores):
    pairs = analysis.correlation_distribution(scores)
    assert pairs[["dataset", "x", "y", "n", "reports_resources"]].to_numpy().tolist() == [
        ["full", "accuracy", "f1", 5, True],
        ["full", "accuracy", "latency", 6, True],
        ["full", "f1", "latency", 5, True],
    ]
    assert pairs["r"][0] == pytest.approx(analysis.correlations(scores).loc["accuracy", "f1"])


def test_the_distribution_across_databases(scores):
    quality = higher_is_better(pd.DataFrame({"accuracy": [1, 2, 3], "f1": [2, 4, 6]}))
    lone = higher_is_better(pd.DataFrame({"accuracy": [1, 2, 3]}))
    pairs = analysis.correlation_distribution({"one": scores, "two": quality, "three": lone})
    assert pairs["database"].tolist() == ["one"] * 3 + ["two"]
    assert pairs["reports_resources"].tolist() == [True] * 3 + [False]
    assert list(analysis.correlation_distribution({"three": lone})) == list(pairs)
    with pytest.raises(StrepError, match="no database"):
        analysis.correlation_distribution({})


def test_rank_agreement_follows_the_weights(scores):
    found = analysis.rank_agreement(scores.with_weights({"accuracy": 1}))
    assert found[["environment", "property", "n"]].to_numpy().tolist() == [
        ["cpu", "accuracy", 4],
        ["gpu", "accuracy", 2],
        ["unknown", "accuracy", 3],
    ]
    assert found["rho"].tolist() == pytest.approx([1, np.nan, 1], nan_ok=True)
    by_latency = analysis.rank_agreement(scores.with_weights({"latency": 1}))
    assert by_latency["rho"][0] == pytest.approx(-1)
    assert "thin" not in by_latency["dataset"].tolist()


def test_rank_agreement_is_spearmans_rho_with_ties_and_gaps():
    frame = pd.DataFrame({"q": [1, np.nan, np.nan, 3, 9, 2], "p": [5, 5, 4, np.nan, 2, 2]})
    scores = higher_is_better(frame)
    found = analysis.rank_agreement({"mine": scores}).iloc[0]
    assert (found["database"], found["property"]) == ("mine", "p")
    expected = frame["p"].fillna(0).rank().corr(scores.table["score"].rank())
    assert found["rho"] == pytest.approx(expected)


def test_rank_agreement_prefers_quality_and_heeds_the_limits():
    frame = pd.DataFrame({"model": list("abcd"), "latency": [1, 2, 3, 4], "accuracy": [1, 2, 3, 4]})
    found = analysis.rank_agreement(score(frame, limits={"latency": (None, 3)}))
    assert found[["property", "n"]].to_numpy().tolist() == [["accuracy", 3]]
    assert analysis.rank_agreement(score(frame, limits={"latency": (None, 0.5)})).empty
