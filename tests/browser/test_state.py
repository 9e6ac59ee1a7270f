"""What the explorer keeps when its data, its place or its kernel changes under it."""

import json
from pathlib import Path

import nbformat
from page import sweep
from parts import SETUP, board_tools, download, leader, methods, options, rows, slider, tab, verdict
from playwright.sync_api import expect

from strep_widgets import StrepModel

PATCHY = """
frame = seeded(6, datasets=2, environments=4)
frame = frame[(frame.dataset == "d0") | (frame.model != "m0")].copy()
frame.loc[frame.dataset == "d1", "f1"] = None
explorer = StrepExplorer(frame, current_environments=["e2"])
model = explorer.model
explorer
"""
FOLLOWING = """
from page import sweep
tables = [sweep().head(0)]
def runs():
    return tables[-1].copy()
explorer = StrepExplorer(runs, ignore=["api_token"])
model = explorer.model
explorer
"""


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)


def chosen(page, label):
    return page.get_by_role("combobox", name=label, exact=True).locator("option:checked")


def test_the_view_is_kept_across_datasets_and_a_reload(lab):
    notebook = lab(SETUP, PATCHY)
    page = notebook.page
    search = page.get_by_label("Search the leaderboard")
    choose(page, "Up", "F1")
    choose(options(page), "Baseline", "m0")
    page.get_by_role("button", name="Chart options").click()
    page.get_by_role("button", name="Zoom in").click()
    page.keyboard.press("Escape")
    rows(page).first.click()
    board_tools(page)
    search.fill("m")
    page.get_by_role("grid").get_by_role("button", name="Method").click()
    notebook.until("[model.y, len(model.selected), len(model._state.view.zooms)]", ["f1", 1, 1])
    ticks = page.locator(".strep-scatter .role-axis-label text")
    zoomed = sorted(ticks.all_text_contents())

    notebook.python("None", "model.current_dataset = 'd1'")
    expect(methods(page)).to_have_count(5)
    expect(page.get_by_role("button", name="selected")).to_have_count(0)
    assert notebook.python("len(model.selected)") == 0
    expect(page.locator(".strep-scatter .mark-symbol path")).to_have_count(5)
    expect(page.locator(".strep-scatter")).to_contain_text("m0")
    expect(chosen(page, "Up")).to_have_text("Accuracy")

    def as_it_was():
        expect(chosen(page, "Up")).to_have_text("F1")
        expect(search).to_have_value("m")
        expect(methods(page)).to_have_text([f"m{n}" for n in range(6)])
        expect(ticks).to_have_count(len(zoomed))
        assert sorted(ticks.all_text_contents()) == zoomed

    choose(page, "Dataset", "d0")
    as_it_was()
    notebook.until("[model.current_dataset, model.y]", ["d0", "f1"])
    notebook.command("docmanager:save")
    page.reload()
    as_it_was()

    page.get_by_role("button", name="Environments: e2").click()
    page.get_by_role("button", name="Show all").click()
    notebook.until("model.current_environments", ["e2", "e0", "e1", "e3"])
    expect(verdict(page)).to_contain_text("e2")

    tasks = "[frame.assign(task=task) for task in ('train', 'infer')]"
    notebook.python(
        "None", f"import pandas; model.data = pandas.concat({tasks}, ignore_index=True)"
    )
    clear = page.get_by_role("button", name="Clear 1 selected")
    for turn in (
        lambda: choose(page, "Task", "infer"),
        lambda: notebook.python("None", "model.current_task = 'train'"),
        lambda: notebook.python("None", "model.current_environments = ['e3']"),
    ):
        rows(page).filter(has_text="e2").first.click()
        notebook.until("len(model.selected)", 1)
        turn()
        expect(clear).to_have_count(0)
        notebook.until("len(model.selected)", 0)


