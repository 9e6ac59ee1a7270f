"""Following a run: reading a source again, and waiting for its first result."""

import gc
import threading
import time

import optuna
import pandas as pd
import pytest
from page import Page, saved_state, sweep

from strep_widgets import StrepError, StrepExplorer, StrepModel, StrepWarning, export, join


def test_refresh_keeps_the_settings_and_the_selected_rows_that_still_exist(tmp_path):
    path = tmp_path / "runs.csv"
    sweep().head(5).to_csv(path, index=False)
    settings = {
        "weights": {"quality": 3, "resources": 1},
        "limits": {"latency_ms": (None, 20)},
        "filters": {"depth": (None, 8)},
        "color": "optimizer",
        "x": "depth",
        "highlight": ("beech",),
        "tolerance": {"accuracy": 0.02},
    }
    model, heard = StrepModel(path, **settings, selection=(3, 0, 1)), []
    model.observe(lambda change: heard.append(change.name))
    sweep().iloc[:0:-1].to_csv(path, index=False)
    model.refresh()
    assert {name: getattr(model, name) for name in settings} == settings
    assert model.scores.table["method"].tolist() == ["fig", "dogwood", "cherry", "beech"]
    assert model.scores.table.loc[list(model.selection), "method"].tolist() == ["dogwood", "beech"]
    assert sorted(heard) == ["data", "scores", "selected", "selection"]


def test_a_selected_row_stays_when_more_runs_lengthen_its_name():
    runs = sweep()[["model", "accuracy", "latency_ms", "depth"]].assign(model=list("abcdea"))
    runs.loc[5, "depth"] = 3
    model = StrepModel(runs.head(5), selection=(0,))
    model.data = runs
    assert model.scores.table["method"][0] != "a"
    assert model.selection == (0,)


def test_settings_follow_trials_whose_names_change_as_more_arrive():
    trials = sweep().drop(columns=["model", "owner_mail", "api_token"])
    trials.loc[:2, "optimizer"] = "sgd"
    trials["depth"] = [2, 4, 6, 2, 4, 8]
    explorer = StrepExplorer(trials.head(3))
    model, page = explorer.model, Page(explorer)
    first, second, third = model.scores.table["method"]
    key = page.wire.catalog["method"]
    model.baseline, model.highlight, model.filters = first, (second,), {key: {"without": [third]}}
    model.data = trials
    place = {"current_dataset": "unknown", "current_task": "unknown"}
    place["current_environments"] = ["unknown"]
    page.change(selection=[place | {"methods": [second]}])
    names = model.scores.table["method"]
    assert first != names[0]
    assert names.index.tolist() == [0, 1, 3, 4, 5]
    assert (model.baseline, model.highlight, model.selection) == (names[0], (names[1],), (1,))


def test_a_source_that_fails_leaves_the_old_table_and_shows_the_error():
    tables = [sweep(), sweep().head(0), OSError("made-up-address is down"), sweep().head(5)]

    def runs():
        if isinstance(table := tables.pop(), Exception):
            raise table
        return table

    explorer = StrepExplorer(runs)
    page, model = Page(explorer), explorer.model
    assert page.wire.refreshable
    with pytest.raises(StrepError, match="is down"):
        model.refresh()
    page.change(aggregate="min")
    assert "is down" in page.last("status")["error"]
    assert b"made-up-address" not in saved_state(explorer)
    page.request(refresh=True)
    assert page.last("status")["error"]
    assert len(model.scores.table) == 5
    page.request(refresh=True)
    assert (page.last("status")["error"], len(model.scores.table)) == ("", 6)
    model.data = sweep()
    assert not page.wire.refreshable


@pytest.mark.parametrize(
    "empty", [pd.DataFrame(), sweep().head(0), sweep()[["model"]].assign(accuracy=float("nan"))]
)
def test_it_waits_for_the_first_result(empty, tmp_path):
    tables = [sweep(), empty, empty]
    explorer = StrepExplorer(tables.pop, limits={"latency_ms": (None, 20)}, baseline="late")
    model, page = explorer.model, Page(explorer)
    assert (model.scores, len(model.selected)) == (None, 0)
    assert page.last("status")["waiting"]
    assert "No results yet" in explorer._repr_mimebundle_()[0]["text/html"]
    with pytest.raises(StrepError, match="no result yet"):
        export.to_html(model, tmp_path / "report.html")
    with pytest.raises(StrepError, match="geometric"):
        model.aggregate = "average"
    model.color = "optimizer"
    model.refresh()
    with pytest.warns(StrepWarning, match="baseline='late'"):
        model.refresh()
    assert (model.color, model.limits) == ("optimizer", {"latency_ms": (None, 20)})
    assert model.scores.table["rank"].count() == 5
    assert page.last("reading")["edition"] == page.wire.edition


def soon(condition):
    for _ in range(500):
        if condition():
            return True
        time.sleep(0.01)
    return False


