"""What crosses between a model and its page, and what never does."""

import json
from functools import partial

import pandas as pd
import pytest
from page import Page, header_of, saved_state, sweep
from samples import five, seeded

import strep_widgets
from strep_widgets import Property, StrepExplorer, StrepModel, datasets, export
from strep_widgets.widgets.report_page import report_snapshot
from strep_widgets.widgets.settings import TRAITS


def test_only_attributes_in_use_are_stored(tmp_path):
    explorer = StrepExplorer(sweep(), ignore=["api_token"])
    page = Page(explorer)
    page.edit("owner_mail", better="higher")  # refused, in words that quote its cells
    assert "owner_mail" in page.last("status")["error"]
    stored = saved_state(explorer)
    assert b"dogwood" in stored
    for secret in (b"owner_mail", b"person1", b"api_token", b"made-up", b"optimizer", b"adam"):
        assert secret not in stored
    told = str(page.heard).encode()
    assert b"person1" in told
    assert b"made-up" not in told
    page.ask(ask="attributes", names=["api_token"])
    assert page.last("attributes")["header"]["columns"] == []

    for change in ({"color": "optimizer"}, {"listed": ["optimizer"]}, {"y": "optimizer"}):
        page.change(**change)
        assert b"adam" in saved_state(explorer)
        assert "optimizer" in json.dumps(report_snapshot(explorer.model._state))
        page.change(color="rating", listed=[], y="accuracy")
        assert b"adam" not in saved_state(explorer)
        assert "optimizer" not in export.to_html(explorer, tmp_path / "r.html").read_text()


def test_attributes_cross_with_their_types():
    explorer = StrepExplorer(sweep().assign(depth=lambda frame: frame.depth.astype(str)))
    columns = {c["attribute"]["id"]: c for c in Page(explorer).last("reading")["header"]["columns"]}
    depth, optimizer = columns["a:depth"]["attribute"], columns["a:optimizer"]
    assert (depth["kind"], depth["distinct"], depth["whole"]) == ("number", 4, True)
    assert optimizer["categories"] == ["adam", "lion", "sgd"]


def test_changes_for_an_older_table_apply_by_name_and_unit():
    old = seeded(6, datasets=2).rename(columns={"latency_ms": "latency"})
    old["latency"] = [f"{10 * (i + 1)} ms" for i in range(12)]
    explorer = StrepExplorer(old)
    page, model = Page(explorer), explorer.model
    new = old.assign(latency=[f"{(i + 1) / 100} s" for i in range(12)]).drop(columns="f1")
    model.data = new.iloc[::-1, ::-1].reset_index(drop=True)
    page.edit("energy_kwh", role="ignored")
    page.edit("accuracy", better="lower")
    place = {"current_dataset": "d1", "current_task": "unknown", "current_environments": ["e0"]}
    page.change(**place, x="latency", y="f1", past_y=["f1", "accuracy"])
    page.change(weights={"quality": 3, "resources": 1}, limits={"latency": [None, 90]})
    chosen = place | {"methods": ["m2", "gone"]}
    page.change(selection=[chosen])
    assert model.weights == {"quality": 3, "resources": 1}
    assert model.limits == {"latency": (None, 0.09)}
    assert (model.current_dataset, model.x, model.y) == ("d1", "latency", "accuracy")
    assert model.selected[["dataset", "model"]].to_numpy().tolist() == [["d1", "m2"]]
    assert {n: p.better for n, p in model.scores.schema.properties.items()} == {
        "latency": "lower",
        "accuracy": "lower",
    }


def test_a_refused_entry_loses_no_other():
    explorer = StrepExplorer(sweep())
    page = Page(explorer)
    page.change(filters={"depth": {"range": [99, None]}}, aggregate="min")
    assert (explorer.model.filters, explorer.model.aggregate) == ({}, "min")
    assert "No row passes" in page.last("status")["error"]
    page.change(missing="skip")
    assert page.last("status")["error"] == ""


def test_a_filter_by_name_reaches_the_page_as_whole_names():
    frame = sweep().assign(model=["ash"] * 3 + ["beech", "cherry", "fig"])
    explorer = StrepExplorer(frame[["model", "accuracy", "latency_ms", "depth", "optimizer"]])
    explorer.model.filters = {"model": ["ash"]}
    kept = explorer._wire.settings["filters"]["model"]["keep"]
    assert set(explorer.model.scores.table["method"]) == set(kept) - {"ash"}


def test_notices_name_their_comparisons_and_methods():
    frame = seeded(6, datasets=3)
    frame.loc[8, "accuracy"] = -0.2
    frame.loc[15, ["accuracy", "f1", "latency_ms", "energy_kwh"]] = None
    explorer = StrepExplorer(frame)
    wire = explorer._wire
    concerns = header_of(wire.blocks)["concerns"]
    local = {n["kind"]: n["columns"] for n in wire.catalog["notices"] if n["local"]}
    assert {kind for own in concerns.values() for kind in own} == set(local)
    assert ["p0"] in local.values()
    assert {comparison: list(own.values()) for comparison, own in concerns.items()} == {
        "1": [{"methods": ["m2"], "count": 1}],
        "2": [{"methods": ["m3"], "count": 1}],
    }


def run(source, **variables):
    exec(compile(source, "<cell>", "exec"), variables)
    return variables


def pasted(explorer, variables):
    """The model that the Columns tab's line opens, checked against the explorer's own."""
    *imports, line = Page(explorer).last("status")["python"].split("\nStrepExplorer(")
    source = "\n".join([*imports, f"again = {'StrepExplorer(' if imports else ''}{line}"])
    again, model = run(source, **variables)["again"].model, explorer.model
    pd.testing.assert_frame_equal(again.scores.table, model.scores.table)
    assert again.scores.schema.properties == model.scores.schema.properties
    assert {n: getattr(again, n) for n in TRAITS} == {n: getattr(model, n) for n in TRAITS}
    return source.removeprefix("again = ")


