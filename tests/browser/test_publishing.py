"""What leaves the page: downloads, the QR code, and users' text in the HTML file."""

import base64
import io
import json
import re
import shutil
from xml.etree import ElementTree

import pandas as pd
import pytest
import zxingcpp
from parts import SETUP, download, leader, options, rows, slider, tab, tab_names
from PIL import Image
from playwright.sync_api import expect
from samples import HOSTILE, five, seeded

from strep_widgets import (
    Label,
    StrepModel,
    StrepWarning,
    charts,
    export,
    read_results,
    score,
    verify,
)
from strep_widgets.cli import main


def decoded(png):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def test_the_live_label_is_the_saved_one_and_its_code_scans(report):
    model = StrepModel(five(), issuer="Our lab", badges=["latency_ms"])
    page = report(model, device_scale_factor=2)
    assert decoded(page.locator(".strep-label").screenshot()) == ["https://example.org/2"]
    assert decoded(download(page, "Label as PNG").read_bytes()) == ["https://example.org/2"]
    saved = Label(model.scores, "medium", issuer="Our lab", badges=["latency_ms"]).to_svg()
    assert texts(download(page, "Label as SVG").read_text()) == texts(saved)
    rows(page).nth(2).hover()
    hovered = Label(model.scores, "large", issuer="Our lab", badges=["latency_ms"]).to_svg()
    expect(page.locator(".strep-label text")).to_have_text(texts(hovered))


def test_the_table_and_the_settings_are_pythons(report, tmp_path):
    frame = seeded(8, datasets=2, environments=2, holes=0.1)
    model = StrepModel(frame, limits={"f1": (0.5, None)}, current_dataset="d1", x="quality_score")
    page = report(model)
    slider(page, "quality").fill("80")
    options(page).get_by_label("Aggregate").select_option("Geometric")
    model.weights, model.aggregate = {"quality": 4, "resources": 1}, "geometric"

    ours = pd.read_csv(io.StringIO(export.to_csv(model, where={"dataset": "d1"})))
    pd.testing.assert_frame_equal(pd.read_csv(download(page, "Table as CSV")), ours)
    file = download(page, "Settings as JSON")
    saved = json.loads(model.save_settings(tmp_path / "settings.json").read_text())
    assert json.loads(file.read_text()) == saved
    assert StrepModel(frame, settings=file).scores.table.equals(model.scores.table)


def test_charts_download_with_their_points(report):
    page = report(score(five()), color_scheme="dark")
    scatter = download(page, "Scatter as SVG").read_text()
    assert {"fast", "Rating", "Latency (ms), lower is better"} <= set(texts(scatter))
    assert "var(--" not in scatter
    assert {"medium", "large"} <= set(texts(download(page, "Star chart as SVG").read_text()))
    assert Image.open(download(page, "Star chart as PNG")).width > 600

    page = report(score(seeded(20_000)))
    picture = Image.open(download(page, "Scatter as PNG")).convert("RGB")
    best = dict(map(reversed, picture.getcolors(2**24)))[(0x0E, 0x7A, 0x6D)]
    assert best > 10_000


def test_users_text_stays_text(report):
    odd = ['val/acc.top[1] "x" <b>', "score", "rank"]
    frame = pd.concat([five().assign(model=HOSTILE, dataset=name) for name in HOSTILE[:2]])
    frame[odd[0]], frame["score"], frame["rank"] = frame.accuracy, frame.accuracy, frame.latency_ms
    frame["url"] = "javascript:window.injected=1"
    better = dict(zip(odd, ["higher", "higher", "lower"], strict=True))
    page = report(StrepModel(frame, better=better, x="rank", y=odd[0], baseline=HOSTILE[0]))
    expect(leader(page)).to_have_text(HOSTILE[1])
    expect(page.locator(".strep-scatter .role-mark.mark-symbol path")).to_have_count(5)
    for row in rows(page).all():
        row.click(modifiers=["Shift"])
    for name in tab_names(page):
        expect(tab(page, name)).not_to_contain_text("Working it out")
    assert page.locator(".strep-root img, .strep-root a").count() == 0
    assert page.evaluate("window.injected") is None
    assert any("</script>" in text for text in texts(download(page, "Scatter as SVG").read_text()))
    table = pd.read_csv(download(page, "Table as CSV"))
    assert set(table.method) == {*HOSTILE, "'=1+1"} - {"=1+1"}


