"""The model as traitlets sees it, and the settings that it declares."""

import runpy
import warnings
from pathlib import Path

import ipywidgets
import pandas as pd
import pytest
import traitlets
from page import Page, sweep
from samples import five, seeded

from strep_widgets import (
    StrepError,
    StrepExplorer,
    StrepModel,
    StrepWarning,
    Workload,
    export,
    score,
)
from strep_widgets.widgets.settings import RULES, SETTINGS


class Strict(StrepModel):
    @traitlets.validate("aggregate")
    def _no_max(self, proposal):
        if proposal.value == "max":
            raise traitlets.TraitError("Not the maximum.")
        return "geometric" if proposal.value == "median" else proposal.value


def test_the_pages_types_are_those_of_the_declarations():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/settings_types.py"))
    assert script["TARGET"].read_text() == script["source"](), "run scripts/settings_types.py"
    assert set(RULES) <= set(SETTINGS)


def test_a_validator_sees_arguments_assignments_and_the_page():
    model = Strict(five(), aggregate="median")
    assert model.aggregate == "geometric"
    with pytest.raises(traitlets.TraitError, match="Not the maximum"):
        model.aggregate = "max"
    model.aggregate = "min"
    explorer = StrepExplorer(model)
    page = Page(explorer)
    page.change(aggregate="max")
    assert (model.aggregate, page.last("status")["error"]) == ("min", "Not the maximum.")
    page.change(aggregate="median")
    assert model.aggregate == page.wire.settings["aggregate"] == "geometric"
    assert model.scores.table.equals(score(five(), aggregate="geometric").table)


def test_held_notifications_come_once_and_a_refusal_undoes_them_all():
    model, seen = Strict(five()), []
    model.observe(lambda change: seen.append((change.name, change.old)), ["missing", "scores"])
    first = model.scores
    with model.hold_trait_notifications():
        model.aggregate = "max"  # only the last value is validated
        model.aggregate = "min"
        model.missing = "skip"
        assert seen == []
    assert seen == [("missing", "zero"), ("scores", first)]
    with pytest.raises(traitlets.TraitError), model.hold_trait_notifications():
        model.missing, model.aggregate = "zero", "max"
    assert (model.missing, model.aggregate, len(seen)) == ("skip", "min", 2)
    with pytest.raises(traitlets.TraitError, match="read-only"):
        model.scores = None


def test_the_new_traits_reach_the_scores_and_link():
    model = StrepModel(sweep(), color="optimizer", x="depth", highlight="ash", tolerance=0.05)
    assert (model.color, model.x, model.highlight) == ("optimizer", "depth", ("ash",))
    switch = ipywidgets.ToggleButtons(options=["balanced", "ratio", "percentile"])
    ipywidgets.link((model, "scale"), (switch, "value"))
    switch.value = "percentile"
    model.selection = (0, 2)
    model.filters = {"depth": (3, None), "optimizer": {"without": ["lion"]}}
    expected = score(sweep(), scale="percentile", filters=model.filters)
    pd.testing.assert_frame_equal(model.scores.table, expected.table)
    assert model.selected["model"].tolist() == ["cherry"]


@pytest.mark.parametrize(
    ("trait", "value", "said"),
    [
        ("color", "optimiser", "optimizer"),
        ("color", "api_token", "no attribute"),
        ("x", "api_token", "no attribute"),
        ("highlight", ("ahs",), "ash"),
        ("filters", {"depth": (99, None)}, "No row passes"),
        ("tolerance", 5, "share"),
        ("scale", "rank", "percentile"),
    ],
)
def test_a_bad_value_for_a_new_trait_changes_nothing(trait, value, said):
    model = StrepModel(sweep(), ignore=["api_token"])
    before = model._state
    with pytest.raises(StrepError, match=said):
        setattr(model, trait, value)
    assert model._state is before


def test_the_selection_and_the_axes_follow_the_place_on_screen():
    frame = seeded(6, datasets=2, environments=2)
    frame.loc[frame.dataset == "d1", "f1"] = None
    model = StrepModel(frame, y="f1", selection=(0, 7))
    model.current_environments = ("e1",)
    assert model.selection == (7,)
    model.current_dataset = "d1"
    assert (model.selection, model.y, len(model.selected)) == ((), "accuracy", 0)
    model.current_dataset = "d0"
    assert model.y == "f1"


def test_an_explorer_lists_its_notices_and_does_not_warn_of_them_too():
    doubtful = five().drop(columns="latency_ms")
    with pytest.warns(StrepWarning, match="No resource"):
        StrepModel(doubtful)
    with warnings.catch_warnings():
        warnings.simplefilter("error", StrepWarning)
        explorer = StrepExplorer(doubtful)
        explorer.model.data = doubtful.head(4)
    assert "no_resources" in [notice["kind"] for notice in explorer._wire.catalog["notices"]]
    assert "Warning: No resource" in explorer._repr_mimebundle_()[0]["text/plain"]


def test_a_workload_crosses_the_wire_and_is_saved(tmp_path):
    explorer = StrepExplorer(five(), workload=Workload(1e6, per={"latency_ms": 8}, currency="€"))
    model, page = explorer.model, Page(explorer)
    assert "workload=Workload(requests_per_day=1000000, per={" in page.last("status")["python"]
    page.change(workload=page.wire.settings["workload"] | {"time": "latency_ms", "g_per_kwh": 300})
    expected = Workload(1e6, time="latency_ms", per={"latency_ms": 8}, g_per_kwh=300, currency="€")
    assert model.workload == expected
    assert (
        StrepModel(five(), settings=model.save_settings(tmp_path / "s.json")).workload == expected
    )
    assert StrepModel(export.to_html(model, tmp_path / "r.html")).workload == expected
    page.change(workload={"requests_per_day": -1})
    assert "0 or more" in page.last("status")["error"]
    for bad, said in ((Workload(1, time="speed"), "latency_ms"), (5, "no workload")):
        with pytest.raises(StrepError, match=said):
            model.workload = bad
    assert model.workload == expected
