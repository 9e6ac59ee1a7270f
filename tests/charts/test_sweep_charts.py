"""Attributes, picks, highlights and the rules in Python's charts."""

import numpy as np
import pandas as pd
import pytest
from drawn import rows_of, texts
from samples import HOSTILE, five, seeded
from sweeps import ROLES, sweep

from strep_widgets import StrepError, analysis, charts, score


@pytest.fixture(scope="module")
def scores():
    return score(sweep(), **ROLES)


def test_picks_and_highlights_are_outlined_named_and_keyed(scores):
    chart = charts.scatter(scores, highlight="run7")
    spec = chart.to_dict()
    marked = rows_of(spec, 7).merge(rows_of(spec, 4), on=["x", "y"])
    picks = analysis.shortlist(scores)
    wanted = {"highlight": "run7", **dict(zip(picks["pick"], picks["method"], strict=True))}
    assert dict(zip(marked["shape"], marked["method"], strict=True)) == wanted
    drawn = texts(chart)
    assert set(wanted.values()) <= set(drawn)
    assert [drawn.count(key) for key in ("Best value", "Highlighted", "Pareto front")] == [1, 1, 1]


def test_an_attribute_on_an_axis_has_no_front_and_a_colour_has_its_legend(scores):
    chart = charts.scatter(scores, x="lr", y="optimizer", color="decay")
    spec, drawn = chart.to_dict(), set(texts(chart))
    assert spec["layer"][4]["encoding"]["x"]["scale"]["type"] == "log"
    assert rows_of(spec, 0).empty and rows_of(spec, 3).empty
    assert {"adam", "rmsprop", "sgd", "decay", "1e−5", "Rating"} <= drawn
    assert "Pareto front" not in drawn
    points = rows_of(spec, 4).set_index("method")["y"].round()
    assert points[sweep().query("optimizer == 'sgd'").model].eq(2).all()


def test_rows_without_the_colours_value_are_grey_and_many_categories_share_one(scores):
    chart = charts.scatter(scores, color="momentum")
    assert len(rows_of(chart.to_dict(), 4)) == 120
    assert "grey: no momentum" in texts(chart)
    assert "23 others" in texts(charts.scatter(scores, color="owner"))


def test_parallel_leaves_notes_out_and_puts_missing_values_below_the_axis(scores):
    chart = charts.parallel(scores)
    spec = chart.to_dict()
    titles = ["lr", "layers", "optimizer", "momentum", "decay", "Accuracy (%) ↑", "Latency (ms) ↓"]
    assert rows_of(spec, 3)["text"].tolist() == [*titles, "Score ↑"]
    assert "secret" not in str(spec)
    at = rows_of(spec, 0).pivot(index="method", columns="x", values="y").loc[sweep().model]
    logs = np.log(sweep().lr.to_numpy())
    np.testing.assert_allclose(at[0], (logs - logs.min()) / np.ptp(logs), atol=1e-12)
    assert (at[3] < 0).tolist() == sweep().optimizer.ne("sgd").tolist()
    assert {"none", "rmsprop", "Best value"} <= set(texts(chart))


def test_parallel_opens_on_what_a_tracker_logged_as_settings():
    table = sweep(20).assign(params_width=[8, 16] * 10)
    chart = charts.parallel(score(table, **ROLES))
    assert rows_of(chart.to_dict(), 3)["text"].tolist()[:2] == ["params_width", "lr"]


def test_a_large_parallel_chart_says_that_it_samples():
    chart = charts.parallel(score(sweep(2500), **ROLES), ["lr", "score"])
    assert "1,250 of 2,500 lines" in chart.title.text


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda s: charts.scatter(s, x="lrr"), "Did you mean 'lr'"),
        (lambda s: charts.scatter(s, color="accuracy"), "value for color.*'rating'"),
        (lambda s: charts.scatter(s, highlight=["run7", "ours"]), "highlight: 'ours'"),
        (lambda s: charts.parallel(s, "lr"), "two or more"),
        (lambda s: charts.parallel(s, ["lr", ["score"]]), "Unknown axis"),
    ],
)
def test_bad_names_are_refused(scores, draw, message):
    with pytest.raises(StrepError, match=message):
        draw(scores)


def test_odd_attributes_are_drawn_and_stay_text():
    odd = {"kind": HOSTILE, "flag": [True, False] * 2 + [True], "same": 3, "empty": np.nan}
    odd |= {"day": pd.date_range("2024-01-01", periods=5), "wild": [np.inf, -1, 0, 1e300, None]}
    scores = score(five().assign(**odd), attributes=list(odd))
    names = list(scores.attributes)
    assert {"=1+1", "A & B_1 50%", "True"} <= set(
        texts(charts.parallel(scores, names, color="kind"))
    )
    for name in set(names) & set(odd):
        assert name in texts(charts.scatter(scores, y=name, color=name))


def test_an_absent_baseline_leaves_plain_measurements():
    scores = score(seeded(5, datasets=2).drop(index=7), baseline="m2")
    assert "Latency (× m2), lower is better" in texts(
        charts.scatter(scores, where={"dataset": "d0"})
    )
    chart = charts.scatter(scores, where={"dataset": "d1"})
    assert len(rows_of(chart.to_dict(), 4)) == 4
    assert "the baseline m2 is not here" in chart.title.text


@pytest.mark.parametrize(
    "name", ["scatter", "parallel", "star", "robustness", "correlations", "environments"]
)
def test_every_chart_states_the_scale_and_the_filters(name):
    scores = score(sweep(30), **ROLES, scale="percentile", filters={"optimizer": ["adam"]})
    assert "Percentile scale · Only optimizer adam" in " ".join(
        texts(getattr(charts, name)(scores))
    )


@pytest.mark.parametrize("name", ["scatter", "star", "robustness", "correlations", "environments"])
def test_no_chart_cuts_two_names_alike(name):
    def long(kind, i):
        return f"{'a_shared_start_' * 4}{kind}{i}{'_and_a_shared_end' * 4}"

    table = pd.DataFrame(
        {long("accuracy_", i): seeded(2, seed=i).accuracy for i in (701, 702, 703)}
    )
    scores = score(table.assign(model=[long("net", i) for i in (801, 802)]))
    drawn = [text for text in texts(getattr(charts, name)(scores)) if len(text) < 70]
    for part in ("701", "702", "703") if name == "correlations" else ("net801", "net802"):
        assert any(part in text for text in drawn)