def test_the_file_holds_no_ignored_column(tmp_path):
    text = export.to_html(StrepModel(five()), tmp_path / "report.html").read_text()
    stored = json.loads(re.search(r'application/json">(.*?)</script>', text)[1])
    blocks = base64.b64decode(stored.pop("blocks"))
    del stored["program"]
    assert b"medium" in blocks
    for secret in ("secret-", "notes"):
        assert secret.encode() not in blocks and secret not in json.dumps(stored)


def kept(page, name, path):
    return shutil.copy(download(page, name), path)


def test_a_downloaded_label_verifies_against_its_report(report, tmp_path, capsys):
    """With other weights and a filter, both set in a page that has no kernel."""
    frame = seeded(3000)
    page = report(score(frame), height=1800)
    slider(page, "quality").fill("80")
    rows(page).nth(1).click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".strep-label")).to_contain_text("best fifth of these 2,999")
    expect(page.locator(".strep-label")).to_contain_text(re.compile(r"Data digest \w{12}"))
    label = kept(page, "Label as SVG", tmp_path / "label.svg")
    page.mouse.move(0, 0)
    expect(page.locator(".strep-label text")).to_have_text(texts(label.read_text()))

    def status(label, data):
        return main(["verify", str(label), str(data)]), capsys.readouterr().out

    for data in (tmp_path / "report.html", kept(page, "Table as CSV", tmp_path / "scores.csv")):
        assert status(label, data)[0] == 0
    frame.loc[7, "f1"] += 0.001
    failed, said = status(label, export.to_html(score(frame), tmp_path / "other.html"))
    assert failed == 1 and "A rival's measurement of F1" in said
    label.write_text(label.read_text().replace(">Rank 1 of 2,999<", ">Rank 1 of 3,999<"))
    failed, said = status(label, tmp_path / "report.html")
    assert failed == 1 and "shows 'Rank 1 of 3,999' where its facts give 'Rank 1 of 2,999'" in said


def test_a_report_downloads_itself_and_its_latex_as_they_stand(report, tmp_path):
    model = StrepModel(five(), highlight=["small"])
    page = report(model, height=1800)
    slider(page, "quality").fill("95")
    rows(page).nth(2).click()
    model.weights = {"quality": 19, "resources": 1}
    page.evaluate("() => { document.body.onclick = (e) => { window.heard ||= e.target.download } }")
    assert download(page, "Table as LaTeX").read_text() == export.to_latex(model)
    assert page.evaluate("window.heard") == "scores.tex"
    before = page.locator(".strep-label text").all_text_contents()
    again = kept(page, "Report as HTML", tmp_path / "again.html")
    assert score(again).table.score.tolist() == pytest.approx(model.scores.table.score.tolist())
    page.goto(again.as_uri())
    expect(slider(page, "quality")).to_have_value("95")
    expect(page.locator(".strep-label text")).to_have_text(before)


def test_a_notebook_downloads_a_private_report_that_says_when_it_is_sandboxed(
    lab, lab_server, pages
):
    notebook = lab(SETUP + "explorer = StrepExplorer(five()); explorer")
    page = notebook.page
    slider(page, "quality").fill("90")
    expect(page.locator(".strep-details")).to_contain_text("secret-")
    path = kept(page, "Report as HTML", lab_server.folder / "downloaded.html")
    results = read_results(path)
    weights = score(results).weights
    assert weights["quality"] == pytest.approx(9 * weights["resources"])
    assert "notes" not in results.frame and "secret-" not in path.read_text()

    notebook.python("0", "explorer.model.data = five().replace(0.9, 0.95)")
    expect(page.locator(".strep-label")).to_contain_text("best 95.0 %")
    label = download(page, "Label as SVG")
    assert verify(label, five().replace(0.9, 0.95)) and not verify(label, five())

    page = pages(permissions=["clipboard-read"])
    page.goto(f"{lab_server.url}/files/downloaded.html")
    page.get_by_role("button", name="Download").click()
    expect(page.locator(".strep-downloads")).to_contain_text("Save the report to your computer")
    page.get_by_role("button", name="Table as CSV").click()
    page.get_by_role("button", name="Copy its text instead").click()
    expect(page.locator(".strep-downloads")).to_contain_text("Copied")
    page.faults[:] = [fault for fault in page.faults if "sandbox" not in fault]
    page.goto(f"{lab_server.url}/api")
    assert page.evaluate("navigator.clipboard.readText()").startswith("method,score,rank")


