"""The explorer's figures as ordinary Altair charts."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import altair as alt
import pytest
import vl_convert
from samples import HOSTILE, five, seeded

from strep_widgets import StrepError, analysis, charts, score


def texts(chart):
    root = ElementTree.fromstring(vl_convert.vegalite_to_svg(chart.to_dict()))
    return {"".join(node.itertext()) for node in root.iter() if node.tag.endswith("text")}


def rows_of(chart, layer):
    spec = chart.to_dict()
    data = spec["layer"][layer]["data"]
    return data["values"] if "values" in data else spec["datasets"][data["name"]]


def test_the_scatter_has_the_points_the_front_and_the_names():
    chart = charts.scatter(score(five()))
    points = {row["method"]: (row["x"], row["y"], row["rating"]) for row in rows_of(chart, 4)}
    assert points["small"] == (2, 81, "B")
    assert [row["x"] for row in rows_of(chart, 3)] == [1, 2, 5, 20]
    assert {"fast", "Accuracy (%), higher is better", "Rating"} <= texts(chart)


def test_the_scatter_says_what_is_hidden_and_takes_wide_ranges_on_a_log_axis():
    chart = charts.scatter(score(five().assign(latency_ms=[1, 10, 100, 1000, None])))
    assert chart.to_dict()["layer"][4]["encoding"]["x"]["scale"]["type"] == "log"
    assert "1 point hidden by a missing value" in texts(chart)


def test_the_default_axes_avoid_what_most_methods_do_not_report():
    table = five().assign(latency_ms=[1, 2, None, None, None], memory_mb=[5, 4, 3, 2, 1])
    assert "Memory (MB), lower is better" in texts(charts.scatter(score(table)))


def test_a_points_size_tells_its_rating():
    scene = json.dumps(vl_convert.vegalite_to_scenegraph(charts.scatter(score(five())).to_dict()))
    assert {120, 92, 68, 50, 36} <= {float(size) for size in re.findall(r'"size": ([\d.]+)', scene)}


def test_the_front_steps_from_the_best_value_across():
    chart = charts.scatter(score(five()), x="accuracy", y="latency_ms")
    assert [row["y"] for row in rows_of(chart, 3)] == [20, 5, 2, 1]


def test_a_front_of_one_point_has_no_key():
    table = five().assign(accuracy=[0.9, 0.8, 0.7, 0.6, 0.5])
    assert "Pareto front" not in texts(charts.scatter(score(table)))


def test_highlighted_points_that_overlap_keep_their_names():
    table = five().iloc[[0, 1, 2, 3, 4, 4]].assign(model=list("abcdef"))
    assert {"e", "f"} <= texts(charts.scatter(score(table), highlight=["e", "f"]))


def test_the_star_has_one_legend():
    drawn = vl_convert.vegalite_to_svg(charts.star(score(seeded(8))).to_dict())
    assert drawn.count('role-legend"') == 1


def test_the_star_opens_on_the_picks():
    chart = charts.star(score(seeded(8)))
    assert {*analysis.shortlist(score(seeded(8))).method, "Latency"} <= texts(chart)


def test_several_datasets_need_narrowing():
    scores = score(seeded(5, datasets=2))
    for chart in (charts.scatter, charts.star, charts.robustness):
        with pytest.raises(StrepError, match="where="):
            chart(scores)
        assert scores.table.query("rank == 1").method.iloc[1] in texts(
            chart(scores, where={"dataset": "d1"})
        )
    assert {"d0", "d1", "m4"} <= texts(charts.across_datasets(scores))


def test_users_text_stays_text_and_their_columns_may_have_any_name():
    odd = 'val/acc.top[1] "x" <b>'
    frame = five().rename(columns={"accuracy": odd, "latency_ms": "score"}).assign(model=HOSTILE)
    scores = score(frame, better={odd: "higher", "score": "lower"})
    scatter = charts.scatter(scores, x="score", y="strep_score")
    assert len(rows_of(scatter, 4)) == 5
    for chart in (scatter, charts.star(scores, HOSTILE), charts.robustness(scores)):
        assert {"A & B_1 50%", "=1+1", "深度残差网络"} <= texts(chart)


def test_a_chart_can_be_restyled_and_saved(tmp_path):
    chart = charts.scatter(score(five())).properties(width=300, title="Ours")
    assert isinstance(chart, alt.LayerChart)
    chart.configure_axis(labelFontSize=14).save(tmp_path / "scatter.pdf")
    assert (tmp_path / "scatter.pdf").read_bytes().startswith(b"%PDF")


def test_the_pages_specs_are_those_of_the_altair_charts():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "chart_specs.py"))
    stored = json.loads(script["TARGET"].read_text("utf-8"))
    assert stored == script["templates"](), "Run `python scripts/chart_specs.py`."


def test_an_explorer_does_not_import_altair():
    code = """import sys
from strep_widgets import analysis, StrepExplorer, datasets
StrepExplorer(datasets.load("imagenet_cpu"))._repr_mimebundle_()
print("altair" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