@pytest.mark.parametrize(
    ("column", "role"),
    [
        ("optimizer", "dataset"),
        ("optimizer", "task"),
        ("depth", "environment"),
        ("depth", "method"),
        ("depth", "repeat"),
        ("latency_ms", "attribute"),
        ("model", "attribute"),
        ("dataset", "ignored"),
    ],
)
def test_a_role_can_be_edited_and_pasted(column, role):
    table = sweep().assign(dataset=list("aaabbb"))
    cell = run("e = StrepExplorer(table)", table=table, StrepExplorer=StrepExplorer)
    page = Page(cell["e"])
    page.edit(column, role=role)
    assert page.last("status")["error"] == ""
    roles = {c["name"]: c["role"] for c in page.last("reading")["reading"]["columns"]}
    assert roles[column] == role
    assert pasted(cell["e"], cell).startswith("StrepExplorer(")
    page.edit("depth", better="lower")
    assert "depth" in cell["e"].model.scores.schema.properties
    pasted(cell["e"], cell)


def test_the_line_reproduces_a_path_a_settings_file_and_a_view(tmp_path):
    path, settings = tmp_path / "runs.csv", tmp_path / "settings.json"
    seeded(6, datasets=2).assign(family=list("xy") * 6).to_csv(path, index=False)
    first = StrepModel(path, better={"f1": "lower"}, ignore=["energy_kwh"], aggregate="min")
    first.save_settings(settings)
    cell = run("e = sw.StrepExplorer(p, settings=s)", sw=strep_widgets, p=path, s=settings)
    page = Page(cell["e"])
    page.edit("latency_ms", group="speed")
    page.look()
    page.change(current_dataset="d1", color="family", filters={"family": {"keep": ["x"]}})
    cell["e"].model.selection = (8,)
    line = pasted(cell["e"], {"sw": strep_widgets})
    assert line.startswith(f"sw.StrepExplorer(\n    {str(path)!r},")
    assert "Schema" not in line

    scaled = {"accuracy": Property(scale="range", best=1, worst=0), "latency_ms": Property()}
    StrepModel(five(), properties=scaled).save_settings(settings)
    names = {"StrepExplorer": StrepExplorer, "df": five(), "s": settings}
    cell = run("e = StrepExplorer(df, settings=s)", **names)
    assert pasted(cell["e"], cell).startswith("from strep_widgets import Property\n")


def test_the_line_finds_a_table_that_no_variable_holds(tmp_path):
    script = tmp_path / "cell.py"
    script.write_text("e = StrepExplorer(\n  datasets.load('tabular'), current_dataset='wine')")
    cell = {"StrepExplorer": StrepExplorer, "datasets": datasets}
    exec(compile(script.read_text(), str(script), "exec"), cell)
    assert "datasets.load('tabular')" in pasted(cell["e"], cell)
    run("e.model.data = e.model.data.frame", **cell)
    cell = run("e.model.data = e.model.data.copy()", **cell)
    assert "e.model.data" in pasted(cell["e"], cell)


def test_the_page_can_fetch_the_report_of_its_latest_change(tmp_path):
    explorer = StrepExplorer(five())
    page = Page(explorer)
    page.change(aggregate="min")
    page.ask(ask="report", ticket="t")
    written = export.to_html(explorer, tmp_path / "report.html").read_text("utf-8")
    assert (page.last("reply")["ticket"], page.last("reply")["text"]) == ("t", written)
    assert '"aggregate":"min"' in written


@pytest.mark.parametrize(
    ("column", "group"), [("depth", "resources"), ("blend", "resources"), ("accuracy", "quality")]
)
def test_an_unknown_column_that_is_better_when_lower_is_a_cost(column, group):
    explorer = StrepExplorer(sweep().assign(blend=[0.1, 0.34, 0.23, 0.77, 0.45, 0.6]))
    Page(explorer).edit(column, better="lower")
    assert explorer.model.scores.schema.properties[column].group == group


def test_no_credential_reaches_the_page_a_report_or_a_settings_file(tmp_path):
    address, key = "postgresql://me:hunter2pass@db.invalid/runs", "sk-" + "Zq8hunter2Lw4x" * 3
    table = sweep().assign(db=address, note=[key + own for own in "abcdef"])
    table["config"] = [{"lr": n, "openai_key": key} for n in range(6)]
    tables = [OSError(f"cannot reach {address}"), table]

    def runs(_address=""):
        if isinstance(found := tables[-1], Exception):
            raise found
        return found

    script = tmp_path / "cell.py"
    script.write_text(f"e = StrepExplorer(partial(runs, {address!r}))")
    cell = {"StrepExplorer": StrepExplorer, "partial": partial, "runs": runs}
    exec(compile(script.read_text(), str(script), "exec"), cell)
    page, model = Page(cell["e"]), cell["e"].model
    page.ask(ask="attributes", names=["db", "note", "config"])
    page.edit("note", role="attribute")
    page.change(color="db")
    tables.pop()
    page.request(refresh=True)
    assert "cannot reach" in page.last("status")["error"]
    files = (export.to_html(model, tmp_path / "r.html"), model.save_settings(tmp_path / "s.json"))
    left = [str(page.heard).encode(), saved_state(cell["e"]), *(f.read_bytes() for f in files)]
    assert [b"hunter2" in own for own in left] == [False] * 4
