import io

import pytest
import zxingcpp
from PIL import Image

from strep_widgets.label.render import label_svg

FAULTS = """(font) => [...document.querySelectorAll("svg")].flatMap((svg, n) => {
  if (font) svg.setAttribute("font-family", font);
  const { width, height } = svg.viewBox.baseVal;
  const placed = (element) => {
    const box = element.getBBox(), { a, e, f } = element.getCTM();
    return { what: element.textContent || "QR code", left: e + a * box.x, top: f + a * box.y,
             right: e + a * (box.x + box.width), bottom: f + a * (box.y + box.height) };
  };
  const texts = [...svg.querySelectorAll("text")].map((text) => {
    // A box spans the font's line gap too, so its height is taken from the letters' size.
    const size = Number(text.getAttribute("font-size"));
    const baseline = text.getCTM().f + Number(text.getAttribute("y"));
    return { ...placed(text), top: baseline - 0.88 * size, bottom: baseline + 0.24 * size };
  });
  const boxes = [...texts, ...[...svg.querySelectorAll("path[transform*=scale]")].map(placed)];
  return boxes.flatMap((a, i) => [
    ...(a.left < 13 || a.right > width - 13 || a.top < 5 || a.bottom > height - 5
      ? [`${n}: ${a.what} is outside`] : []),
    ...boxes.slice(i + 1)
      .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((b) => `${n}: ${a.what} overlaps ${b.what}`),
  ]);
})"""


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("font", [None, "'Liberation Sans', Arial", "'DejaVu Sans', sans-serif"])
def test_no_text_overlaps_or_leaves_the_card(page, awkward_facts, font):
    page.set_content("".join(map(label_svg, awkward_facts)))
    assert page.locator("svg").count() == len(awkward_facts)
    assert page.evaluate(FAULTS, font) == []


def test_the_check_sees_text_that_is_too_wide(page, awkward_facts):
    page.set_content(label_svg(awkward_facts[1]).replace("font-size='9'", "font-size='20'"))
    assert any("overlaps" in fault for fault in page.evaluate(FAULTS, None))


def test_the_live_code_scans_at_250_pixels_on_a_dark_page(page, live_renderer, awkward_facts):
    url = "https://huggingface.co/timm/mobilenetv3_small_100"
    page.set_content("<style>body { background: #111 } svg { width: 250px; height: auto }</style>")
    page.add_script_tag(content=live_renderer)
    draw = "(facts) => { document.body.innerHTML = label.labelSvg(facts) }"
    page.evaluate(draw, awkward_facts[1] | {"url": url})
    image = Image.open(io.BytesIO(page.locator("svg").screenshot()))
    # Enlarged as a camera would see it: a module is under two pixels wide.
    enlarged = image.resize((image.width * 3, image.height * 3), Image.Resampling.BICUBIC)
    assert [code.text for code in zxingcpp.read_barcodes(enlarged)] == [url]
