"""Attributes in the scatter, the leaderboard and the Parallel tab."""

from pathlib import Path

import numpy as np
from drawn import svg_texts
from parts import SETUP, board_tools, download, methods, rows, slider, tab, tab_names
from playwright.sync_api import expect
from sweeps import AXES, ROLES, in_use, sweep

from strep_widgets import StrepModel, analysis, export

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
STUDY = """
import math, os, time, optuna
optuna.logging.set_verbosity(optuna.logging.ERROR)

def objective(trial):
    lr, layers = trial.suggest_float("lr", 1e-5, 0.1, log=True), trial.suggest_int("layers", 1, 6)
    optimizer = trial.suggest_categorical("optimizer", ["adam", "sgd"])
    if optimizer == "sgd":
        trial.suggest_float("momentum", 0.5, 0.99)
    trial.set_user_attr("owner", f"secret-{trial.number % 2}")
    error = 0.03 * (math.log10(lr) + 2.5) ** 2 + 0.1 * (optimizer == "sgd") + 0.02 / layers
    return 0.95 - error, 4.0 * layers + lr

sampler = optuna.samplers.RandomSampler(seed=0)
study = optuna.create_study(directions=["maximize", "minimize"], sampler=sampler)
study.set_metric_names(["accuracy", "latency_ms"])
study.optimize(objective, n_trials=500)
explorer = StrepExplorer(study)
model = explorer.model
explorer"""
GROWING = """
from sweeps import sweep
whole = sweep(60).drop(columns=["owner", "decay", "lr"])
whole = whole.assign(blend=whole.accuracy**0.5 / whole.layers, zeta=whole.latency_ms % 1)
table = whole[:0]
explorer = StrepExplorer(
    lambda: table, filters={"optimizer": ["sgd"]}, color="momentum", limits={"memory_mb": (0, 9)}
)
model, table = explorer.model, whole[whole.optimizer == "adam"].drop(columns="momentum")
model.refresh()
explorer"""
STORED = """
import base64
def stores(word):
    widgets = ipywidgets.Widget.get_manager_state()["state"].values()
    buffers = [base64.b64decode(b["data"]) for widget in widgets for b in widget.get("buffers", [])]
    return word in str([w["state"] for w in widgets]) or word.encode() in b"".join(buffers)
"""


