"""Settings keep their meaning when they meet another table."""

import pandas as pd
import pytest

from strep_widgets import Property, StrepModel, StrepWarning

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
