"""axe-core, the keyboard, and ratings without colour."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from parts import board_tools, options, rows, tab, tab_names
from playwright.sync_api import expect
from samples import seeded

from strep_widgets import StrepModel, score
from strep_widgets.style import STYLE

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


def serious(page):
    found = page.evaluate("axe.run('.strep-root')")["violations"]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault(report, theme):
    frame = seeded(20, datasets=2, environments=2, holes=0.05).assign(zorp=lambda f: f.f1 * 7 % 1)
    rules = {"limits": {"latency_ms": (None, 30)}, "filters": {"model": {"without": ["m9"]}}}
    model = StrepModel(frame, selection=[1, 2], **rules)
    page = report(model, color_scheme=theme)
    expect(page.locator(".strep-root")).to_have_attribute("data-theme", theme)
    page.evaluate(AXE.read_text())
    assert serious(page) == []
    page.get_by_role("button", name="Quality 3").click()
    options(page)
    board_tools(page)
    page.locator(".strep-notices summary").click()
    for name in tab_names(page):
        expect(tab(page, name)).not_to_contain_text("Working it out")
        assert serious(page) == []
    for menu in ("Download", "Environments", "Baseline", "Filter"):
        page.get_by_role("button", name=menu).first.click()
        assert serious(page) == []
        page.keyboard.press("Escape")


def test_every_control_is_reached_by_tab_and_shows_its_focus(report):
    page = report(score(seeded(8, datasets=2)))
    look = """() => {
        const { activeElement: own } = document;
        own.dataset.reached = "";
        return own.closest(".strep-root") && getComputedStyle(own).outlineStyle;
    }"""
    outlines = []
    while not outlines or outlines[-1]:
        page.keyboard.press("Tab")
        outlines.append(page.evaluate(look))
    assert set(outlines[:-1]) == {"solid"}
    missed = ".strep-root :is(button, input, select):visible:not([data-reached], [role=tab])"
    assert page.locator(missed).count() == 0

    page.get_by_role("button", name="More views").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="Robustness")).to_have_attribute("aria-selected", "true")
    for key in ("ArrowDown", "Space", "ArrowDown", "Shift+Space"):
        page.get_by_role("grid").press(key)
    expect(rows(page).and_(page.locator('[aria-selected="true"]'))).to_have_count(2)


def test_ratings_need_no_colour():
    """Letters stand on every fill legibly, and the scatter's points shrink from A to E."""

    def luminance(colour):
        parts = np.array(list(bytes.fromhex(colour[1:]))) / 255
        linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for fill, ink in zip(STYLE["fills"], STYLE["inks"], strict=True):
        darker, lighter = sorted(map(luminance, (fill, ink)))
        assert lighter / darker >= 4.5
    for pair in pairwise(STYLE["fills"]):
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 1.4
    assert all(larger >= 1.3 * smaller for larger, smaller in pairwise(STYLE["pointSizes"]))


@pytest.mark.parametrize(
    ("mark", "variable"),
    [
        ("document.body.dataset.vscodeThemeKind = 'vscode-dark'", "--vscode-editor-background"),
        ("document.documentElement.setAttribute('theme', 'dark')", "--colab-primary-surface-color"),
    ],
)
def test_the_theme_marks_of_vs_code_and_colab_are_followed(report, mark, variable):
    page = report(score(seeded(8)))
    page.add_style_tag(content=f":root {{ --jp-layout-color0: white; {variable}: #123 }}")
    page.evaluate(mark)
    expect(page.locator(".strep-root")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".strep-root")).to_have_css("background-color", "rgb(17, 34, 51)")
