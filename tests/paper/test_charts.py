import json
from xml.etree import ElementTree

import altair as alt
import numpy as np
import pandas as pd
import pytest
import vl_convert

from strep_widgets import Property, analysis, charts, score
from strep_widgets.charts import _correlations, _environments

HOSTILE = ["acc.top[1]", 'f1 "x" \\ <b>', "datum.r's"]
DRAWN = {
    "statistics": "Incompleteness",
    "sparsity": "Cells filled",
    "funnel": "At least 10 evaluations",
    "correlations": "Pearson's r",
    "correlation_distribution": "Pearson's r",
    "rank_agreement": "Spearman's ρ",
    "environments": "Score",
    "report_card": "Coverage",
}


def texts(chart):
    """Every piece of text in the chart, once Vega has drawn it."""
    svg = ElementTree.fromstring(vl_convert.vegalite_to_svg(chart.to_dict()))
    return ["".join(node.itertext()) for node in svg.iterfind(".//{*}text")]


def rows(chart):
    spec = chart.to_dict()
    return pd.DataFrame(spec["data"].get("values") or spec["datasets"][spec["data"]["name"]])


@pytest.mark.parametrize(("name", "text"), DRAWN.items())
def test_every_chart_is_drawn(scores, name, text):
    assert text in texts(getattr(charts, name)(scores, where={"dataset": "full"}))


@pytest.mark.parametrize(("name", "text"), DRAWN.items())
def test_every_chart_survives_a_table_of_one_cell(name, text):
    chart = getattr(charts, name)(score(pd.DataFrame({"model": ["a"], "accuracy": [0.5]})))
    json.dumps(chart.to_dict(), allow_nan=False)
    assert text in texts(chart)


def test_the_heat_map_shows_the_analysis(scores):
    drawn = rows(charts.correlations(scores, on="measurements"))
    expected = analysis.correlations(scores, on="measurements").to_numpy()
    assert drawn["r"].tolist() == pytest.approx(expected[drawn["y_order"], drawn["x_order"]])
    assert f"{expected[0, 1]:.2f}" in texts(charts.correlations(scores, on="measurements"))


def test_users_names_are_only_ever_text():
    frame = pd.DataFrame(np.arange(1, 10).reshape(3, 3), columns=HOSTILE)
    properties = {name: Property(label=name, better="higher") for name in HOSTILE}
    scores = score(frame.assign(model=HOSTILE), properties=properties)
    assert set(HOSTILE) <= set(texts(charts.correlations(scores)))
    assert set(HOSTILE) <= set(texts(charts.environments(scores)))
    for chart in (charts.statistics, charts.rank_agreement, charts.correlation_distribution):
        assert set(HOSTILE) <= set(texts(chart(dict.fromkeys(HOSTILE, scores))))


def test_large_tables_are_cut_and_say_so():
    frame = pd.DataFrame(np.random.default_rng(0).random((70, 45))).add_prefix("p")
    properties = dict.fromkeys(frame, Property(label="Same", better="higher"))
    scores = score(frame.assign(model=[f"m{i}" for i in range(70)]), properties=properties)
    heat_map, dots = charts.correlations(scores), charts.environments(scores)
    assert rows(heat_map)["x"].nunique() == 40
    assert "40 most reported of 45" in heat_map.title.subtitle
    assert rows(dots)["method"].tolist() == analysis.environments(scores).index[:60].tolist()
    assert "60 of 70" in dots.title.subtitle


def test_the_histograms_count_every_pair(scores):
    drawn = rows(charts.correlation_distribution({"Mine": scores}, on="both", by_resources=True))
    assert drawn.groupby(["panel", "series"])["count"].sum().to_dict() == {
        ("Mine, with resources", "Indices"): 3,
        ("Mine, with resources", "Measurements"): 3,
        ("Mine, without resources", "Indices"): 0,
        ("Mine, without resources", "Measurements"): 0,
    }


@pytest.mark.parametrize("module", [_correlations, _environments])
def test_the_live_figures_compile_without_data(module):
    spec = module.figure(alt.NamedData("rows")).properties(width=300, height=300).to_dict()
    assert "datasets" not in spec
    assert {"name": "rows"} in vl_convert.vegalite_to_vega(spec)["data"]