def test_a_downloaded_scatter_names_rank_1_rings_the_selection_and_words_the_picks(report):
    """The leader has rivals on all sides, one of them at its very point."""
    frame = pd.DataFrame(
        {
            "model": ["twin", "leader", "above", "near", "dear", "poor"],
            "accuracy": [0.9, 0.9, 0.901, 0.899, 0.99, 0.5],
            "latency_ms": [2, 2, 2.1, 2.05, 900, 1],
            "f1": [0.8, 0.9, 0.8, 0.8, 0.99, 0.5],
        }
    )
    page = report(StrepModel(frame, x="latency_ms", y="accuracy", highlight=["above", "near"]))
    rows(page).filter(has_text="twin").click()
    svg = download(page, "Scatter as SVG").read_text()
    assert {"leader", "twin", "Selected"} <= set(texts(svg))
    assert "Best quality and cheapest within 1 % on average over 2 qualities" in texts(svg)
    assert svg.count('stroke="#2f6fd0"') == 2


def test_the_menu_offers_the_report_of_what_is_on_screen_and_the_overview(report, tmp_path):
    page = report(StrepModel(seeded(4, datasets=3)))
    page.get_by_label("Dataset", exact=True).select_option("d2")
    names = ("Report as HTML", "Overview of all datasets as HTML")
    files = [kept(page, name, tmp_path / f"{i}.html") for i, name in enumerate(names)]
    for file, title in zip(files, ("on d2", "on 3 datasets"), strict=True):
        page.goto(file.as_uri())
        expect(page).to_have_title(f"4 methods {title}")


def test_a_label_from_a_filtered_report_is_pythons_and_verifies_against_the_whole_table(report):
    frame = five().assign(stage=["public", "public", "public", "internal", "public"])
    frame = frame.assign(
        energy_kwh=[1.23456789e-6, 2e-4, 3e-9, 5e-6, 7e-7], mcc=[-0.2, 0, 0.3, 1, None]
    )
    model = StrepModel(frame, filters={"stage": ["public"], "model": {"without": ["poor"]}})
    label = download(report(model), "Label as SVG")
    name = model.scores.table.query("rank == 1").method.item()
    assert texts(label.read_text()) == texts(Label(model.scores, name).to_svg())
    assert "without 2 methods" in texts(label.read_text())
    assert not re.search("large|poor", label.read_text())
    with pytest.warns(StrepWarning, match="leaves out 'large'"):
        assert verify(label, frame).differences == ()


CHARTS = """
from strep_widgets import charts, score
one, two = score(seeded(6, environments=2)), score(seeded(5, datasets=6, environments=2))
several = ["across_datasets", "critical_difference", "rank_agreement", "sparsity"]
for name in charts.__all__:
    where = {"environment": "e0"} if name in ("robustness", "parallel") else None
    display(getattr(charts, name)(two if name in several else one, where=where))
import altair as alt
scatter, rule = charts.scatter(one), alt.Chart().mark_rule().encode(y=alt.datum(70))
display(alt.hconcat(scatter, charts.star(one)), alt.layer(rule, scatter))
"""


def test_in_a_notebook_charts_show_offline_and_a_zoom_outlasts_longer_data(lab):
    opening = "explorer = StrepExplorer(five()); explorer"
    notebook = lab(SETUP + "sys.modules['vl_convert'] = None", opening, CHARTS)
    page = notebook.page
    expect(notebook.output(2).locator(".vega-embed canvas")).to_have_count(len(charts.__all__) + 2)
    page.get_by_role("button", name="Chart options").click()
    page.get_by_role("button", name="Zoom in").click()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    ticks = page.locator(".strep-scatter .role-axis-label text")
    expect(ticks.filter(has_text=re.compile("^50$"))).to_have_count(0)
    notebook.until("len(explorer.model._state.view.zooms)", 1)
    zoomed = ticks.all_text_contents()
    longer = "five().reindex(range(6)).fillna(dict(model='new', accuracy=0.1, latency_ms=45))"
    notebook.python("0", f"explorer.model.data = {longer}")
    expect(rows(page)).to_have_count(6)
    expect(ticks).to_have_text(zoomed)
    page.get_by_role("button", name="Reset zoom").click()
    expect(ticks).not_to_have_text(zoomed)
