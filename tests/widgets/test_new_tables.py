"""Settings keep their meaning when they meet another table."""

import pandas as pd
import pytest

from strep_widgets import Property, StrepModel, StrepWarning, datasets

TABLE = pd.DataFrame(
    {"model": [*"abc"], "accuracy": [0.7, 0.8, 0.9], "latency": ["15ms", "50ms", "90ms"]}
)
SLOWER = TABLE.assign(latency=["15ms", "50ms", "1.2s"])
IN_PERCENT = TABLE.assign(accuracy=[70.0, 80.0, 90.0])


def ranked(model):
    return model.scores.table["rank"].notna().tolist()


def test_a_limit_follows_a_new_unit_and_back():
    model = StrepModel(TABLE, limits={"latency": (None, 50)})
    model.data = SLOWER
    assert model.limits == {"latency": (None, 0.05)}
    assert ranked(model) == [True, True, False]
    model.data = TABLE
    assert model.limits == {"latency": (None, 50)}


def test_a_fixed_scale_follows_a_new_unit():
    model = StrepModel(TABLE, properties={"latency": Property(scale="range", best=10, worst=110)})
    model.data = SLOWER
    assert model.scores.indices["latency"].tolist() == pytest.approx([0.95, 0.6, 0])


@pytest.mark.parametrize(
    ("old", "new", "floor"), [(TABLE, IN_PERCENT, 0.8), (IN_PERCENT, TABLE, 80)]
)
def test_settings_fit_fractions_and_percentages(old, new, floor, tmp_path):
    path = StrepModel(old, limits={"accuracy": (floor, None)}).save_settings(tmp_path / "s.json")
    model = StrepModel(new, settings=path)
    assert ranked(model) == [False, True, True]
    assert model.scores.schema.properties["accuracy"].unit == ("%" if floor < 1 else "fraction")


def test_a_measurement_that_the_settings_lack_is_warned_of(tmp_path):
    path = StrepModel(TABLE).save_settings(tmp_path / "s.json")
    wider = TABLE.assign(energy_kwh=[9.0, 1, 2])
    with pytest.warns(StrepWarning, match="know nothing of 'energy_kwh'"):
        StrepModel(wider, settings=path)
    mended = StrepModel(wider, settings=path, better={"energy_kwh": "lower"})
    assert mended.scores.schema.properties["energy_kwh"].group == "resources"


def test_filters_and_the_tolerance_follow_a_new_unit():
    model = StrepModel(TABLE, filters={"latency": (20, None)}, tolerance={"accuracy": 0.1})
    model.data = SLOWER.assign(accuracy=IN_PERCENT["accuracy"])
    assert (model.filters, model.tolerance) == ({"latency": (0.02, None)}, {"accuracy": 10})
    assert model.scores.table["method"].tolist() == ["b", "c"]


def test_one_share_above_one_turns_no_limit(tmp_path):
    before = TABLE.assign(wer=[0.12, 0.22, 0.4])
    model = StrepModel(before, limits={"wer": (None, 0.3)})
    path = model.save_settings(tmp_path / "s.json")
    model.data = before.assign(wer=[0.12, 0.22, 1.3])
    assert model.limits == StrepModel(model.data, settings=path).limits == {"wer": (None, 0.3)}


def test_settings_follow_a_column_to_its_new_name():
    timed = TABLE.drop(columns="latency")
    model = StrepModel(
        timed.assign(latency_ms=[15, 50, 90.0]),
        properties={"accuracy": Property(), "latency_ms": Property(best=10)},
        limits={"latency_ms": (None, 50)},
        weights={"accuracy": 1, "latency_ms": 2},
    )
    model.data = timed.assign(**{"Latency (s)": [0.015, 0.05, 0.09]})
    assert model.limits == {"Latency (s)": (None, 0.05)}
    assert (model.weights, model.x) == ({"accuracy": 1, "Latency (s)": 2}, "Latency (s)")
    assert model.scores.schema.properties["Latency (s)"].best == 0.01


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"limits": {"latency": (None, 50)}}, r"limits=\{'latency': \(None, 50"),
        ({"filters": {"latency": (None, 50)}}, r"filters=\{'latency'"),
        ({"filters": {"model": ["c"]}}, r"filters=\{'model'"),
        ({"baseline": "c"}, "baseline='c'"),
        ({"properties": {"accuracy": Property(), "latency": Property(best=9)}}, "fixed best"),
    ],
)
def test_a_setting_that_is_lost_is_announced(options, said):
    model = StrepModel(TABLE, **options)
    with pytest.warns(StrepWarning, match=said):
        model.data = TABLE.drop(columns="latency").head(2)


def test_a_unit_that_cannot_be_converted_is_announced():
    model = StrepModel(TABLE, limits={"latency": (None, 50)})
    with pytest.warns(StrepWarning, match="'latency' was in 'ms'"):
        model.data = TABLE.assign(latency=[0.015, 0.05, 0.09])


def test_the_model_keeps_its_own_copy_of_the_options():
    better = {"latency": "higher"}
    model = StrepModel(TABLE, better=better)
    better["latency"] = "lower"
    model.refresh()
    assert model.scores.schema.properties["latency"].better == "higher"


def test_a_bare_frame_keeps_what_its_file_said_of_the_columns():
    results = datasets.load("tabular")
    model = StrepModel(results)
    before = model.scores.schema
    model.data = results.frame.head(50)
    assert model.scores.schema.properties == before.properties


def test_a_column_that_a_setting_names_stays_scored():
    tuned = pd.concat([TABLE, TABLE], ignore_index=True).assign(model=[*"abcdef"])
    tuned["blend"] = [0.25, 0.5, 0.75] * 2
    assert "blend" not in StrepModel(tuned).scores.schema.properties
    model = StrepModel(tuned)
    model.limits = {"blend": (None, 0.5)}
    model.data = tuned.copy()
    assert ranked(model) == [True, True, False] * 2
