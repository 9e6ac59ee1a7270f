"""Settings files."""

import json
from pathlib import Path

import pandas as pd
import pytest
from samples import five, seeded

from strep_widgets import Property, StrepError, StrepModel, StrepWarning, Workload
from strep_widgets.widgets.report_page import report_snapshot

FORMAT_1 = Path(__file__).with_name("settings_format_1.json")
"""Written by the first release. Never edit it: it stands for the files that users hold."""

FORMAT_2 = FORMAT_1.with_name("settings_format_2.json")
"""Likewise, by the release that added filters."""

FORMAT_3 = FORMAT_1.with_name("settings_format_3.json")
"""Likewise, by the release that added the balanced scale and workloads."""

OPTIONS = {
    "weights": {"quality": 3, "latency_ms": 0.5},
    "aggregate": "geometric",
    "boundaries": {"score": (0.8, 0.6, 0.4, 0.2)},
    "missing": "skip",
    "limits": {"latency_ms": (None, 50)},
    "baseline": "m2",
    "current_dataset": "d1",
    "current_environments": ("e1",),
    "x": "quality_score",
    "y": "f1",
    "show": "indices",
    "issuer": "Our lab",
    "badges": ("f1", "latency_ms"),
}
READING = {
    "properties": {
        "accuracy": Property(best=1, worst=0.5, scale="range"),
        "f1": Property(label="Macro F1"),
        "latency_ms": Property(scale="log"),
    },
    "keep_failed": True,
}


ADDED_IN_2 = {
    "scale": "percentile",
    "filters": {"f1": (0.1, None), "family": ["oak", "elm"], "model": {"without": ["m0"]}},
    "tolerance": {"accuracy": 0.02},
    "color": "family",
    "highlight": ("m3",),
    "x": "depth",
}
ADDED_IN_3 = {"scale": "balanced", "workload": Workload(1e6, time="latency_ms", price_per_hour=2)}
READING_3 = READING | {"properties": READING["properties"] | {"f1": Property(samples=500)}}


def wider():
    return table().assign(family=["oak", "elm", "yew"] * 8, depth=[2, 4] * 12, token="made-up")


def table():
    return seeded(6, datasets=2, environments=2, holes=0.1)


def test_format_1_opens_whole():
    model = StrepModel(table(), settings=FORMAT_1)
    assert {name: getattr(model, name) for name in OPTIONS} == OPTIONS
    properties = model.scores.schema.properties
    assert (properties["f1"].label, properties["accuracy"].worst) == ("Macro F1", 0.5)
    pd.testing.assert_frame_equal(
        model.scores.table, StrepModel(table(), **OPTIONS, **READING, scale="ratio").scores.table
    )


def test_format_2_opens_whole():
    model, options = StrepModel(wider(), settings=FORMAT_2), OPTIONS | ADDED_IN_2
    assert {name: getattr(model, name) for name in options} == options
    assert (model._state.view.listed, model._state.view.parallel) == (("depth",), ("depth", "f1"))
    assert "token" not in model.scores.attributes
    same = StrepModel(wider(), **options, **READING, ignore=["token"])
    pd.testing.assert_frame_equal(model.scores.table, same.scores.table)


def test_format_3_opens_whole():
    model, options = StrepModel(wider(), settings=FORMAT_3), OPTIONS | ADDED_IN_2 | ADDED_IN_3
    assert {name: getattr(model, name) for name in options} == options
    assert model.scores.schema.properties["f1"].samples == 500
    same = StrepModel(wider(), **options, **READING_3, ignore=["token"])
    pd.testing.assert_frame_equal(model.scores.table, same.scores.table)


@pytest.mark.parametrize(("file", "scale"), [(FORMAT_2, "ratio"), (FORMAT_3, "balanced")])
def test_a_file_that_names_no_scale_has_the_default_of_its_time(tmp_path, file, scale):
    stored = json.loads(file.read_text())
    del stored["scale"]
    (path := tmp_path / "settings.json").write_text(json.dumps(stored))
    assert StrepModel(wider(), settings=path).scale == scale


