"""The report and a round trip through JupyterLab, in Firefox and WebKit."""

import pytest
import webdrivers
from parts import SETUP
from samples import HOSTILE, five, seeded
from selenium.webdriver import ActionChains, Keys

from strep_widgets import StrepModel, export, verify

FIRST_ROW = ".strep-grid tbody tr:first-child"
QUALITY = ".strep-weights input[type=range]"
CATCH_DOWNLOADS = """
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => ((window.lastBlob = blob), create(blob));
HTMLAnchorElement.prototype.click = async () => {
  const blob = window.lastBlob;
  window.saved = blob.type.includes("png") ? `PNG ${blob.size}` : await blob.text();
};
"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def page(request):
    with getattr(webdrivers, request.param)() as driver:
        driver.set_window_size(1300, 1700)
        yield webdrivers.Page(driver)


@pytest.fixture
def report(page, tmp_path):
    def opened(model):
        path = export.to_html(model, tmp_path / "report.html")
        page.driver.get(path.as_uri())
        page.find(".strep-scatter .strep-figure svg")
        page.run(CATCH_DOWNLOADS)
        return path

    yield opened
    assert page.run("return document.querySelector('.strep-failure').textContent") == ""


def download(page, name):
    page.run("window.saved = null")
    page.click(".strep-root button", "Download")
    page.click(f".strep-root button[aria-label='{name}']")
    return page.until("window.saved")


def leader_of(model):
    return model.scores.table.sort_values("rank")["method"].iloc[0]


def test_a_report_rescores_selects_and_gives_a_label_that_verifies(page, report, tmp_path):
    model = StrepModel(five())
    path = report(model)
    page.find(FIRST_ROW, leader_of(model))
    page.find(QUALITY).send_keys(Keys.END)
    model.weights = {"quality": 1}
    page.find(FIRST_ROW, leader_of(model))
    page.click(".strep-grid tbody td", "poor")
    page.find(".strep-label", "poor")
    (label := tmp_path / "label.svg").write_text(download(page, "Label as SVG"), "utf-8")
    assert verify(label, path).differences == ()
    assert int(download(page, "Label as PNG").removeprefix("PNG ")) > 10_000
    assert "poor" in download(page, "Table as CSV")


def test_every_tab_draws_and_a_brush_selects(page, report):
    frame = seeded(30, datasets=6, environments=2).assign(batch_size=lambda f: 2 ** (f.index % 4))
    report(StrepModel(frame, color="batch_size"))
    surface = page.find(".strep-surface")
    page.run("arguments[0].scrollIntoView({block: 'center'})", surface)
    drag = ActionChains(page.driver).move_to_element_with_offset(surface, -150, -100)
    drag.click_and_hold().move_by_offset(150, 100).move_by_offset(150, 100).release().perform()
    page.find(".strep-root button", "selected")
    assert page.run("return String(getSelection())") == ""
    page.click(".strep-tabs button", "More views")
    names = page.run("return [...document.querySelectorAll('[role=tab]')].map(t => t.textContent)")
    assert {"Parallel", "Datasets", "Environments"} <= set(names)
    for name in names:
        page.click("[role=tab]", name)
        page.find("[role=tabpanel] svg, [role=tabpanel] table, [role=tabpanel] li")
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")


def test_users_text_stays_text(page, report):
    report(StrepModel(five().assign(model=HOSTILE)))
    page.find(".strep-grid tbody tr", HOSTILE[0][:8])
    assert (
        page.run("return [window.injected, document.querySelector('.strep-root img')]")
        == [None] * 2
    )


def test_a_slider_reaches_the_kernel_and_the_kernel_the_page(page, lab_server):
    name = lab_server.notebook(
        f"{SETUP}\nexplorer = StrepExplorer(five())\n"
        "explorer.model.observe(lambda _: setattr(explorer.model, 'issuer', "
        "f\"Heard {explorer.model.weights['quality']:g}\"), 'weights')\nexplorer"
    )
    page.driver.get(f"{lab_server.url}/lab/workspaces/{name[:8]}/tree/{name}")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.until(f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'")
    page.run("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.find(FIRST_ROW)
    page.find(QUALITY).send_keys(Keys.END)
    page.find(".strep-label", "Heard 200")
    page.driver.get("about:blank")
    lab_server.end_kernels()
