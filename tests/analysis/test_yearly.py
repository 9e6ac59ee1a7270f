import numpy as np
import pandas as pd
import pytest

from strep_widgets import Property, Results, Schema, StrepError, Workload, score
from strep_widgets.analysis import yearly

YEAR = 1000 * 365


def scored(**costs):
    return score(pd.DataFrame({"model": ["a", "b"], "accuracy": [0.8, 0.9], **costs}, index=[7, 3]))


def test_a_year_is_the_sum_over_the_prices_given():
    scores = scored(latency_ms=[36, 72], energy_j=[3.6, np.nan], price_usd=[0.001, 0.004])
    found = yearly(scores, Workload(1000, price_per_hour=2, price_per_kwh=0.3, g_per_kwh=400))
    assert [*found] == ["method", "hours", "kwh", "kg_co2", "money"] and [*found.index] == [7, 3]
    assert found.iloc[0, 1:].tolist() == pytest.approx([3.65, 0.365, 0.146, 7.3 + 0.1095 + 365])
    assert found.iloc[1, 1:].isna().tolist() == [False, True, True, True]


def test_no_price_and_no_grid_is_invented():
    found = yearly(scored(latency_ms=[36, 72], energy_j=[3.6, 9]), Workload(1000))
    assert found[["kg_co2", "money"]].isna().all(axis=None) and found.kwh.notna().all()


def test_a_rate_ignores_per_and_a_power_is_multiplied_by_the_time():
    scores = scored(**{"requests/min": [600, 60], "power_w": [360, 100]})
    found = yearly(scores, Workload(1000, per=32))
    assert found.hours.tolist() == pytest.approx([YEAR / 36_000, YEAR / 3600])
    assert found.kwh.tolist() == pytest.approx(found.hours * [0.36, 0.1])


@pytest.mark.parametrize(
    ("per", "requests"),
    [(1, (1, 1000)), (8, (8, 8)), ({"latency_s": 4}, (4, 1000)), ({"usd_per_1k": 1}, (1, 1))],
)
def test_per_is_given_or_stated_by_a_columns_name(per, requests):
    frame = pd.DataFrame({"model": ["a", "b"], "latency_s": [3.6, 9], "usd_per_1k": [2.0, 1.5]})
    scores = score(frame, schema=Schema(properties={"usd_per_1k": Property(unit="USD")}))
    found = yearly(scores, Workload(1000, per=per)).iloc[0]
    assert [found.hours, found.money] == pytest.approx(np.array([365, 2 * YEAR]) / requests)


@pytest.mark.parametrize("name", ["batch_latency_ms", "latency_ms (batch=32)", "score_time"])
def test_the_time_of_many_requests_is_never_assumed(name):
    with pytest.raises(StrepError, match="how many requests"):
        yearly(scored(**{name: [36, 72]}), Workload(1000))
    one = scored(**{"latency_ms (batch size 1)": [36, 72]})
    assert yearly(one, Workload(1000)).hours.iloc[0] == pytest.approx(3.65)


@pytest.mark.parametrize("name", ["$/MTok", "usd_per_mtok", "total_cost_usd"])
def test_the_price_of_tokens_or_of_a_whole_evaluation_is_never_assumed(name):
    with pytest.raises(StrepError, match="how many requests"):
        yearly(scored(**{name: [1.5, 15]}), Workload(1000))
    found = yearly(scored(**{name: [1.5, 15]}), Workload(1000, price=name, per=2000))
    assert found.money.iloc[0] == pytest.approx(1.5 / 2000 * YEAR)


def test_a_measured_latency_is_that_of_its_batch_and_a_measured_phase_is_no_request():
    times = {"latency": ["36 ms", "72 ms"], "predict_time": ["2 s", "3 s"]}
    frame = pd.DataFrame({"model": "a", "task": ["batch size 1", "batch size 8"], **times})
    scores = score(Results(frame, _measured=dict.fromkeys(times, "measured")))
    assert yearly(scores, Workload(1000)).hours.tolist() == pytest.approx([3.65, 7.3 / 8])
    assert yearly(scores, Workload(1000, per=2)).hours.tolist() == pytest.approx([1.825, 3.65])


def test_costs_of_training_and_of_tokens_count_only_when_named():
    scores = scored(latency_ms=[36, 72], train_time_s=[36, 7], tokens_per_sec=[55, 91])
    assert yearly(scores, Workload(1000)).hours.iloc[0] == pytest.approx(3.65)
    assert yearly(scores, Workload(1000, time="train_time_s")).hours.iloc[0] == pytest.approx(3650)


def test_cents_are_hundredths():
    assert yearly(scored(price_cents=[1, 2]), Workload(1000)).money.iloc[0] == pytest.approx(3650)


def test_the_line_in_the_error_states_the_unit():
    frame = pd.DataFrame({"model": ["a", "b"], "accuracy": [0.8, 0.9], "latency": [36.0, 72.5]})
    with pytest.raises(StrepError, match="unit of 'latency' is unknown") as caught:
        yearly(score(frame), Workload(1000))
    scores = eval(f"score(frame, {str(caught.value).split('as in ')[1].rstrip('.')})")
    assert yearly(scores, Workload(1000)).hours[0] == pytest.approx(3.65)
    assert "accuracy" in scores.schema.properties


@pytest.mark.parametrize(
    ("costs", "options", "said"),
    [
        ({"latency_ms": [1, 2], "cpu_time_s": [5, 3]}, {}, "time='latency_ms'"),
        ({"train_time_s": [1, 2]}, {}, "training is never assumed"),
        ({"latency_ms": [1, 2]}, {"time": "latency"}, "Did you mean 'latency_ms'"),
        ({"latency_ms": [1, 2]}, {"energy": "latency_ms"}, "unit of energy"),
        ({"latency_ms": [1, 2]}, {"per": {"ms": 2}}, "column in per"),
        ({"hourly_price_usd": [1, 2], "gpu_hours": [7, 3]}, {}, "never assumed"),
        ({"cost_jpy": [1, 2]}, {}, "currency='JPY'"),
        ({"cost_eur": [1, 2]}, {}, "currency='€'"),
        ({}, {"price_per_hour": -1}, "price_per_hour is -1"),
        ({}, {"g_per_kwh": np.inf}, "finite"),
        ({}, {"per": 0}, "above 0"),
    ],
)
def test_what_does_not_fit_is_explained(costs, options, said):
    with pytest.raises(StrepError, match=said):
        yearly(scored(**costs), Workload(1000, **options))
