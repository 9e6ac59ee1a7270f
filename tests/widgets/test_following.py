"""Following a run: reading a source again, and waiting for its first result."""

import pandas as pd
import pytest
from page import Page, saved_state, sweep

from strep_widgets import StrepError, StrepExplorer, StrepModel, StrepWarning, export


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
    place = dict.fromkeys(("dataset", "task", "environment"), "unknown")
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
