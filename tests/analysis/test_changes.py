import numpy as np
import pandas as pd
import pytest
from samples import five, seeded
from scipy import stats

from strep_widgets import StrepError, score
from strep_widgets.analysis import changes


def found(before, after, **options):
    return changes(score(before, **options), score(after, **options))


def listed(frame):
    return frame[["method", "property", "change"]].to_numpy().tolist()


def test_it_lists_what_got_better_or_worse_and_what_came_and_went():
    after = five().replace({0.81: 0.8, 5.0: 4.0, 20.0: np.nan, "poor": "new"})
    frame = found(five(), after)
    assert listed(frame) == [
        ["small", "accuracy", "worse"],
        ["medium", "latency_ms", "better"],
        ["large", "latency_ms", "removed"],
        ["new", "accuracy", "added"],
        ["new", "latency_ms", "added"],
        ["poor", "accuracy", "removed"],
        ["poor", "latency_ms", "removed"],
    ]
    named = ["method", "dataset", "task", "environment", "property", "before", "after", "change"]
    assert list(frame.columns[:8]) == named
    assert frame.loc[1, ["before", "after", "unit", "relative"]].tolist() == [5, 4, "ms", -0.2]
    assert frame.within_noise.isna().all()


def test_neither_a_rival_nor_the_order_nor_the_rules_change_a_row():
    frame = seeded(5, datasets=2, holes=0.1)
    rival = frame[:1].assign(model="new", accuracy=0.99, latency_ms=0.001)
    after = pd.concat([frame, rival], ignore_index=True).iloc[::-1, ::-1]
    assert set(found(frame, after).method) == {"new"}
    same = changes(score(frame), score(frame, scale="percentile", weights={"quality": 1}))
    assert same.empty and list(same.columns) == list(found(frame, after).columns)


def test_units_are_matched():
    after = five().assign(accuracy=five().accuracy * 100, latency_s=five().latency_ms / 1000)
    after = after.drop(columns="latency_ms")
    assert found(five(), after).empty
    (row,) = found(five(), after.replace(0.002, 0.003)).to_dict("records")
    assert (row["property"], row["before"], row["after"], row["change"]) == (
        *("latency_s", 0.002, 0.003, "worse"),
    )
    other = five().rename(columns={"latency_ms": "train_time_ms"})
    assert set(found(five(), other).change) == {"added", "removed"}


def test_crossing_a_filter_is_a_change_like_any_other():
    after = five().replace({5.0: 15.0, 20.0: 30.0})
    frame = found(five(), after, filters={"latency_ms": (None, 12)})
    assert listed(frame) == [["medium", "latency_ms", "worse"]]


def repeated(values, column="seed"):
    rows = [(f"m{i}", r, value) for i, own in enumerate(values) for r, value in enumerate(own)]
    return pd.DataFrame(rows, columns=["model", column, "accuracy"])


def test_noise_is_what_both_welchs_test_and_the_earlier_spread_explain():
    random = np.random.default_rng(0)
    before, after = random.normal(0.7, 0.01, (60, 5)), random.normal(0.72, 0.02, (60, 3))
    expected = stats.ttest_ind(before, after, axis=1, equal_var=False).pvalue >= 0.05
    reach = stats.t.ppf(0.975, 4) * before.std(axis=1, ddof=1) * np.sqrt(1 / 5 + 1 / 3)
    alone = abs(after.mean(axis=1) - before.mean(axis=1)) <= reach
    assert (expected > alone).any() and (expected & alone).any()
    expected &= alone
    assert found(repeated(before), repeated(after)).within_noise.tolist() == expected.tolist()


def test_a_single_run_or_a_bare_spread_has_noise_too():
    before = repeated([[0.7, 0.71, 0.72, 0.73]] * 2)
    assert found(before, repeated([[0.69], [0.6]])).within_noise.tolist() == [True, False]
    plain = pd.DataFrame({"model": ["a", "b"], "accuracy": ["70.0 ± 1.0", "70.0 ± 0.1"]})
    assert found(plain, plain.replace("70", "69", regex=True)).within_noise.tolist() == [
        True,
        False,
    ]


def test_the_later_spread_alone_excuses_nothing():
    assert found(repeated([[0.9]]), repeated([[0.9, 0.91, 0.1]])).within_noise.tolist() == [False]


def test_a_steady_loss_on_the_same_folds_is_found():
    folds = np.array([[0.6, 0.9, 0.7, 0.8, 0.5]] * 2)
    after = folds - [[0.02, 0.021, 0.019, 0.02, 0.022], [0.05, -0.04, 0.03, -0.02, 0.01]]
    frame = found(repeated(folds, "fold"), repeated(after, "fold")[::-1]).set_index("method")
    assert frame.within_noise.to_dict() == {"m0": False, "m1": True}


def test_it_takes_scores():
    with pytest.raises(StrepError, match=r"score\(df\)"):
        changes(five(), five())