def place(page, axis, at):
    """Where a fraction of a parallel axis lies, from 0 at its foot to 1; "none" is at -0.1."""
    box = page.locator(f'[data-axis$="{axis}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 34 + (1 - at) / 1.1 * (box["height"] - 42)


def drag(page, axis, start, end):
    page.mouse.move(*place(page, axis, start))
    page.mouse.down()
    page.mouse.move(*place(page, axis, end), steps=3)
    page.mouse.up()


def tick(page, menu, *options):
    page.get_by_role("button", name=menu, exact=True).click()
    for option in options:
        page.get_by_role("checkbox", name=option).click()
    page.get_by_role("button", name=menu, exact=True).click()


def test_the_mouse_alone_finds_a_studys_best_settings(lab):
    notebook = lab(SETUP + STORED + STUDY)
    page, summary = notebook.page, notebook.page.locator(".strep-summary")
    tab(page, "Parallel")
    expect(summary).to_contain_text("Drag along an axis")
    drag(page, "Accuracy", 0.9, 1.02)
    page.mouse.click(*place(page, "layers", 0))
    expect(summary).to_contain_text("of 500 selected")
    expect(summary).to_contain_text("optimizer adam")
    expect(summary).to_contain_text("layers 1;")

    within = """
good = [t for t in study.trials if t.values[0] >= low and t.params["layers"] == 1]
best = sorted(t.values[0] for t in good)"""
    notebook.until("len(model._state.view.ranges)", 2)
    wanted = notebook.python(
        "best", "low, _ = model._state.view.ranges['accuracy']['range']" + within
    )
    assert len(wanted) > 5
    notebook.until("sorted(model.selected['accuracy'])", wanted)
    pick = "analysis.shortlist(model.scores).set_index('pick').row['best_value']"
    assert notebook.python(f"bool({pick} in model.selection)")

    # The default axes are on screen, but no attribute is stored until it is put to use.
    assert not notebook.python("stores('secret') or stores('a:params_lr')")
    board_tools(page)
    tick(page, "Attributes", "owner")
    expect(rows(page).first).to_contain_text("secret-")
    notebook.until("stores('secret')", True)

    # The ranges take in the trials that finish while the kernel is busy, and outlast a reload.
    notebook.start("""
model.follow(0.1)
study.optimize(objective, n_trials=200)
while not os.path.exists("seen"): time.sleep(0.05)
os.remove("seen")""")
    expect(summary).to_contain_text("of 700 selected")
    (notebook.path.parent / "seen").touch()
    more = notebook.python("best", within)
    assert len(more) > len(wanted)
    assert notebook.python("sorted(model.selected['accuracy'])") == more
    notebook.command("docmanager:save")
    page.reload()
    expect(summary).to_contain_text(f"{len(more)} of 700 selected")
    expect(page.locator(".strep-brushed")).to_have_count(2)

    page.get_by_role("button", name="Keep only").click()
    notebook.until("sorted(model.filters)", ["accuracy", "params_layers"])
    most = notebook.python("best", f"study.optimize(objective, n_trials=200){within}")
    assert len(most) > len(more)
    expect(page.locator(".strep-filters")).to_contain_text(f"Comparing {len(most)} of 900")


def test_a_filter_and_a_colour_wait_in_view_and_columns_hold_still(lab):
    notebook = lab(SETUP + GROWING)
    page, bar = notebook.page, notebook.page.locator(".strep-filters")
    expect(bar).to_contain_text("Filter on optimizer: waiting")
    expect(bar).to_contain_text("Colour by momentum: waiting")
    page.get_by_role("button", name="Drop: Limit on memory_mb").click()
    notebook.until("len(model._state.announced)", 2)
    notebook.python("0", "table = whole; model.refresh()")
    expect(bar).to_contain_text("only optimizer sgd")
    expect(bar).not_to_contain_text("waiting")
    expect(page.locator(".strep-colour-key")).to_contain_text("momentum")

    tab(page, "Columns")
    keep = page.get_by_role("button", name="Keep the direction")
    expect(keep).to_have_count(2)
    keep.first.dblclick(delay=80)
    notebook.until("list(model._state.reading['better'])", ["blend"])
    expect(keep).to_have_count(1)
    page.get_by_label("Use of zeta").select_option("lower")
    expect(page.get_by_label("Group of zeta")).to_have_value("resources")
    expect(keep).to_have_count(0)
    assert notebook.python("model._state.reading['better']") == {"blend": "higher", "zeta": "lower"}


def test_parallel_by_keyboard_at_ten_thousand_rows_and_as_a_file(report):
    table = sweep(10_000)
    page = report(in_use(StrepModel(table, **ROLES, highlight="run7"), parallel=AXES))
    summary = tab(page, "Parallel").locator(".strep-summary")
    expect(page.locator("[data-line=best_value], [data-line=highlight]")).to_have_count(2)
    before = page.locator(".strep-full-lines").evaluate("canvas => canvas.toDataURL()")

    slider(page, "momentum up to").press("Home")
    expect(slider(page, "momentum up to")).to_have_attribute("aria-valuetext", "none")
    expect(summary).to_contain_text(f"{table.momentum.isna().sum():,} of 10,000 selected")
    slider(page, "optimizer from").press("ArrowUp")
    count = table.optimizer.eq("rmsprop").sum()
    expect(summary).to_contain_text(f"{count:,} of 10,000 selected")
    expect(summary).to_contain_text("optimizer rmsprop; no momentum")
    assert page.locator(".strep-full-lines").evaluate("canvas => canvas.toDataURL()") != before

    page.evaluate(AXE.read_text())
    assert page.evaluate("axe.run('.strep-tabs')")["violations"] == []

    tab(page, "Trade-off")
    tab(page, "Parallel")
    expect(page.locator(".strep-brushed")).to_have_count(2)
    drawn = svg_texts(download(page, "Parallel coordinates as SVG").read_text())
    assert {"lr", "none", "rmsprop", "Rating", "Best value", "Highlighted"} <= set(drawn)
    assert f"{count:,} selected, the rest faint" in " ".join(drawn)

    slider(page, "momentum from").press("Delete")
    expect(summary).to_contain_text(f"{table.optimizer.ne('adam').sum():,} of 10,000 selected")
    slider(page, "Score from").press("PageUp")
    narrowed = summary.text_content()
    slider(page, "quality").fill("90")
    expect(summary).not_to_have_text(narrowed)
    expect(page.locator(".strep-brushed")).to_have_count(2)
    slider(page, "lr from").press("Escape")
    expect(summary).to_contain_text("Drag along an axis")
    tick(page, "Axes", "decay")
    expect(page.locator(".strep-axis")).to_have_count(len(AXES) - 1)


def test_attributes_in_the_scatter_and_the_leaderboard(report, tmp_path):
    table = sweep(400)
    model = in_use(StrepModel(table, **ROLES, color="optimizer"), parallel=AXES)
    assert "secret" not in export.to_html(model, tmp_path / "private.html").read_text()
    page = report(model)
    scatter = page.locator(".strep-scatter")
    expect(scatter.locator(".strep-colour-key")).to_have_text("optimizeradamrmspropsgd")
    inks = """canvas => [...new Set(new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer))]"""
    assert {0xFFD06F2F, 0xFF1A57C2, 0xFFC95684} <= set(scatter.locator("canvas").evaluate(inks))

    scatter.get_by_label("Across").select_option(label="lr")
    scatter.get_by_role("button", name="Chart options").click()
    scatter.get_by_label("Colour").select_option(label="momentum")
    page.keyboard.press("Escape")
    expect(scatter.locator(".role-axis-label").first).to_contain_text("0.001")
    expect(scatter.locator(".strep-ramp")).to_be_visible()
    expect(scatter.get_by_text("Pareto front")).to_be_hidden()
    scatter.get_by_label("Up", exact=True).select_option(label="optimizer")
    expect(scatter.locator(".role-axis-label").last).to_have_text("adamrmspropsgd")
    drawn = svg_texts(download(page, "Scatter as SVG").read_text())
    assert {"lr", "sgd", "momentum", "grey: no momentum", "Best value"} <= set(drawn)

    board_tools(page)
    tick(page, "Attributes", "optimizer", "momentum")
    page.get_by_role("grid").get_by_role("button", name="momentum").click()
    expect(methods(page).first).to_have_text(table.model[np.nanargmin(table.momentum)])
    expect(rows(page).first.locator("td").nth(4)).to_have_text("sgd")


def test_picks_and_highlights_are_marked(report):
    model = StrepModel(sweep(8), **ROLES)
    page = report(model)
    assert "Parallel" not in tab_names(page)
    page.get_by_role("button", name="Chart options").click()
    expect(page.locator(".strep-scatter").get_by_label("Colour")).to_be_hidden()
    page.keyboard.press("Escape")
    picks = analysis.shortlist(model.scores).set_index("pick").method
    best = rows(page).filter(has=page.get_by_role("img", name="best value"))
    expect(best.locator("td").nth(2)).to_have_text(picks["best_value"])
    expect(page.locator(".strep-marks .strep-outline")).to_have_count(picks.nunique())

    last = rows(page).last
    last.hover()
    last.get_by_role("button", name="Highlight").click()
    expect(last).to_have_attribute("aria-selected", "false")
    expect(page.locator(".strep-marks [data-mark=highlight]")).to_have_count(1)
    name = methods(page).last.text_content()
    expect(page.locator(".strep-names [font-weight='700']")).to_have_text(name)
    drawn = svg_texts(download(page, "Scatter as SVG").read_text())
    assert {name, "Highlighted"} <= set(drawn)
    assert "Pareto front" not in drawn, "one run is best on both axes, so no line is drawn"
    for key in ("End", "h"):
        page.get_by_role("grid").press(key)
    expect(page.locator(".strep-highlighted")).to_have_count(0)


def test_ranges_become_filters_where_they_can_and_titles_keep_their_last_part(report):
    table = sweep(200).rename(columns={"lr": "param_classifier__learning_rate"})
    axes = ["param_classifier__learning_rate", *AXES[1:]]
    roles = ROLES | {"attributes": axes[:5]}
    page = report(in_use(StrepModel(table, **roles), parallel=axes), width=700)
    plot, bar = tab(page, "Parallel"), page.locator(".strep-filters")
    expect(plot.get_by_text("learning_rate", exact=True)).to_be_visible()
    slider(page, "decay from").press("ArrowUp")
    slider(page, "optimizer up to").press("ArrowDown")
    page.get_by_role("button", name="Keep only").click()
    kept = table.query("decay > 0 and optimizer != 'sgd'")
    expect(bar).to_contain_text(f"Comparing {len(kept)} of 200")
    expect(bar).to_contain_text("only optimizer adam, rmsprop")
    expect(bar).to_contain_text("only decay ≥")
    slider(page, "Score from").press("PageUp")  # scores change with the rows that are compared
    page.get_by_role("button", name="Keep only").click()
    expect(bar).to_contain_text("chosen methods")