def test_following_reads_what_is_new_survives_a_failure_and_ends_with_its_model():
    source, before = [sweep().head(3)], set(threading.enumerate())
    explorer = StrepExplorer(lambda: source[0])
    model, page, heard = explorer.model, Page(explorer), []
    model.observe(heard.append, "scores")
    model.follow(0.01)
    (thread,) = set(threading.enumerate()) - before
    assert page.last("status")["following"]
    source[0] = None
    assert soon(lambda: "returned None" in page.last("status")["error"])
    source[0] = sweep()
    assert soon(lambda: heard and not page.last("status")["error"])
    time.sleep(0.1)
    assert (len(model.scores.table), len(heard)) == (6, 1)
    explorer.close()
    heard.clear()
    model = explorer = page = None
    assert soon(lambda: gc.collect() >= 0 and not thread.is_alive())


def test_following_stops_when_told_and_refuses_what_cannot_grow():
    model = StrepModel(sweep)
    model.follow()
    stop = model._following
    model.follow(None)
    assert stop.is_set()
    with pytest.raises(StrepError, match="seconds above 0"):
        model.follow(0)
    with pytest.raises(StrepError, match="DataFrame is a copy"):
        StrepModel(sweep()).follow()


@pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")
def test_all_that_a_half_written_file_does_not_fit_applies_again():
    settings = {
        "weights": {"accuracy": 3, "latency_ms": 1},
        "limits": {"latency_ms": (None, 20), "accuracy": (0.6, None)},
        "filters": {"depth": (None, 8), "optimizer": ["adam", "sgd"]},
        "baseline": "cherry",
        "highlight": ("ash", "cherry"),
        "color": "optimizer",
        "x": "depth",
    }
    model = StrepModel(sweep(), properties=["accuracy", "latency_ms"], **settings)
    before = model.scores.table
    for _ in range(2):
        model.data = sweep().iloc[:2, :2]
    assert (model.limits, model.filters) == ({"accuracy": (0.6, None)}, {})
    model.data = sweep()
    assert {name: getattr(model, name) for name in settings} == settings
    pd.testing.assert_frame_equal(model.scores.table, before)
    assert model._state.about_settings == []


@pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")
def test_what_waits_keeps_its_unit_and_goes_only_when_it_is_set_anew():
    explorer = StrepExplorer(sweep(), limits={"latency_ms": (None, 20)}, color="optimizer")
    model, page = explorer.model, Page(explorer)
    model.data = sweep().drop(columns=["latency_ms", "optimizer"])
    assert page.last("status")["waitingSettings"] == ["Limit on latency_ms", "Colour by optimizer"]
    page.look()
    page.change(limits={"accuracy": [0.6, None]})
    model.color = "depth"
    model.data = sweep().assign(latency_s=lambda own: own.pop("latency_ms") / 1000)
    assert model.limits == {"accuracy": (0.6, None), "latency_s": (None, 0.02)}
    assert model.color == "depth"


def test_ranges_select_the_rows_that_arrive_within_them():
    explorer = StrepExplorer(sweep().head(3))
    model, page = explorer.model, Page(explorer)
    ranges = {
        "accuracy": {"range": [0.7, None], "missing": False},
        "optimizer": {"keep": ["adam"], "missing": True},
    }
    model.data = sweep().head(4)
    page.change(ranges=ranges, selection=[])  # made before the fourth row was on screen
    assert model.selected["model"].tolist() == ["beech", "cherry", "dogwood"]
    model.data = sweep().assign(optimizer="adam").assign(accuracy=lambda own: 100 * own.accuracy)
    assert model.selected["model"].tolist() == ["beech", "cherry", "dogwood", "ebony"]
    model.selection = (0,)
    model.refresh()
    assert (model.selection, page.wire.settings["ranges"]) == ((0,), {})


def test_none_is_a_setting_on_the_page_and_comes_back_as_none():
    study = optuna.create_study(sampler=optuna.samplers.GridSampler({"depth": [None, 2, 8]}))
    study.optimize(lambda trial: trial.suggest_categorical("depth", [None, 2, 8]) or 9, n_trials=3)
    explorer = StrepExplorer(study, filters={"params_depth": [None, 8]})
    model, page = explorer.model, Page(explorer)
    assert "depth=None" in page.wire.settings["filters"]["params_depth"]["keep"]
    page.change(filters=page.wire.settings["filters"])
    model.selection = tuple(model.scores.table.index)
    assert sorted(map(repr, model.selected["params_depth"])) == ["8", "None"]


def test_a_join_follows_its_files(tmp_path):
    quality, cost = tmp_path / "quality.csv", tmp_path / "cost.csv"
    sweep()[["model", "accuracy"]].to_csv(quality, index=False)
    sweep()[["model", "latency_ms"]].head(5).to_csv(cost, index=False)
    explorer = StrepExplorer(join(quality, cost), limits={"latency_ms": (None, 20)})
    sweep()[["model", "latency_ms"]].to_csv(cost, index=False)
    assert (explorer._wire.refreshable, len(explorer.model.scores.table)) == (True, 5)
    explorer.model.refresh()
    assert explorer.model.scores.table["rank"].notna().tolist() == [True] * 4 + [False, True]
