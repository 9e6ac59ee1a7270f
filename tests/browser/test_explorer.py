"""The explorer's controls, in the HTML file: from disk, with no kernel and no network."""

import pytest
from parts import (
    board_tools,
    brush,
    leader,
    methods,
    options,
    point_of,
    rows,
    slider,
    tab,
    tab_names,
)
from playwright.sync_api import expect
from samples import five, seeded

from strep_widgets import Label, StrepModel, analysis, score


def test_the_label_is_right_after_any_other_and_the_details_follow_a_drag(report):
    names = ["plain", "it's x='1'", "a & b", "<i>", "n" * 70, "other", "third", "fourth"]
    model = StrepModel(seeded(8, holes=0.1).assign(model=names))
    page = report(model)
    same = """(host, markup) => {
        const drawn = Object.assign(document.createElement("div"), { innerHTML: markup });
        drawn.querySelector("metadata").remove();
        return host.firstChild.isEqualNode(drawn.querySelector("svg"));
    }"""
    for name in [*names, *names[::-2]]:
        rows(page).filter(has=page.get_by_title(name, exact=True)).hover()
        expect(page.locator(".strep-details .strep-heading b")).to_have_attribute("title", name)
        assert page.locator(".strep-label").evaluate(same, Label(model.scores, name).to_svg())

    page.mouse.move(0, 0)
    weights = page.locator(".strep-measurements td:last-child")
    at_once = """input => {
        input.value = 0;
        input.dispatchEvent(new Event("input"));
        return document.querySelector(".strep-measurements td:last-child").textContent;
    }"""
    assert slider(page, "quality").evaluate(at_once) == "25 %"
    expect(weights).to_have_text(["0 %", "0 %", "50 %", "50 %"])


def test_limits_take_ranks_and_leave_scores(report):
    page = report(score(five(), scale="ratio"))
    page.get_by_label("Add a limit").select_option("Accuracy")
    page.keyboard.type("85")
    page.keyboard.press("Enter")
    expect(methods(page)).to_have_text(["medium", "large", "fast", "small", "poor"])
    expect(rows(page).nth(2)).to_have_text("–Afast0.833")
    expect(page.locator(".strep-verdict")).to_contain_text("of the 2 within the limits")

    page.get_by_label("accuracy at most").fill("80")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Put the lower value first.")).to_be_visible()
    page.get_by_label("Add a limit").select_option("Latency")
    page.get_by_label("latency_ms at most").fill("1.5")
    page.keyboard.press("Enter")
    expect(page.locator(".strep-verdict")).to_contain_text("latency excludes most: 4 of 5 methods")
    page.get_by_role("button", name="Remove the limit on accuracy").click()
    expect(leader(page)).to_have_text("fast")


def test_a_tooltip_does_not_outlast_the_score_that_it_quotes(report):
    page = report(score(five()))
    slider(page, "quality").focus()
    page.mouse.move(*point_of(page, "poor"))
    tooltip = page.locator(".strep-surface .strep-tooltip")
    expect(tooltip).to_be_visible()
    page.keyboard.press("End")
    expect(tooltip).to_be_hidden()


def test_hover_click_shift_click_brush_and_zoom(report):
    page = report(score(five(), scale="ratio"))
    selected = page.locator('tr[aria-selected="true"] td:nth-child(3)')
    poor, large = point_of(page, "poor"), point_of(page, "large")
    page.mouse.move(*poor)
    expect(page.locator(".strep-surface .strep-tooltip")).to_contain_text("Latency10.0 ms")
    expect(page.locator(".strep-label")).to_contain_text("Rank 5 of 5")
    expect(page.locator(".strep-remarks")).to_contain_text("fast matches or beats it on everything")
    page.mouse.click(*poor)
    page.keyboard.down("Shift")
    page.mouse.click(*large)
    page.keyboard.up("Shift")
    expect(selected).to_have_text(["large", "poor"])
    expect(page.locator(".strep-star-key .strep-entry")).to_have_text(["poor", "large"])
    expect(page.locator(".strep-gain, .strep-loss")).to_have_text(["+0.222", "−0.025"])
    brush(page, 0, 0, 0.5, 0.5)
    expect(selected).to_have_text(["small", "medium"])
    page.get_by_role("button", name="Chart options").click()
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".strep-omitted")).to_contain_text("out of view")
    page.locator(".strep-surface").press("0")
    expect(page.locator(".strep-omitted")).to_have_text("")


def test_the_leaderboard_sorts_searches_and_holds_only_what_is_visible(report):
    scores = score(seeded(2000, holes=0.1))
    page = report(scores)
    hidden = scores.measurements[["accuracy", "latency_ms"]].isna().any(axis=1).sum()
    expect(page.locator(".strep-omitted")).to_have_text(
        f"{hidden} points hidden by a missing value"
    )
    assert rows(page).count() < 20
    order = scores.table.sort_values("rank").method
    page.get_by_role("grid").press("End")
    expect(methods(page).last).to_have_text(order.iloc[-1])
    board_tools(page).get_by_role("button", name="Rank").click()
    expect(leader(page)).to_have_text(order.iloc[-1])
    page.get_by_role("button", name="Method").click()
    page.get_by_label("Search the leaderboard").fill("M199")
    expect(methods(page).nth(1)).to_have_text("m1990")


