"""Names told apart, guides in view, tabs that say what they cover, and a phone's taps."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from drawn import svg_texts
from parts import download, methods, options, rows, tab, tab_names
from playwright.sync_api import expect
from samples import five, seeded
from sweeps import AXES, ROLES, in_use, sweep

from strep_widgets import StrepModel, datasets


def long_names(count=40):
    table = seeded(count, environments=2)
    start, end = "experiment_with_a_long_shared_beginning", "and_the_very_same_ending_for_every_one"
    renamed = {name: f"{start}_{name}_{end}" for name in ("accuracy", "f1")}
    return table.assign(model=f"{start}_" + table.model + f"_{end}").rename(columns=renamed)


def settled(page, name):
    panel = tab(page, name)
    expect(panel).not_to_contain_text("Working it out")
    return panel


def labels(panel, axis):
    """Those of the chart itself, and not of the guides that lie over it."""
    found = panel.locator(".strep-chart-room .strep-figure > :not(.strep-guides) .role-axis-label")
    return found.nth(axis).locator("text")


def test_long_names_are_told_apart_in_whole_words_and_guides_stay_in_view(report):
    table = long_names()
    page = report(StrepModel(table, current_environments=["e1"], scale="percentile"))
    expect(methods(page).first).to_contain_text("…")
    lines = page.locator(".strep-method > span").all_text_contents()
    words = set(re.findall("[a-z0-9]+", " ".join(table.model)))
    assert set(re.findall("[a-z0-9]+", " ".join(lines))) <= words
    assert methods(page).evaluate_all("all => all.every(own => own.scrollWidth <= own.clientWidth)")
    for found in (methods(page), page.locator(".strep-names text")):
        texts = found.all_text_contents()
        assert len(set(texts)) == len(texts) > 1
    expect(page.locator(".strep-scatter .strep-stated")).to_have_text("Percentile scale")

    options(page).get_by_role("button", name="Baseline").click()
    offered = page.locator("button.strep-option")
    expect(offered).to_have_count(41)
    expect(page.locator(".strep-weights .strep-popup")).to_be_in_viewport(ratio=0.95)
    assert offered.evaluate_all("all => all.every(own => own.scrollWidth <= own.clientWidth)")
    page.keyboard.press("Escape")

    for name, count, covers in [
        ("Robustness", 12, "e1"),
        ("Correlations", 4, "e1"),
        ("Environments", 40, "e0 and e1"),
    ]:
        panel = settled(page, name)
        expect(panel.locator(".strep-covers")).to_contain_text(f"{covers} · Percentile scale")
        expect(labels(panel, 1)).to_have_count(count)
        assert len(set(labels(panel, 1).all_text_contents())) == count

    room = panel.locator(".strep-chart-room")
    room.evaluate("room => room.scrollTop = 150")
    box = room.bounding_box()
    for guide, text in (("above", "e0"), ("below", "Score")):
        own = panel.locator(f".strep-guides-{guide}").get_by_text(text, exact=True).bounding_box()
        assert box["y"] <= own["y"] and own["y"] + own["height"] <= box["y"] + box["height"] + 1


def test_correlations_open_on_the_trade_off_and_an_absent_baseline_is_explained(report):
    costly = pd.DataFrame({"accuracy": [0.6, 0.7, 0.8, 0.9], "energy_kwh": [1.0, 2, 3, 4]})
    both = pd.concat(
        costly.assign(dataset=name, model=list(models))
        for name, models in [("x", "abcd"), ("y", "efgh")]
    )
    page = report(StrepModel(both.reset_index(drop=True), baseline="a", scale="ratio"))
    expect(settled(page, "Correlations")).to_contain_text("−0.93")
    page.get_by_label("Correlate").select_option("Measurements")
    expect(page.locator(".strep-tabs")).not_to_contain_text("−0.93")
    scatter = tab(page, "Trade-off").locator(".strep-scatter")
    expect(scatter).to_contain_text("(× a)")
    page.get_by_label("Dataset", exact=True).select_option("y")
    expect(scatter.locator(".strep-omitted")).to_have_text(
        "plain measurements, since the baseline a is not here"
    )
    expect(scatter.locator(".role-mark.mark-symbol path")).to_have_count(4)


def test_parallel_keeps_its_texts_apart_on_a_narrow_page(report):
    random = np.random.default_rng(0)
    settings = {f"weight_decay_{n}": 10 ** random.uniform(-5, -2, 30) for n in range(9)}
    model = StrepModel(seeded(30).assign(**settings), attributes=list(settings))
    page = report(in_use(model, parallel=[*settings, "accuracy"]), width=700)
    texts = tab(page, "Parallel").locator(".strep-parallel-room svg .mark-text text")
    expect(texts.filter(has_text="Accuracy").first).to_be_attached()
    drawn = texts.evaluate_all("all => all.map(t => [t.textContent, t.getBoundingClientRect()])")
    for (one, a), (other, b) in combinations(drawn, 2):
        wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
        high = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert one == other or wide < 1 or high < 3, (one, other)


def test_a_phone_fits_every_tab_and_a_tap_explains(report):
    table = pd.concat([sweep(30, seed).assign(environment=f"machine {seed}") for seed in (0, 1)])
    model = in_use(
        StrepModel(table.reset_index(drop=True), **ROLES), parallel=AXES, listed=AXES[:3]
    )
    page = report(model, width=390, height=3200, has_touch=True)
    tooltip = page.locator(".strep-tooltip:visible")
    overflow = """tabs => Math.max(document.documentElement.scrollWidth - 390, ...[
        ...tabs.querySelectorAll('.strep-chart-room')
    ].map(room => room.scrollWidth - room.clientWidth))"""
    for name in tab_names(page):
        assert settled(page, name).evaluate(overflow) == 0, name

    def tap(target):
        box = target.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap(tab(page, "Trade-off").locator(".strep-marks [data-mark=best_value]").first)
    expect(tooltip).to_contain_text("best value", ignore_case=True)
    box = tooltip.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    cell = settled(page, "Correlations").locator(".role-mark.mark-rect path:visible").nth(1)
    tap(cell)
    expect(tooltip).to_contain_text("Pearson's r")
    tap(cell)
    expect(page.get_by_label("Across")).to_be_visible()
    tap(rows(page).first.locator(".strep-stack"))
    expect(tooltip).to_contain_text("Latency: ")


def test_only_the_environment_that_the_sentence_speaks_of_has_picks(report):
    model = StrepModel(seeded(20, environments=2))
    page = report(model)
    expect(rows(page).nth(1).locator("td").nth(3)).to_have_text("e1")
    expect(page.locator(".strep-marks [data-mark=best_value]")).to_have_count(1)
    expect(page.locator(".strep-picked[data-mark='★']")).to_have_count(1)
    expect(rows(page).first.locator(".strep-picked")).to_be_visible()


def test_a_crowd_names_its_picks_alone_until_it_is_zoomed(report):
    page = report(StrepModel(seeded(400)))
    names = page.locator(".strep-names text")
    expect(names.first).to_be_visible()
    picked = set(page.locator(".strep-pick-name:visible").all_text_contents())
    assert set(names.all_text_contents()) <= picked
    page.get_by_role("button", name="Chart options").click()
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".strep-omitted")).to_contain_text("out of view")
    assert set(names.all_text_contents()) - picked


def test_a_narrow_page_cuts_no_axis_or_method_and_more_options_push_no_slider_away(report):
    table = seeded(30, holes=0.1).rename(columns={"latency_ms": "inference_latency_ms"})
    page = report(StrepModel(table.assign(model="an-owner/a-long-named-" + table.model)), width=600)
    expect(page.locator(".strep-method").first).to_contain_text("an-owner/a-long-named-m")
    expect(page.locator(".strep-method[data-lines]")).to_have_count(0)
    for axis in ("Across", "Up"):
        assert page.get_by_label(axis, exact=True).bounding_box()["width"] > 180

    page.set_viewport_size({"width": 1440, "height": 1700})
    options(page)
    page.wait_for_function("""() => {
        const panel = document.querySelector(".strep-weights > .strep-scroll");
        return panel.querySelector("[open]") && panel.scrollHeight <= panel.clientHeight;
    }""")


@pytest.mark.parametrize("width", [400, 760])
def test_on_a_narrow_page_the_details_show_every_attribute_and_a_hover_moves_nothing(report, width):
    settings = {f"setting_{letter}": ["on", "off", None, None, "on"] for letter in "abcdefgh"}
    model = StrepModel(five().assign(**settings), attributes=list(settings))
    page = report(in_use(model, listed=list(settings)), width=width, height=2600)
    details = page.get_by_role("group", name="Details")
    rows(page).filter(has_text="small").hover()
    expect(details.locator("dt")).to_have_count(9)
    assert details.evaluate("own => own.scrollHeight <= own.clientHeight")

    page.wait_for_timeout(100)
    top = page.locator(".strep-star").bounding_box()["y"]
    rows(page).filter(has_text="medium").hover()
    expect(details.locator("dt")).to_have_count(1)
    assert page.locator(".strep-star").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_short_table_leaves_no_blank_leaderboard(report):
    page = report(StrepModel(five().head(3)))
    room, table = (page.locator(own).bounding_box() for own in (".strep-grid", ".strep-grid table"))
    expect(rows(page)).to_have_count(3)
    assert room["height"] - table["height"] < 40


@pytest.mark.parametrize("prefix", ["", "an-owner/a-long-named-family-of-"])
@pytest.mark.parametrize("width", [600, 1280])
def test_the_leaderboard_names_environments_in_full(report, width, prefix):
    names = {"e0": "PyTorch, 2 threads", "e1": "ONNX Runtime, 1 thread"}
    table = seeded(9, environments=2).replace(names)
    page = report(StrepModel(table.assign(model=prefix + table.model)), width=width)
    cells = rows(page).locator("td:nth-child(4)")
    expect(cells).to_have_text([*names.values()] * 4)
    assert cells.evaluate_all("all => all.every(own => own.scrollWidth <= own.clientWidth)")
    assert not any(re.search(r"\d\s*\n", text) for text in cells.all_inner_texts())
    expect(methods(page).first).not_to_contain_text("…")


@pytest.mark.parametrize("names", [["e0", "e1"], ["T4", "WWW MM"]])
def test_an_environments_column_is_as_wide_as_its_short_names(report, names):
    table = seeded(9, environments=2).replace(dict(zip(["e0", "e1"], names, strict=True)))
    page = report(StrepModel(table))
    expect(rows(page).locator("td:nth-child(4)")).to_have_text(names * 4)
    expect(rows(page).locator("[data-lines]")).to_have_count(0)


@pytest.mark.parametrize("apart", [0, 0.002, 0.008])
def test_selected_points_that_overlap_keep_their_names(report, apart):
    twin = pd.DataFrame({"model": ["twin"], "accuracy": 0.5 + apart, "latency_ms": 10.0})
    page = report(StrepModel(pd.concat([five(), twin], ignore_index=True)))
    for name in ("poor", "twin"):
        rows(page).filter(has_text=name).click(modifiers=["Shift"])
    assert {"poor", "twin"} <= set(page.locator(".strep-names text").all_text_contents())
    drawn = svg_texts(download(page, "Scatter as SVG").read_text("utf-8"))
    assert {"poor", "twin", "Pareto front"} <= set(drawn)


@pytest.mark.parametrize("width", [600, 1280])
def test_the_picks_names_cover_no_point_of_the_front(report, width):
    table = datasets.load("imagenet_cpu")
    page = report(StrepModel(table), width=width)
    names = page.locator(".strep-names text")
    expect(names).to_have_text(["efficientnet_b1", "efficientnet_v2_s"])
    corners = page.locator(".strep-plot .mark-line path[stroke-dasharray]").evaluate_all(
        """all => all.flatMap(line => line.getAttribute("d").slice(1).split("L")
            .filter((_, i) => i % 2 === 0)
            .map(at => new DOMPoint(...at.split(",")).matrixTransform(line.getScreenCTM()))
            .map(({ x, y }) => [x, y]))"""
    )
    assert len(corners) > 20
    for box in names.evaluate_all("all => all.map(own => own.getBoundingClientRect())"):
        for x, y in corners:
            across, down = box["left"] - 3 < x < box["right"] + 3, box["top"] - 3 < y
            assert not (across and down and y < box["bottom"] + 3)


def test_the_scatters_guides_follow_what_is_drawn(report):
    """One method is best on both axes, so there is no front to key; its numbers are long."""
    table = five().assign(accuracy=[0.9, 0.8, 0.7, 0.6, 0.5], latency_ms=np.arange(1, 6) * 1e5)
    page = report(StrepModel(table, x="accuracy", y="latency_ms"))
    scatter = page.locator(".strep-scatter")
    expect(scatter.get_by_text("Pareto front")).to_be_hidden()
    title = scatter.locator(".role-axis-title").get_by_text("Latency")
    assert title.bounding_box()["x"] >= scatter.bounding_box()["x"]
