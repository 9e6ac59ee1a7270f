"""The explorer in real JupyterLab, with nothing but loopback reachable."""

import json

from parts import SETUP, board_tools, leader, methods, point_of, rows, slider, tab
from playwright.sync_api import expect

EXPLORER = "explorer = StrepExplorer(five())\nmodel = explorer.model\nexplorer"
WINNER = "model.scores.table.query('rank == 1').method.item()"


def test_changes_flow_both_ways(lab):
    notebook = lab(SETUP, EXPLORER)
    page = notebook.page
    expect(leader(page)).to_have_text("medium")
    expect(page.get_by_text("Run this cell to explore")).to_be_hidden()

    slider(page, "resources").fill("0")
    expect(leader(page)).to_have_text("large")
    expect(page.locator(".strep-label")).to_contain_text("large")
    notebook.until(WINNER, "large")

    notebook.python("None", "model.weights = {'quality': 1, 'resources': 3}")
    expect(slider(page, "resources")).to_have_value("75")
    expect(leader(page)).to_have_text("small")

    page.mouse.click(*point_of(page, "medium"))
    notebook.until("model.selected.notes.tolist()", ["secret-3"])
    expect(page.locator(".strep-others")).to_contain_text("secret-3")
    notebook.python("None", "model.selection = (0, 4)")
    expect(page.locator(".strep-gap")).to_contain_text("fast beats poor")

    notebook.python("None", "model.data = five().iloc[2:]")
    expect(methods(page)).to_have_text(["medium", "large", "poor"])
    expect(slider(page, "resources")).to_have_value("75")


def test_components_are_linked_and_explorers_are_not(lab):
    notebook = lab(
        f"{SETUP}\nmodel = StrepModel(five())",
        "WeightSliders(model)",
        "ipywidgets.HBox([Leaderboard(model), StarChart(model)])",
        "ipywidgets.VBox([TradeoffScatter(model), LabelCard(model)])",
        "other = StrepExplorer(five())\nother",
    )
    sliders, board, card, other = (notebook.output(cell) for cell in (1, 2, 3, 4))
    expect(leader(other)).to_have_text("medium")
    slider(sliders, "resources").fill("0")
    expect(leader(board)).to_have_text("large")
    expect(board.locator(".strep-star-key")).to_contain_text("large")
    rows(board).nth(2).hover()
    expect(card.locator(".strep-label")).to_contain_text("small")
    expect(card.locator(".strep-ring-hovered")).to_be_visible()
    notebook.until(WINNER, "large")
    expect(leader(other)).to_have_text("medium")
    assert notebook.python("dict(other.model.weights)") == {"quality": 1, "resources": 1}


def test_a_reload_restores_it_even_without_the_first_cell(lab):
    notebook = lab(SETUP, "StrepExplorer(five())", EXPLORER)
    page = notebook.page
    slider(notebook.output(2), "resources").fill("0")
    notebook.until(WINNER, "large")
    notebook.activate(1)
    notebook.command("notebook:delete-cell")
    notebook.command("docmanager:save")
    page.reload()
    expect(leader(page)).to_have_text("large")
    expect(slider(page, "resources")).to_have_value("0")
    page.get_by_role("button", name="Reset").click()
    notebook.until(WINNER, "medium")


def test_a_long_drag_works_while_the_kernel_is_busy_and_sends_little(lab, tmp_path):
    notebook = lab(SETUP, EXPLORER, "heard = []\nmodel.observe(heard.append, 'weights')")
    page, gate = notebook.page, tmp_path / "gate"
    notebook.start(f"import os\nwhile not os.path.exists({str(gate)!r}): sum(range(10**6))")
    drag = """slider => {
        for (let value = 50; value >= 0; value--) {
            slider.value = value;
            slider.dispatchEvent(new Event("input"));
        }
    }"""
    slider(page, "resources").evaluate(drag)
    expect(leader(page)).to_have_text("large")
    gate.touch()
    notebook.until("dict(model.weights)", {"quality": 1, "resources": 0})
    assert notebook.python("len(heard)") == 1
    expect(slider(page, "resources")).to_have_value("0")


def test_the_columns_panel_corrects_the_reading_and_shows_the_python(lab):
    table = "df = five().assign(zorp=[5.5, 4.1, 3.2, 2.7, 1.3])"
    notebook = lab(f"{SETUP}\n{table}", EXPLORER.replace("five()", "df"))
    panel = tab(notebook.page, "Columns")
    panel.get_by_label("Use of zorp").select_option("Lower is better")
    notebook.until("model.scores.schema.properties['zorp'].better", "lower")
    expect(panel.locator(".strep-flag")).to_have_count(0)
    panel.get_by_label("Group of zorp").select_option("Resources")
    expect(panel.locator("pre")).to_contain_text("groups={'zorp': 'resources'}")
    panel.get_by_label("Use of latency_ms").select_option("Not scored")
    slider(notebook.page, "quality").wait_for()
    notebook.until("list(model.scores.schema.properties)", ["accuracy", "zorp"])
    expect(panel.locator("pre")).to_contain_text("ignore=['latency_ms']")
    slider(notebook.page, "quality").fill("80")
    notebook.until("model.weights['quality']", 4)
    again = f"again = {panel.locator('pre').text_content()}"
    assert notebook.python("again.model.scores.table.equals(model.scores.table)", again)


