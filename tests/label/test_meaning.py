"""A label says what its ratings mean, where its figures come from, and what it was made of."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from samples import five, seeded

from strep_widgets import Label, Property, Results, StrepError, score


def texts(label):
    return [text.text for text in ElementTree.fromstring(label.to_svg()).findall(".//{*}text")]


def record(label):
    return json.loads(ElementTree.fromstring(label.to_svg()).find("{*}metadata").text)


def digest(data, name="small", **options):
    return record(Label(score(data, **options), name))["facts"]["digest"]


def test_by_default_it_says_only_what_an_a_is():
    label = Label(score(five()), "small")
    assert "A is in the best fifth of these 5, E in the worst." in texts(label)
    assert record(label)["facts"]["terms"] == [{"kind": "scale", "text": "balanced"}]
    assert "A rating needs other methods to compare with." in texts(
        Label(score(five()[:1]), "fast")
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"scale": "ratio"}, "SCALE ratio, as in the paper"),
        ({"scale": "percentile"}, "SCALE percentile: by place, not by lead"),
        ({"filters": {"latency_ms": (None, 12.5)}}, "FILTER only Latency ≤ 12.5 ms"),
        ({"filters": {"latency_ms": (None, 12.5)}}, "A is the best of these 4, E the worst."),
        ({"filters": {"accuracy": (0.55, 0.9)}}, "FILTER only Accuracy 55 to 90 %"),
        ({"filters": {"model": {"without": ["poor", "fast"]}}}, "FILTER without 2 methods"),
        ({"filters": {"model": ["small", "fast"]}}, "FILTER without 3 methods"),
        ({"boundaries": (0.9, 0.7, 0.5, 0.25)}, "BOUNDARIES fixed at 0.9, 0.7, 0.5, 0.25"),
        ({"boundaries": (0.9, 0.7, 0.5, 0.25)}, "A is a score of 0.9 or more, E one below 0.25."),
        ({"boundaries": {"accuracy": (1, 0.9, 0.8, 0)}}, "Accuracy: fixed at 1, 0.9, 0.8, 0"),
        ({"boundaries": "database"}, "BOUNDARIES properties: from all comparisons"),
        ({"missing": "skip"}, "MISSING skipped, not counted as 0"),
        (
            {"properties": {"accuracy": Property(best=1), "latency_ms": Property(scale="log")}},
            "SCALE Accuracy: ratio, best 100 % SCALE Latency: logarithmic",
        ),
    ],
)
def test_it_states_every_rule_that_is_not_the_default(options, said):
    assert said in " ".join(texts(Label(score(five(), **options), "small")))


def test_a_limit_that_nobody_here_reports_is_stated():
    frame = seeded(5, datasets=2)
    frame.loc[frame.dataset == "d1", "latency_ms"] = np.nan
    scores = score(frame, limits={"latency_ms": (None, 20)})
    said = " ".join(texts(Label(scores, "m0", where={"dataset": "d1"})))
    assert "LIMIT Latency ≤ 20 ms, not reported here" in said
    assert "No ranks under these limits" in said and "outside" not in said


def test_a_filtered_method_has_no_label():
    with pytest.raises(StrepError, match="filters leave 'large' out"):
        Label(score(five(), filters={"latency_ms": (None, 12)}), "large")


def test_a_value_keeps_its_unit_whole():
    frame = five().assign(qps=[26_000, 1, 2, 3, 4])
    scores = score(frame, properties={"qps": Property(label="Throughput")})
    assert "26,000 queries/s" in texts(Label(scores, "fast"))
    long = {"accuracy": Property(), "qps": Property(unit="answered_queries/s")}
    assert {"26,000", "answered_queries/s"} <= set(
        texts(Label(score(frame, properties=long), "fast"))
    )


def test_it_tells_measured_from_counted_from_estimated_from_reported():
    frame = five().assign(
        environment="Some CPU", fit_energy_j=5.0, predict_energy_j=[1, 3, 2, 5, 4]
    )
    how = {"latency_ms": "measured", "fit_energy_j": "counted", "predict_energy_j": "estimated"}
    scores = score(Results(frame, _measured=how), properties=["accuracy", *how])
    said = " | ".join(texts(Label(scores, "fast")))
    for part in (
        "HARDWARE | Some CPU",
        "| 5.00 J |",
        "| ≈ 1.00 J |",
        "MEASURED | by strep-widgets: Latency | COUNTED | by a hardware counter: Fit energy | ",
        "ESTIMATED | not measured: Predict energy | REPORTED | by the issuer only: Accuracy",
        "Self-reported, not certified",
    ):
        assert part in said
    assert "not measured: 1 not shown" in texts(Label(scores, "fast", badges=["accuracy"]))
    assert not {"HARDWARE", "REPORTED"} & set(texts(Label(score(frame), "fast")))


def test_it_carries_nothing_of_rivals_or_other_columns_but_what_it_shows():
    frame = five().assign(
        accuracy=[0.6, 0.81, 0.85, 0.987654, 0.5], latency_ms=[1.3579, 2, 5, 8, 9]
    )
    svg = Label(score(frame, baseline="medium"), "small", badges=["accuracy"]).to_svg()
    assert "98.8" in svg
    assert not re.findall(r"9876|1\.36|3579|medium|large|poor|notes|secret", svg)


def test_the_short_digest_is_printed():
    label = Label(score(five()), "small")
    assert f"Data digest {record(label)['facts']['digest'][:12]}" in texts(label)


def test_the_digest_ignores_order_format_rules_and_other_columns(tmp_path):
    frame, usual = five(), digest(five())
    frame.to_csv(tmp_path / "a.csv", index=False, sep=";", decimal=",")
    frame.to_json(tmp_path / "a.json", orient="records")
    frame.astype({"accuracy": "float32"}).to_parquet(tmp_path / "a.parquet")
    for data in (frame.iloc[::-1, ::-1], frame.drop(columns="notes"), *tmp_path.iterdir()):
        assert digest(data) == usual
    assert digest(frame, weights={"quality": 1}, scale="percentile") == usual
    assert digest(frame, filters={"latency_ms": (None, 12)}) == digest(frame.drop(index=3))


def test_the_digest_sees_any_change():
    frame = five()
    changed = [
        frame,
        frame[:4],
        frame.replace("poor", "pool"),
        frame.replace(0.5, 0.500001),
        frame.replace(10.0, np.nan),
        frame.assign(model=["poor", "small", "medium", "large", "fast"]),
    ]
    assert len(set(map(digest, changed))) == len(changed)


def test_the_digest_survives_the_last_bit_of_a_mean():
    random = np.random.default_rng(0)
    frame = pd.concat([seeded(300, seed=s).assign(seed=s) for s in range(4)], ignore_index=True)
    frame["f1"] = frame.f1.astype("float32").astype(float)
    frame["mcc"] = np.repeat([0.1, 0.2, -0.3, 0], 300) * np.tile(random.integers(0, 9, 300), 4)
    frame.loc[frame.model == "m0", "mcc"] = 0.5
    shuffled = [frame.sample(frac=1, random_state=seed) for seed in range(4)]
    nudged = frame.assign(f1=np.nextafter(frame.f1, 0))
    assert len({digest(one, "m0") for one in (frame, nudged, *shuffled)}) == 1


def test_the_digest_ignores_the_numbers_that_the_order_of_rows_gives():
    frame = five()[["model", "accuracy", "latency_ms"]].replace({"fast": "a", "poor": "a"})
    assert digest(frame) == digest(frame[::-1])