@pytest.mark.filterwarnings("error:The settings know nothing")
def test_a_reports_settings_know_the_unscored_columns_without_naming_them(tmp_path):
    model = StrepModel(
        wider(), ignore=["token", "energy_kwh"], properties=["accuracy", "latency_ms"]
    )
    path = model.save_settings(tmp_path / "settings.json")
    private = report_snapshot(model._state)["catalog"]["settings"]
    path.write_text(json.dumps(json.loads(path.read_text()) | private))
    assert not any(name in path.read_text() for name in ("token", "energy_kwh", "family", '"f1"'))
    again = StrepModel(wider(), settings=path)
    pd.testing.assert_frame_equal(again.scores.attributes, model.scores.attributes)
    with pytest.warns(StrepWarning, match="know nothing of 'memory_mb'"):
        StrepModel(wider().assign(memory_mb=[n * 1.37 + 3 for n in range(24)]), settings=path)


def test_saving_what_was_opened_gives_the_same_file(tmp_path):
    first = StrepModel(table(), **OPTIONS, **READING).save_settings(tmp_path / "first.json")
    second = StrepModel(table(), settings=first).save_settings(tmp_path / "second.json")
    assert second.read_text() == first.read_text()


@pytest.mark.parametrize("names", [[0, 1, 2], [("a", "m"), ("b", "x"), ("b", "y")]])
def test_columns_need_not_be_named_by_text(tmp_path, names):
    frame = five().iloc[:, :3].set_axis(pd.Index(names), axis=1)
    model = StrepModel(frame, better={names[1]: "higher", names[2]: "lower"})
    model.weights = {names[1]: 9, names[2]: 1}
    again = StrepModel(frame, settings=model.save_settings(tmp_path / "settings.json"))
    pd.testing.assert_frame_equal(again.scores.table, model.scores.table)


def test_arguments_override_the_file():
    model = StrepModel(table(), settings=FORMAT_1, aggregate="mean", better={"f1": "lower"})
    assert (model.aggregate, model.missing) == ("mean", "skip")
    assert model.scores.schema.properties["f1"].better == "lower"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda stored: json.dumps(stored | {"version": 4}), "newer strep-widgets"),
        (lambda stored: json.dumps(stored)[:50], "not JSON"),
        (lambda stored: "[]", "not a strep-widgets settings file"),
        (lambda stored: json.dumps(stored | {"schema": 3}), "damaged"),
        (lambda stored: json.dumps(stored | {"filters": {"f1": 3}}), "damaged"),
        (lambda stored: json.dumps(stored | {"scale": "rank"}), "damaged"),
    ],
)
def test_a_bad_file_gets_a_clear_message(tmp_path, spoil, said):
    (file := tmp_path / "settings.json").write_text(spoil(json.loads(FORMAT_1.read_text())))
    with pytest.raises(StrepError, match=said):
        StrepModel(table(), settings=file)


def test_absent_columns_and_files_are_named(tmp_path):
    with pytest.raises(StrepError, match="columns that it lacks: 'f1'"):
        StrepModel(table().drop(columns="f1"), settings=FORMAT_1)
    with pytest.raises(StrepError, match="Cannot read the settings"):
        StrepModel(table(), settings=tmp_path / "absent.json")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    file = StrepModel(five()).save_settings(tmp_path / "settings.json")
    before = file.read_text()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StrepError, match="No space left"):
        StrepModel(five(), aggregate="min").save_settings(file)
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


def test_a_long_table_keeps_its_settings_and_its_corrections(tmp_path):
    long = seeded(6).melt(["dataset", "environment", "model"], var_name="metric")
    model = StrepModel(long, better={"f1": "lower", "accuracy": "lower"}, ignore=["energy_kwh"])
    again = StrepModel(long, settings=model.save_settings(tmp_path / "settings.json"))
    assert again.scores.schema == model.scores.schema
    model.data = long[long.metric != "accuracy"]
    assert model.scores.schema.properties["f1"].better == "lower"
