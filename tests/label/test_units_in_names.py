"""A name and its unit neither repeat nor contradict each other."""

import pytest
from drawn import svg_texts, texts
from samples import five
from twins import in_page

from strep_widgets import Label, StrepModel, charts, export, verify
from strep_widgets.core.figure_names import name_and_unit

CASES = {
    ("GFLOPs", "GFLOP"): ("GFLOPs", ""),
    ("GFLOPs", "MFLOP"): ("FLOPs", "MFLOP"),
    ("MACs", "GMAC"): ("MACs", "GMAC"),
    ("MParams", "thousand"): ("Params", "thousand"),
    ("Params (M)", "M"): ("Params (M)", ""),
    ("Params (M)", "million"): ("Params (M)", ""),
    ("Params (M)", "billion"): ("Params", "billion"),
    ("FPS", "fps"): ("FPS", ""),
    ("FPS", "frames/s"): ("FPS", ""),
    ("QPS", "queries/s"): ("QPS", ""),
    ("Tokens per second", "tokens/s"): ("Tokens per second", ""),
    ("GPU hours", "h"): ("GPU hours", ""),
    ("GPU hours", "min"): ("GPU time", "min"),
    ("Ms/img", "µs"): ("Time/img", "µs"),
    ("Energy (MJ)", "mJ"): ("Energy", "mJ"),
    ("Latency in µs", "s"): ("Latency", "s"),
    ("Latency (B)", "ms"): ("Latency (B)", "ms"),
    ("Steps", "s"): ("Steps", "s"),
    ("Energy per token", "J"): ("Energy per token", "J"),
    ("GFLOPs", ""): ("GFLOPs", ""),
}


def test_in_both_languages():
    (live,) = in_page("names", [StrepModel(five())], {"units": list(CASES)})
    assert [name_and_unit(*case) for case in CASES] == list(map(tuple, live)) == [*CASES.values()]


@pytest.mark.parametrize(
    ("size", "printed", "title"),
    [
        (1, ["GFLOPs", "8.37", "GFLOPs ≤ 9.00"], "GFLOPs"),
        (1e-3, ["FLOPs", "8.37 MFLOP"], "FLOPs (MFLOP)"),
    ],
)
def test_on_labels_tables_and_charts(tmp_path, size, printed, title):
    frame = five()[["model", "accuracy"]].assign(GFLOPs=[size * n for n in (2, 8.37, 9, 20, 30)])
    model = StrepModel(frame, limits={"GFLOPs": (None, 9 * size)}, filters={"GFLOPs": (0, 99)})
    label = Label(model.scores, "small")
    assert {*printed, "only GFLOPs 0 to 99"} <= set(svg_texts(label.to_svg()))
    assert verify(label.save(tmp_path / "a.svg"), frame)
    (files,) = in_page("downloads", [model])
    assert svg_texts(files["labels"][1]) == svg_texts(label.to_svg())
    assert f"| {title} ↓ |" in export.to_markdown(model)
    assert f"| {printed[0]} ↓ | {printed[1]} |" in export.to_model_card(model, "small")
    assert f"{title} ↓" in texts(charts.parallel(model.scores))
    assert f"{title}, lower is better" in texts(charts.scatter(model.scores))