def test_keys_do_not_set_off_shortcuts_and_the_theme_is_followed(lab):
    notebook = lab(SETUP, EXPLORER)
    page = notebook.page
    for control in (slider(page, "quality"), page.get_by_role("grid")):
        control.focus()
        for key in ("a", "b", "d", "d", "m", "x", "ArrowDown", "ArrowDown"):
            page.keyboard.press(key)
    expect(slider(page, "quality")).to_have_value("48")
    page.keyboard.press("Enter")
    notebook.until("model.selected.model.tolist()", ["small"])
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(2)
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator(".strep-explorer")).to_have_attribute("data-theme", "dark")


def test_ctrl_s_saves_and_a_reload_keeps_a_handle_near_its_end(lab):
    notebook = lab(SETUP, EXPLORER)
    page = notebook.page
    slider(page, "quality").fill("97")
    notebook.until("round(model.weights['quality'])", 32)
    assert "widget-view" not in notebook.path.read_text()
    with page.expect_response(lambda sent: sent.request.method == "PUT" and ".ipynb" in sent.url):
        slider(page, "quality").press("Control+s")
    assert "widget-view" in notebook.path.read_text()
    page.reload()
    expect(slider(page, "quality")).to_have_value("97")
    expect(slider(page, "resources")).to_have_value("50")

    notebook.wait_for_kernel()
    search = board_tools(page).get_by_label("Search the leaderboard")
    search.press_sequentially("dd")
    search.press("Control+a")
    search.press("x")
    expect(search).to_have_value("x")
    slider(page, "quality").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(3)


def test_components_fill_plain_boxes(lab):
    parts = "[WeightSliders(model), Leaderboard(model)]"
    columns = "ipywidgets.Layout(grid_template_columns='1fr 1fr')"
    notebook = lab(
        f"{SETUP}\nfrom ipywidgets import GridBox, HBox, VBox\nmodel = StrepModel(five())",
        f"HBox({parts})",
        f"GridBox({parts}, layout={columns})",
        f"HBox([VBox({parts}), TradeoffScatter(model)])",
        f"VBox({parts})",
    )
    for cell, across in enumerate([(0, 1), (0, 1), (1, 2), (0,)], start=1):
        output = notebook.output(cell)
        expect(methods(output).first).to_have_text(notebook.python(WINNER))
        roots = output.locator(".strep-root")
        expect(roots.nth(max(across))).to_be_visible()
        widths = [roots.nth(place).bounding_box()["width"] for place in across]
        room = output.locator(".widget-box, .widget-gridbox").first.bounding_box()["width"]
        assert room - 20 <= sum(widths) <= room, cell
        assert output.get_by_role("grid").bounding_box()["width"] > 0.4 * room, cell


def test_a_large_database_goes_one_benchmark_at_a_time(lab):
    notebook = lab(SETUP, EXPLORER.replace("five()", "seeded(6, datasets=1200)"))
    page = notebook.page
    expect(rows(page)).to_have_count(6)
    assert notebook.python("len(model._wire.blocks)") < 2000
    page.get_by_role("button", name="Dataset: d0").click()
    page.keyboard.type("d1177")
    page.keyboard.press("Enter")
    notebook.until("model.current_dataset", "d1177")
    expect(page.locator(".strep-label")).to_contain_text("d1177")
    winner = notebook.python(WINNER.replace("rank == 1", 'rank == 1 and dataset == "d1177"'))
    expect(leader(page)).to_have_text(winner)

    notebook.python("None", "model.data = seeded(300_001)")
    expect(page.get_by_text("300,001 evaluations are too many to draw")).to_be_visible()
    assert notebook.python("len(model.scores.table)") == 300_001


def test_reruns_leave_nothing_behind(lab):
    notebook = lab(SETUP, "StrepExplorer(seeded(500))")
    page = notebook.page
    count = "len(ipywidgets.widgets.widget._instances)"

    def left_behind():
        expect(rows(page).first).to_be_visible()
        notebook.command("docmanager:save")
        return notebook.python(count), notebook.path.stat().st_size

    notebook.run(1)
    widgets, size = left_behind()
    notebook.run(*[1] * 6)
    after = left_behind()
    assert after[0] == widgets
    assert after[1] <= size + 10 < 40_000
    bundles = "sum(type(w).__name__ == 'Assets' for w in __import__('gc').get_objects())"
    assert notebook.python(bundles) == 1


def test_without_its_kernel_a_notebook_shows_something_sensible(lab, lab_server):
    notebook = lab(SETUP, EXPLORER)
    page = notebook.page
    expect(leader(page)).to_have_text("medium")
    notebook.command("docmanager:save")
    saved = json.loads(notebook.path.read_text())["cells"][1]["outputs"][0]["data"]
    assert "<td>medium</td>" in "".join(saved["text/html"])

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    slider(page, "resources").fill("0")
    expect(leader(page)).to_have_text("large")
    page.reload()
    expect(page.get_by_text("At its last run: medium is the best value")).to_be_visible()
    notebook.wait_for_kernel()
    notebook.run(0, 1)
    expect(leader(page)).to_have_text("medium")
    page.faults.clear()  # JupyterLab logs the widgets that went with the kernel


def test_a_failure_in_a_view_shows_in_its_cell(lab):
    notebook = lab(SETUP, EXPLORER)
    expect(leader(notebook.page)).to_have_text("medium")
    notebook.python(
        "None", "model._wire.settings = model._wire.settings | {'limits': {'accuracy': 5}}"
    )
    expect(notebook.output(1).locator(".strep-failure")).to_contain_text("Part of this view failed")
    notebook.page.close()
    notebook.page.faults.clear()
