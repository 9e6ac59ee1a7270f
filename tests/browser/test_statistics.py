"""The Datasets tab, and the test of two selected methods."""

import re

import numpy as np
import pandas as pd
from parts import SETUP, rows, tab
from playwright.sync_api import expect
from samples import seeded

from strep_widgets import Property, StrepModel, analysis


def folds():
    """`good` and `close` are alike, `poor` is worse on every dataset, and `toy` is only fast."""
    levels = {"good": 0.9, "close": 0.9, "poor": 0.8, "worse": 0.7, "toy": 0.5}
    index = pd.MultiIndex.from_product([levels, [f"set {i}" for i in range(14)], range(4)])
    frame = index.to_frame(index=False, name=["model", "dataset", "fold"])
    noise = np.random.default_rng(1).normal(0, 0.005, len(frame))
    latency = np.where(frame.model == "toy", 0.1, 10)
    return frame.assign(accuracy=frame.model.map(levels) + noise, latency_ms=latency)


def select(page, *places):
    for i, place in enumerate(places):
        rows(page).nth(place).click(modifiers=["Control"] * bool(i))


def test_the_report_tests_across_datasets_and_a_selected_pair(report):
    model = StrepModel(folds(), highlight=["poor"])
    page = report(model, width=600, height=2600)
    panel = tab(page, "Datasets")
    page.get_by_label("Compare on").select_option(label="Accuracy")
    expect(panel.locator(".strep-told")).to_contain_text("told from poor, worse and toy, but not")
    expect(panel).to_contain_text("Friedman's test: p < 0.001")
    expect(panel.locator(".strep-figure text[font-weight='700']")).to_have_text(["poor (3.0)"])

    heads = panel.locator("th[data-benchmark]")
    expect(heads).to_have_text([f"set {i}" for i in range(14)])
    panel.locator(".strep-heat tbody th").last.scroll_into_view_if_needed()
    expect(heads.first).to_be_in_viewport()
    expect(panel.locator("td", has_text="●").first).to_have_css("color", "rgb(255, 255, 255)")
    heads.nth(2).click()
    expect(page.get_by_label("Dataset", exact=True)).to_have_value("set 2")

    select(page, 0, 1)
    here, across = (
        analysis.significance(model.scores, where=where).iloc[0]
        for where in ({"dataset": "set 2"}, None)
    )
    expect(page.locator(".strep-pair-test")).to_have_text(
        f"Over 4 folds, they cannot be told apart ({here.test}, p = {here.p_value:.3f}). "
        f"Across 14 datasets, they cannot be told apart ({across.test}, p = {across.p_value:.3f})."
    )


def test_the_heat_map_gives_each_rows_own_mean_and_counts_the_limits_it_breaks(report):
    frame = pd.DataFrame({"model": [*"ab"] * 3, "dataset": [*"xxyyzz"]})
    frame = frame.assign(auc=[0.9, 0.8, 0.6, 0.5, 0.75, 0.5], latency_ms=[1, 9, 9, 9, 1, 1])
    page = report(StrepModel(frame, limits={"latency_ms": (None, 5)}))
    panel = tab(page, "Datasets")
    page.get_by_label("Compare on").select_option(label="AUC")
    expect(panel.locator(".strep-heat tbody .strep-note")).to_have_text(
        [
            re.compile(r"^0\.750 · .* outside the limits on 1 of 3 datasets$"),
            re.compile(r"^0\.600 · .* outside the limits on 2 of 3 datasets$"),
        ]
    )


def test_correlations_give_long_titles_whole(report):
    titles = {"accuracy": "Accuracy on the held-out night images", "f1": "Accuracy on day images"}
    frame = seeded(9).rename(columns=titles)
    properties = {title: Property(label=title, better="higher") for title in titles.values()}
    panel = tab(report(StrepModel(frame, properties=properties), width=700), "Correlations")
    for number, title in enumerate(titles.values(), 1):
        expect(panel.locator(".strep-figure text", has_text=f"{title} ({number})")).to_be_visible()


def test_a_tall_diagram_that_tells_nobody_apart_is_folded(report):
    page = report(StrepModel(seeded(30, datasets=2)))
    panel = tab(page, "Datasets")
    diagram = panel.locator(".strep-across .strep-figure")
    expect(panel.locator(".strep-heat tbody tr").nth(8)).to_be_in_viewport()
    expect(diagram).to_be_hidden()
    panel.get_by_text("Diagram of mean ranks").click()
    page.get_by_label("Compare on").select_option(label="Accuracy")
    expect(panel.locator(".strep-heat-key")).to_contain_text("Index")
    expect(diagram).to_be_visible()


def test_methods_of_two_environments_are_compared_by_their_measurements(report):
    frame = seeded(2, environments=2).assign(latency_ms=[1, 2, 50, 90], accuracy=0.8, f1=0.8)
    page = report(StrepModel(frame.drop(columns="energy_kwh")), height=2600)
    for place, environment in ((0, "e1"), (1, "e0")):
        row = rows(page).filter(has_text=environment).filter(has_text=f"m{place}")
        row.click(modifiers=["Control"] * place)
    gap = page.locator(".strep-gap")
    expect(gap).to_contain_text("scaled in its own environment")
    expect(gap.locator("tr", has_text="Latency")).to_contain_text("50.0 msagainst 2.00 mssecond")


def test_the_tab_follows_the_kernel(lab):
    opening = "explorer = StrepExplorer(seeded(4, datasets=9)); model = explorer.model; explorer"
    notebook = lab(SETUP, opening)
    panel = tab(notebook.page, "Datasets")
    notebook.page.get_by_label("Compare on").select_option(label="Latency")
    expect(panel).to_contain_text("Mean rank over 9 datasets")
    notebook.start("model.filters = {'model': ['m0', 'm3']}; model.highlight = ('m3',)")
    expect(panel.locator(".strep-heat tbody .strep-name")).to_have_count(2)
    expect(panel.locator("tr[data-highlighted]")).to_contain_text("m3")
    notebook.start("model.data = seeded(4, datasets=3).drop(columns='latency_ms')")
    expect(panel).to_contain_text("the datasets are too few")
    expect(notebook.page.get_by_label("Compare on")).to_have_value("score")
    notebook.start("model.filters = {'model': ['m0']}")
    expect(panel).to_contain_text("only one method")
    expect(panel.locator(".strep-across .strep-figure")).to_be_hidden()
