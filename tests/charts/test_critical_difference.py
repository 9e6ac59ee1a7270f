from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import vl_convert
from samples import HOSTILE

from strep_widgets import StrepError, StrepWarning, charts, score


def ladder(names, datasets=12, column="dataset", **options):
    """Each method always beats the next, but for the first two, which take turns."""
    rows = [
        (name, run, 0.9 - 0.02 * max(place, 1) + 0.001 * (place == run % 2) + 0.0001 * place * run)
        for place, name in enumerate(names)
        for run in range(datasets)
    ]
    return score(pd.DataFrame(rows, columns=["model", column, "accuracy"]), **options)


def drawn(chart):
    root = ElementTree.fromstring(vl_convert.vegalite_to_svg(chart.to_dict()))
    texts = [node for node in root.iter() if node.tag.endswith("}text")]
    return float(root.get("width")), {" ".join(node.itertext()): node for node in texts}


def test_mean_ranks_bars_notes_and_highlight():
    scores = ladder([*"abcde"], 9, filters={"model": [*"abcd"]})
    chart = charts.critical_difference(scores, on="accuracy", highlight="c")
    rows = pd.DataFrame(chart.data.values)
    ranks = rows.dropna(subset="method").set_index("method")["mean_rank"]
    assert ranks[[*"cd"]].tolist() == [3, 4] and ranks["a"] + ranks["b"] == pytest.approx(3)
    bars = rows.query("kind == 'bar'")[["x", "x2"]].to_numpy()
    np.testing.assert_allclose(bars, [sorted(ranks[[*"ab"]])])
    _, texts = drawn(chart)
    assert [texts[name].get("font-weight") for name in ("c (3.0)", "d (4.0)")] == ["700", "400"]
    said = " ".join(texts)
    for words in ("over 9 datasets", "Friedman's test: p < 0.001", "Only 4 chosen methods"):
        assert words in said


@pytest.mark.parametrize("names", [[*"ab"], HOSTILE, [f"Method {i}" for i in range(20)]])
def test_it_fits_a_column_and_names_every_method(names):
    width, texts = drawn(charts.critical_difference(ladder(names, 20)))
    assert width < (430 if names is HOSTILE else 340)
    assert all(any(text.startswith(name[:4]) for text in texts) for name in names)


def test_too_few_datasets_are_said_in_the_figure():
    with pytest.warns(StrepWarning, match="Too few datasets"):
        chart = charts.critical_difference(ladder([*"abc"], 4), alpha=0.1)
    assert "α = 0.1: 3 methods need 6" in " ".join(chart.title.text)


def test_one_comparison_is_ranked_over_its_folds():
    said = " ".join(drawn(charts.critical_difference(ladder([*"abc"], 5, "fold")))[1])
    assert "over 5 folds" in said and "corrected resampled" in said and "Friedman" not in said


@pytest.mark.parametrize(
    ("options", "message"), [({"alpha": 5}, "between 0 and 1"), ({"highlight": "z"}, "Unknown")]
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(StrepError, match=message):
        charts.critical_difference(ladder([*"abc"]), **options)
