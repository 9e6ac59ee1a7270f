"""What leaves the page: downloads, the QR code, and users' text in the HTML file."""

import base64
import io
import json
import re
from xml.etree import ElementTree

import pandas as pd
import zxingcpp
from parts import download, leader, rows, slider, tab
from PIL import Image
from playwright.sync_api import expect
from samples import HOSTILE, five, seeded

from strep_widgets import Label, StrepModel, export, score


def decoded(png):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def test_the_live_label_is_the_saved_one_and_its_code_scans(report):
    model = StrepModel(five(), issuer="Our lab", badges=["latency_ms"])
    page = report(model, device_scale_factor=2)
    assert decoded(page.locator(".strep-label").screenshot()) == ["https://example.org/0"]
    assert decoded(download(page, "Label as PNG").read_bytes()) == ["https://example.org/0"]
    saved = Label(model.scores, "fast", issuer="Our lab", badges=["latency_ms"]).to_svg()
    assert texts(download(page, "Label as SVG").read_text()) == texts(saved)
    rows(page).nth(3).hover()
    hovered = Label(model.scores, "large", issuer="Our lab", badges=["latency_ms"]).to_svg()
    expect(page.locator(".strep-label text")).to_have_text(texts(hovered))


def test_the_table_and_the_settings_are_pythons(report, tmp_path):
    frame = seeded(8, datasets=2, environments=2, holes=0.1)
    model = StrepModel(frame, limits={"f1": (0.5, None)}, current_dataset="d1", x="quality_score")
    page = report(model)
    slider(page, "quality").fill("80")
    page.get_by_label("Aggregate").select_option("Geometric")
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
    assert {"fast", "poor"} <= set(texts(download(page, "Star chart as SVG").read_text()))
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
    expect(leader(page)).to_have_text(HOSTILE[0])
    expect(page.locator(".strep-scatter .role-mark.mark-symbol path")).to_have_count(5)
    for row in rows(page).all():
        row.click(modifiers=["Shift"])
    for name in page.get_by_role("tab").all_text_contents():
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
