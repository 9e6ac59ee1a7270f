"""A report, and the downloaded CSV with its settings, give their measurements and settings back."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import HOSTILE, five, seeded

from strep_widgets import Property, StrepError, StrepModel, analysis, export, read_results, score

FIXTURES = Path(__file__).with_name("fixtures")
COLUMNS = ["method", "dataset", "environment", "score", "rank", "rating"]


def standing(scores):
    table = scores.table[COLUMNS].astype(dict.fromkeys(COLUMNS[:3], object))
    return table.sort_values(COLUMNS[:3], ignore_index=True)


def awkward_model():
    frame = pd.concat([seeded(7, 2, 2, holes=0.1, seed=s).assign(seed=s) for s in range(3)])
    names = dict(zip(["m0", "m1", "m2", "m3", "m4"], [*HOSTILE[:3], "007", "Mean"], strict=True))
    frame = frame.replace(names).rename(columns={"dataset": "task", "f1": "score"})
    frame = frame.assign(licence=np.where(frame.model == "m5", "gpl", "mit"), token="secret")
    return StrepModel(
        frame.reset_index(drop=True),
        dataset="task",
        properties={"accuracy": Property(scale="log"), "score": Property(better="lower")}
        | {"latency_ms": Property(label="Wait"), "energy_kwh": Property(group="green")},
        weights={"quality": 3, "latency_ms": 1, "green": 0.5},
        aggregate="geometric",
        scale="percentile",
        missing="skip",
        limits={"accuracy": (0.6, None)},
        filters={"licence": ["mit"], "latency_ms": (None, 60), "model": {"without": ["m6"]}},
        baseline="007",
        tolerance={"accuracy": 0.05},
        highlight=["007"],
        issuer="Our lab",
        badges=["score"],
        current_dataset="d1",
    )


def test_a_report_gives_the_same_scores_and_can_be_rescored(tmp_path):
    model = awkward_model()
    results = read_results(export.to_html(model, tmp_path / "report.html"))
    pd.testing.assert_frame_equal(standing(score(results)), standing(model.scores))
    assert results.schema.properties == model.scores.schema.properties
    assert {"token", "licence"}.isdisjoint(results.frame)
    again = StrepModel(tmp_path / "report.html")
    kept = "limits baseline tolerance highlight issuer badges current_dataset"
    for name in kept.split():
        assert getattr(again, name) == getattr(model, name)
    model.weights = {"resources": 1}
    rescored = score(results, weights={"resources": 1})
    pd.testing.assert_frame_equal(standing(rescored), standing(model.scores))


def test_a_report_keeps_links_and_noise(tmp_path):
    frame = pd.concat([five().assign(seed=s, accuracy=five().accuracy + s / 50) for s in range(3)])
    results = read_results(export.to_html(score(frame), tmp_path / "report.html"))
    assert list(results.frame.url) == list(five().url)
    intervals = analysis.noise(score(results))
    assert (intervals.score_low < intervals.score_high).all()


def test_a_report_of_the_release_opens_whole():
    """The fixtures are never edited: a new format adds one."""
    scores = score(FIXTURES / "report_version_1.html")
    assert scores.weights == {"quality": 3, "resources": 1}
    assert StrepModel(FIXTURES / "report_version_1.html").scale == "ratio"
    assert scores.measurements.latency_ms.tolist() == [3, 11, 41] * 2
    assert scores.table["rank"].fillna(0).tolist() == [1, 2, 0] * 2
    assert scores.table.score[0] == pytest.approx((0.71 / 0.91) ** 0.75)


def test_a_report_of_version_2_opens_whole():
    scores = score(FIXTURES / "report_version_2.html")
    assert scores.table.method.tolist() == ["small", "medium"] * 2
    assert scores.table.dataset.tolist() == ["easy", "easy", "hard", "hard"]
    assert scores.measurements.accuracy.tolist() == pytest.approx([0.71, 0.81, 0.61, 0.71])
    assert scores.table.score[:2].tolist() == pytest.approx([0.5**0.75, 0.5**0.25])
    assert scores.attributes.licence.tolist() == ["mit"] * 4


def test_a_report_of_version_3_opens_whole():
    model = StrepModel(FIXTURES / "report_version_3.html")
    table = model.scores.table
    assert table.method.tolist() == ["small", "medium", "large", "huge"]
    assert table["rank"].fillna(0).tolist() == [3, 2, 1, 0]
    assert table.score[:3].tolist() == pytest.approx([0.48884663, 0.62818677, 0.81219767])
    assert (model.scale, model.workload.price_per_hour) == ("balanced", 2)
    assert model.scores.schema.properties["accuracy"].samples == 1000
    assert "without 1 method" in " ".join(notice.message for notice in model.scores.notices)


@pytest.mark.parametrize(
    ("pattern", "new", "said"),
    [
        ('(report","version":)2', r"\g<1>4", "Upgrade strep-widgets"),
        ('"blocks":"[^"]{40}', '"blocks":"', "damaged"),
        ('"catalog":', '"other":', "damaged"),
        ("(?s)</script>.*", "", "cut off"),
    ],
)
def test_a_report_that_cannot_be_read_says_why(tmp_path, pattern, new, said):
    text = (FIXTURES / "report_version_2.html").read_text()
    (tmp_path / "a.html").write_text(re.sub(pattern, new, text))
    with pytest.raises(StrepError, match=said):
        read_results(tmp_path / "a.html")


def test_a_failure_on_one_dataset_counts_in_a_report_too(tmp_path):
    frame = seeded(3, datasets=3).assign(status=["failed"] + ["ok"] * 8)
    export.to_html(scores := score(frame), tmp_path / "report.html")
    read, own = (analysis.across_datasets(s) for s in (score(tmp_path / "report.html"), scores))
    pd.testing.assert_frame_equal(read, own)
    assert read["failures"].sum() == 1
