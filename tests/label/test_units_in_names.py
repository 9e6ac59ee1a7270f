"""A name and its unit neither repeat nor contradict each other."""

from samples import five
from twins import in_page

from strep_widgets import StrepModel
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
