import numpy as np
import pandas as pd
import pytest

from strep_widgets import Property, analysis, score


def card(scores, **options):
    return analysis.report_card(scores, **options).set_index("topic")


def duplicates(columns):
    frame = pd.DataFrame(columns).assign(model=list("abcdef"))
    scores = score(frame, properties=dict.fromkeys(columns, Property(better="higher")))
    return card(scores).loc["Near-duplicate columns"]


def unrelated(*names):
    return dict(zip(names, np.random.default_rng(0).random((len(names), 6)), strict=True))


def test_the_card_names_what_is_missing(scores):
    found = card(scores)
    assert list(found.columns) == ["value", "finding", "ok"]
    assert found["ok"].dtype == bool
    assert found["value"].tolist() == ["97 %", "50 %", "67 %", "0"]
    assert found["ok"].tolist() == [True, False, False, True]
    assert found["finding"].tolist()[:3] == [
        "1 measurement is missing, of 'f1'.",
        "No cost is reported in 1 of 2 benchmarks: 'thin'.",
        "No environment is named for 3 of 9 evaluations: 'a', 'b', 'e'.",
    ]


def test_a_complete_part_passes_and_a_bare_one_does_not(scores):
    assert card(scores, where={"environment": "gpu"})["ok"].all()
    assert card(scores, where={"dataset": "thin"})["value"].tolist() == ["100 %", "0 %", "0 %", "0"]


def test_one_gap_is_never_rounded_away():
    frame = pd.DataFrame({"accuracy": np.linspace(0.1, 0.9, 500), "f1": 0.5})
    frame.loc[0, "f1"] = np.nan
    assert card(score(frame)).loc["Coverage", "value"] == "99 %"


def test_the_names_in_a_finding_are_capped():
    frame = pd.DataFrame({"model": "m", "dataset": [f"d{i}" for i in range(200)], "accuracy": 0.5})
    frame["latency"] = [1.0] + [np.nan] * 199
    finding = card(score(frame)).loc["Resource reporting", "finding"]
    assert finding.endswith("199 of 200 benchmarks: 'd1', 'd2', 'd3' and 196 more.")


@pytest.mark.parametrize(
    "names",
    [
        ("params", "parameters"),
        ("Params (M)", "number_of_parameters"),
        ("top1_acc", "Top-1 Accuracy (%)"),
        ("latency_ms", "latency_s"),
        ("f1_macro", "macro_f1_score"),
        ("map@0.5", "mAP@0.50"),
    ],
)
def test_spellings_of_one_property_are_found(names):
    found = duplicates(unrelated(*names))
    assert (found["value"], found["ok"]) == ("2", False)
    assert all(repr(name) in found["finding"] for name in names)


@pytest.mark.parametrize(
    "names",
    [
        ("top1", "top5"),
        ("ap_m", "ap_s", "ap"),
        ("ssim", "ms_ssim"),
        ("train_time", "test_time"),
        ("text_to_video", "video_to_text"),
        ("精度", "速度", "%", "#"),
    ],
)
def test_different_properties_are_not(names):
    assert duplicates(unrelated(*names))["ok"]


def test_the_same_values_in_another_unit_are_found_but_constants_are_not():
    values = unrelated("wall")["wall"]
    assert duplicates({"wall": values, "elapsed": values * 1000})["value"] == "2"
    assert duplicates({"wall": [1.0] * 6, "elapsed": [1.0] * 6})["ok"]