def test_pickers_and_tabs(report):
    scores = score(seeded(6, datasets=3, environments=2))
    page = report(scores)
    expect(page.get_by_label("Task")).to_be_hidden()
    page.get_by_label("Dataset", exact=True).select_option("d2")
    page.get_by_role("button", name="Environments").click()
    page.get_by_role("button", name="Only e1").click()
    page.keyboard.press("Escape")
    here = scores.table.query("dataset == 'd2' and environment == 'e1'").sort_values("rank")
    expect(methods(page)).to_have_text(here.method.tolist())

    best = analysis.across_datasets(scores).iloc[0]
    summary = f"{best.mean_score:.2f} · rank {best.mean_rank:.1f}"
    expect(tab(page, "Datasets")).to_contain_text(summary)
    expect(tab(page, "Environments").locator(".role-mark.mark-symbol path:visible")).to_have_count(
        12
    )
    expect(tab(page, "Robustness")).to_contain_text("6 of 6 methods, under 1,000 weightings")
    expect(tab(page, "Report card")).to_contain_text("Coverage")
    tab(page, "Correlations").locator(".role-mark.mark-rect path:visible").nth(7).click(force=True)
    expect(page.get_by_label("Across")).to_be_visible()
    axes = {page.get_by_label(name, exact=True).input_value() for name in ("Across", "Up")}
    assert axes == {"p1", "p2"}
    page.get_by_role("button", name="Chart options").click()
    page.get_by_role("button", name="Indices").click()
    expect(page.locator(".strep-scatter .role-axis-title").first).to_contain_text("index")


def test_two_can_be_picked_among_only_the_selected_and_another_dataset_ends_that(report):
    page = report(score(seeded(40, datasets=2)))
    only, board = page.get_by_role("button", name="Only selected"), page.get_by_role("grid")
    brush(page, 0, 0, 0.7, 0.7)
    only.click()
    listed = board.get_attribute("aria-rowcount")
    assert 5 < int(listed) < 41
    rows(page).nth(1).click()
    rows(page).nth(3).click(modifiers=["Shift"])
    pair = [methods(page).nth(place).text_content() for place in (1, 3)]
    expect(page.locator(".strep-star-key .strep-name")).to_have_text(pair)
    expect(page.locator(".strep-gap")).to_be_visible()
    expect(board).to_have_attribute("aria-rowcount", listed)

    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(only).to_be_hidden()
    brush(page, 0, 0, 0.7, 0.7)
    expect(only).to_have_attribute("aria-pressed", "false")
    expect(board).to_have_attribute("aria-rowcount", "41")


def test_leaders_within_the_noise_are_marked(report):
    frame = five().assign(accuracy_std=0.05, latency_ms=[1, 1.25, 5, 20, 10.0])
    page = report(score(frame, scale="ratio"))
    expect(rows(page).locator("td:first-child")).to_have_text(["≈ 1", "≈ 2", "3", "4", "5"])
    expect(page.locator(".strep-scatter .role-mark.mark-rule line")).to_have_count(5)


def test_a_hundred_thousand_points_keep_their_tools(report):
    scores = score(seeded(100_000))
    page = report(scores, device_scale_factor=2)
    winner = scores.table.query("rank == 1").method.item()
    canvas = page.locator(".strep-raster")
    assert int(canvas.get_attribute("width")) == round(2 * canvas.bounding_box()["width"])
    page.mouse.click(*point_of(page, winner))
    expect(rows(page).first).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Escape")
    brush(page, 0, 0, 1, 1)
    expect(page.get_by_role("button", name="Clear 100,000 selected")).to_be_visible()
    before = canvas.screenshot()
    page.get_by_role("button", name="Chart options").click()
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".strep-omitted")).to_contain_text("points out of view")
    assert canvas.screenshot() != before
    options(page).get_by_role("button", name="Quality only").click()
    best = scores.with_weights({"quality": 1}).table.query("rank == 1").method.item()
    expect(leader(page)).to_have_text(best)


AWKWARD = {
    "one method": lambda: five().head(1),
    "two methods": lambda: five().head(2),
    "one property": lambda: five()[["model", "accuracy"]],
    "all tied": lambda: five().assign(accuracy=0.5, latency_ms=2.0),
    "half missing": lambda: seeded(30, holes=0.5),
    "eight environments": lambda: seeded(4, environments=8),
    "114 datasets": lambda: seeded(5, datasets=114),
    "long names": lambda: five().assign(model=lambda f: "very-long-name-" * 14 + f.model),
    "40 properties": lambda: five().assign(
        **{f"task{i}_accuracy": seeded(5, seed=i).accuracy for i in range(38)}
    ),
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_awkward_shapes_fit_600_pixels_in_every_tab(report, shape):
    page = report(score(AWKWARD[shape]()), width=600)
    for name in tab_names(page):
        expect(tab(page, name)).not_to_contain_text("Working it out")
        assert page.evaluate("document.documentElement.scrollWidth") == 600
        text = page.locator(".strep-body").text_content()
        assert "NaN" not in text and "undefined" not in text
    expect(page.locator(".strep-failure")).to_be_hidden()
