"""One quantity counts once, however many columns hold it."""

import numpy as np
import pandas as pd
import pytest

from strep_widgets import score

ACCURACY = np.array([71.3, 64.8, 80.1, 77.6, 69.2, 58.4])
LATENCY = np.array([12.37, 4.81, 95.42, 41.06, 7.73, 2.19])


def table(**columns):
    return pd.DataFrame({"model": list("abcdef"), "acc": ACCURACY, "latency_ms": LATENCY} | columns)


def without(values, *rows):
    return np.where(np.isin(np.arange(6), rows), np.nan, values)


@pytest.mark.parametrize(
    "errors",
    [
        100 - ACCURACY,
        (1 - ACCURACY / 100).round(3),
        without(100 - ACCURACY, 2),
        100 - ACCURACY + [0, 0, 0, 0, 0, 0.4],
    ],
    ids=["exact", "fraction", "with_a_gap", "one_careless_row"],
)
def test_an_error_beside_its_accuracy_changes_nothing(notices, errors):
    scores = score(table(error=errors))
    assert scores.table["score"].equals(score(table()).table["score"])
    assert notices(scores)["left_out"].columns == ("error",)


def test_a_measurement_is_filled_from_its_complement_or_reciprocal(notices):
    frame = table(
        acc=without(ACCURACY, 0),
        error=without(100 - ACCURACY, 1),
        latency_ms=without(LATENCY, 2),
        fps=without(1000 / LATENCY, 3).round(3),
    )
    scores = score(frame)
    assert scores.measurements["acc"].tolist() == pytest.approx(ACCURACY)
    assert scores.measurements["latency_ms"].tolist() == pytest.approx(LATENCY, rel=1e-4)
    assert list(scores.schema.properties) == ["acc", "latency_ms"]
    assert notices(scores)["counted_once"].columns == ("error", "acc", "fps", "latency_ms")
    assert score(frame, schema=scores.schema).table.equals(scores.table)
    assert score(frame, ignore=["fps"]).measurements["latency_ms"].isna().sum() == 1
    assert score(frame, properties=["acc"]).measurements["acc"].count() == 5


def test_an_error_of_its_own_is_scored():
    errors = 100 - ACCURACY + [1.2, -0.8, 2.1, 0.9, -1.5, 0.7]
    assert "error" in score(table(error=errors)).schema.properties


def test_the_last_step_is_part_of_the_total_time():
    frame = table(time_total=LATENCY[::-1], time_last_epoch=[1.1, 1.3, 0.2, 0.9, 1.4, 0.7])
    assert "time_last_epoch" in score(frame).schema.ignored


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("energy_j", LATENCY * 0.25),
        ("energy_j", (LATENCY * 0.31).round(1)),
        ("energy_kwh", [float(f"{value:.3g}") for value in LATENCY * 7.7e-8]),
        ("images_per_sec", (32_000 / LATENCY).round()),
    ],
)
def test_a_restated_cost_is_scored_with_a_warning(notices, name, values):
    scores = score(table(**{name: values}), scale="ratio")
    notice = notices(scores)["restated_cost"]
    assert (notice.columns, notice.warns) == ((name, "latency_ms"), True)
    assert f"ignore=[{name!r}]" in notice.message
    assert name in scores.schema.properties
    assert "restated_cost" not in notices(score(table(**{name: values}), ignore=[name]))


def test_a_reciprocal_that_the_caller_names_is_scored_with_a_warning(notices):
    scores = score(table(fps=1000 / LATENCY), properties=["acc", "fps", "latency_ms"])
    assert notices(scores)["restated_cost"].columns == ("fps", "latency_ms")


def test_each_comparison_may_have_its_own_constant(notices):
    parts = [table(device=f"d{n}", energy_j=LATENCY * (n + 1)) for n in range(400)]
    shuffled = pd.concat(parts, ignore_index=True).sample(frac=1, random_state=0)
    assert "in some" not in notices(score(shuffled))["restated_cost"].message
    measured = table(device="metered", energy_j=LATENCY * [1, 1.3, 0.8, 1.1, 2, 1.5])
    message = notices(score(pd.concat([parts[0], measured])))["restated_cost"].message
    assert "in some comparisons" in message


@pytest.mark.parametrize(
    "energy",
    [LATENCY * [1, 1.04, 0.95, 1.08, 0.97, 1.1], [1, 1, 2, 1, 1, 1], [5.5] * 6],
    ids=["follows_closely", "coarse", "constant"],
)
def test_a_cost_that_says_something_new_raises_no_warning(notices, energy):
    assert "restated_cost" not in notices(score(table(energy_j=energy)))


def test_a_timing_harness_has_one_time_with_its_spread(csv):
    scores = csv(
        "Method,Mean,Error,StdDev,Ratio,Allocated\n"
        "a,40.2 ns,2.1 ns,0.5 ns,1.00,96 B\n"
        "b,3.1 ns,0.4 ns,0.1 ns,0.08,24 B\n"
        "c,88.0 ns,5.5 ns,1.5 ns,2.19,48 B"
    )
    assert list(scores.schema.properties) == ["Mean", "Allocated"]
    assert scores.schema.ignored["StdDev"] == "the spread of 'Mean'"


def test_a_bare_spread_belongs_to_the_mean(csv):
    scores = csv("name,mean_ms,p99_ms,std_ms\na,3.5,9.1,0.4\nb,2.5,4.2,0.3")
    assert scores.schema.ignored == {"std_ms": "the spread of 'mean_ms'"}
