"""`StrepModel` and the widgets, with no browser."""

import gc
import weakref

import ipywidgets
import pandas as pd
import pytest
from samples import HOSTILE, five, seeded

from strep_widgets import (
    Leaderboard,
    StrepError,
    StrepExplorer,
    StrepModel,
    StrepWarning,
    analysis,
    score,
)


def winner(model):
    return model.scores.table.query("rank == 1").method.item()


def test_it_opens_on_the_weightiest_resource_and_quality():
    model = StrepModel(
        seeded(6), weights={"f1": 3, "accuracy": 1, "energy_kwh": 2, "latency_ms": 1}
    )
    assert (model.x, model.y, model.show, model.selection) == (
        "energy_kwh",
        "f1",
        "measurements",
        (),
    )
    assert StrepModel(five().assign(params=[1, 2, 3, 4, 5e6]).iloc[:, ::-1]).x == "latency_ms"


def test_scores_follow_the_traits_and_observers_see_a_settled_model():
    model, seen = StrepModel(five()), []
    model.observe(lambda change: seen.append((change.name, winner(model))), ["weights", "scores"])
    model.weights = {"quality": 1, "resources": 0}
    assert seen == [("weights", "large"), ("scores", "large")]
    model.limits = {"latency_ms": (None, 5)}
    assert winner(model) == "medium"
    same = score(five(), weights=model.weights, limits=model.limits)
    pd.testing.assert_frame_equal(model.scores.table, same.table)


def test_it_links_to_other_widgets():
    model, picker = StrepModel(five()), ipywidgets.Dropdown(options=["mean", "min"])
    ipywidgets.link((model, "aggregate"), (picker, "value"))
    picker.value = "min"
    assert model.scores.table.equals(score(five(), aggregate="min").table)
    model.aggregate = "mean"
    assert picker.value == "mean"


@pytest.mark.parametrize(
    ("trait", "value", "said"),
    [
        ("weights", {"acuracy": 1}, "accuracy"),
        ("weights", {"quality": -1}, "0 or more"),
        ("weights", {"quality": 0}, "All weights are zero"),
        ("aggregate", "average", "geometric"),
        ("x", "speed", "latency_ms"),
        ("show", "both", "indices"),
        ("current_dataset", "cifar", "cifar"),
        ("selection", (99,), "no row"),
        ("limits", {"accuracy": 0.7}, "pair"),
        ("data", pd.DataFrame(), "empty|no rows|no table"),
        ("wieghts", {}, "weights"),
    ],
)
def test_a_bad_value_names_the_mend_and_changes_nothing(trait, value, said):
    model = StrepModel(five())
    before = model._state
    with pytest.raises(StrepError, match=said):
        setattr(model, trait, value)
    assert model._state is before


def test_bad_arguments_name_the_mend():
    with pytest.raises(StrepError, match="weights"):
        StrepExplorer(five(), wieghts={})
    with pytest.raises(StrepError, match=r"Leaderboard\(StrepModel\(df\)\)"):
        Leaderboard(five())
    with pytest.raises(StrepError, match="would be ignored"):
        StrepExplorer(StrepModel(five()), aggregate="min")


def test_weights_cannot_be_changed_behind_its_back():
    with pytest.raises(TypeError):
        StrepModel(five()).weights["quality"] = 5


def test_selected_holds_the_users_own_rows_with_every_repeat():
    runs = pd.concat([five().assign(seed=seed) for seed in (1, 2)], ignore_index=True)
    model = StrepModel(runs)
    assert model.selected.empty
    model.selection = [2]
    pd.testing.assert_frame_equal(model.selected, runs.loc[[2, 7]])


def test_new_data_keeps_what_still_applies():
    model = StrepModel(seeded(6, datasets=3), current_dataset="d1", y="f1", baseline="m5")
    model.weights = {"quality": 3, "resources": 1}
    model.limits = {"f1": (0.5, None), "latency_ms": (None, 90)}
    model.selection = (7,)
    model.data = seeded(4, datasets=2).drop(columns="f1")
    assert model.weights == {"quality": 3, "resources": 1}
    assert model.limits == {"latency_ms": (None, 90)}
    assert (model.current_dataset, model.y, model.baseline) == ("d1", "accuracy", None)
    assert model.selected[["dataset", "model"]].to_numpy().tolist() == [["d1", "m1"]]


def test_a_doubtful_setting_warns():
    model = StrepModel(five())
    with pytest.warns(StrepWarning, match="excludes most"):
        model.limits = {"accuracy": (0.99, None)}


def test_the_bundle_is_shared_and_an_explorer_is_small():
    first, second = StrepExplorer(five()), StrepExplorer(five())
    assert first._wire.assets is second._wire.assets
    assert len(first._esm) < 2000


@pytest.mark.parametrize("closing", [True, False])
def test_an_explorer_that_is_let_go_frees_its_table(closing):
    if not closing and ipywidgets.__version__.startswith("7."):
        pytest.skip("ipywidgets 7 holds a widget until it is closed")
    explorer = StrepExplorer(five())
    model, wire = weakref.ref(explorer.model), explorer._wire.model_id
    if closing:
        explorer.close()
    del explorer
    gc.collect()
    assert model() is None
    assert wire not in ipywidgets.Widget.get_manager_state()["state"]


def test_the_static_summary_has_the_leaders_as_text():
    data, _ = StrepExplorer(five().assign(model=HOSTILE), scale="ratio")._repr_mimebundle_()
    assert "&lt;/script&gt;&lt;img" in data["text/html"]
    assert data["text/html"].count("<img") == 1
    assert len(data["text/html"]) < 25_000
    assert "2. A & B_1 50%: 0.700, rating B" in data["text/plain"]


def test_the_static_summary_agrees_with_the_shortlist():
    explorer = StrepExplorer(five(), tolerance=0.12, filters={"latency_ms": (None, 15)})
    picks = analysis.shortlist(explorer.model.scores, tolerance=0.12).set_index("pick")["method"]
    data, _ = explorer._repr_mimebundle_()
    verdict, *lines = data["text/plain"].lower().splitlines()
    assert picks["best_value"] in verdict
    for pick, method in picks.items():
        title = pick.replace("_", " ")
        assert any(title in line.partition(":")[0] and f": {method}" in line for line in lines)
    assert "only latency ≤ 15 ms" in data["text/plain"].lower()
    assert f'alt="The label of {picks["best_value"]}"' in data["text/html"]


def test_it_never_opens_on_a_cost_that_has_no_share():
    assert StrepModel(five().assign(latency_ms=3.0, memory_mb=[5, 9, 14, 80, 3.0])).x == "memory_mb"