def test_following_a_run_loses_no_edit_and_knows_when_python_is_gone(lab, tmp_path):
    notebook = lab(SETUP, FOLLOWING)
    page, gate = notebook.page, tmp_path / "gate"
    refresh = page.get_by_role("button", name="Refresh", exact=True)
    expect(page.locator(".strep-waiting")).to_contain_text("No results yet")
    notebook.python("None", "tables.append(sweep().head(5))")
    refresh.click()
    expect(rows(page)).to_have_count(5)
    notebook.python("None", "tables.append(None)")
    refresh.click()
    expect(page.get_by_text("The function runs failed")).to_be_visible()
    expect(rows(page)).to_have_count(5)

    panel = tab(page, "Columns")
    expect(panel.get_by_label("Use of api_token")).to_have_value("ignored")
    busy = f"import os\nwhile not os.path.exists({str(gate)!r}): sum(range(10**6))\n"
    notebook.start(f"{busy}tables.append(sweep().iloc[::-1, ::-1])\nmodel.refresh()")
    panel.get_by_label("Use of depth").select_option("Lower is better")
    panel.get_by_label("Use of owner_mail").select_option("Not scored")
    slider(page, "quality").fill("80")
    rows(page).filter(has_text="cherry").click()
    gate.touch()
    expect(rows(page)).to_have_count(6)
    state = "[model.weights['quality'], [*model.selected.model], [*model.scores.attributes]]"
    notebook.until(state, [4, ["cherry"], ["optimizer"]])
    expect(panel.get_by_label("Use of depth")).to_have_value("lower")
    expect(slider(page, "quality")).to_have_value("80")
    expect(page.get_by_text("The function runs failed")).to_have_count(0)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    panel.get_by_role("button", name="Copy").click()
    line = page.evaluate("navigator.clipboard.readText()")
    same = "[again.model.scores.table.equals(model.scores.table), len(again.model.selected)]"
    assert notebook.python(same, f"again = {line}") == [True, 1]

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".strep-gone")).to_contain_text("Python is gone")
    expect(panel.get_by_label("Use of depth")).to_be_disabled()
    expect(refresh).to_be_disabled()
    slider(page, "resources").fill("0")
    expect(slider(page, "resources")).to_have_value("0")
    page.faults.clear()  # JupyterLab logs the widgets that went with the kernel


def test_the_dashboard_wraps_follows_and_outlasts_its_kernel(lab):
    dashboard = nbformat.read(Path(__file__).parents[2] / "notebooks/dashboard.ipynb", 4)
    code = [cell.source for cell in dashboard.cells if cell.cell_type == "code"]
    page = lab(*code).page
    page.set_viewport_size({"width": 700, "height": 2600})
    page.get_by_role("button", name="iris").click()
    expect(page.locator(".widget-label", has_text="Best value")).to_contain_text("on iris")
    choose(page, "Dataset", "wine")
    expect(page.locator(".widget-label", has_text="Best value")).to_contain_text("on wine")

    def narrowest():
        return min(part.bounding_box()["width"] for part in page.locator(".strep-root").all())

    assert narrowest() > 400
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".strep-gone").first).to_contain_text("Python is gone")
    assert narrowest() > 400
    page.faults.clear()


def test_a_report_resets_to_its_authors_settings_and_saves_them(report, recwarn):
    table = sweep().assign(memory_mb=[5.1, 4.2, 3.3, 2.4, 1.5, 6.6])
    model = StrepModel(table, properties=["accuracy", "latency_ms"], color="optimizer")
    model.weights, model.filters = {"quality": 9, "resources": 1}, {"depth": (None, 8)}
    page = report(model)
    published = leader(page).text_content()
    slider(page, "quality").fill("10")
    options(page).get_by_role("combobox", name="Scale").select_option(label="Percentile")
    expect(leader(page)).not_to_have_text(published)
    page.get_by_role("button", name="Reset").click()
    expect(slider(page, "quality")).to_have_value("90")
    expect(leader(page)).to_have_text(published)
    file = download(page, "Settings")
    assert json.loads(file.read_text())["scale"] == "balanced"
    recwarn.clear()
    again = StrepModel(table, settings=file)
    assert (again.color, again.scores.table.equals(model.scores.table)) == ("optimizer", True)
    assert [str(warning.message) for warning in recwarn] == []


def test_columns_says_why_a_property_has_no_share(report):
    table = sweep().assign(memory_mb=512.0)
    listed = tab(report(StrepModel(table)), "Columns").get_by_role("listitem")
    expect(listed.filter(has_text="memory_mb")).to_contain_text(
        "No share: every method has the same"
    )
    expect(listed.filter(has_text="No share")).to_have_count(1)


def test_a_reader_can_narrow_a_filtered_report_but_not_widen_it(report):
    page = report(StrepModel(sweep(), filters={"model": {"without": ["ash", "fig"]}}))
    expect(page.get_by_text("without 2 methods").first).to_be_visible()
    page.get_by_role("button", name="Filter", exact=True).click()
    expect(page.locator(".strep-filter-menu").get_by_role("checkbox")).to_have_count(4)
    page.get_by_role("checkbox", name="beech").click()
    expect(rows(page)).to_have_count(3)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Compare all").click()
    expect(rows(page)).to_have_count(4)
