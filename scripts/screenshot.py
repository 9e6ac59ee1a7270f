"""Take the manual's pictures: the explorer in real JupyterLab, a label and a diagram."""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from strep_widgets import Label, charts, datasets, score

ROOT = Path(__file__).parent.parent.resolve()
DOCS = ROOT / "docs"
sys.path.append(str(ROOT / "tests"))

from chromium import launch  # noqa: E402
from hosts import Notebook, offline_page, serving  # noqa: E402

ONNX = "environment == 'ONNX Runtime, 1 thread'"
CELL = f"""from strep_widgets import StrepExplorer, datasets

StrepExplorer(datasets.load("imagenet_cpu").frame.query({ONNX!r}))"""


def explorer() -> None:
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        serving("lab", Path(folder)) as server,
    ):
        page = offline_page(launch(playwright), 1320, 1300, device_scale_factor=1.5)
        Notebook(page, server, CELL).run(0)
        page.locator(".strep-verdict[aria-busy=false]").wait_for()
        page.wait_for_timeout(2000)
        picture = Image.open(BytesIO(page.locator(".strep-explorer").screenshot()))
    # A palette makes the file a third of the size.
    picture.convert("RGB").quantize(kmeans=1).save(DOCS / "explorer.png", optimize=True)


def label() -> None:
    scores = score(datasets.load("imagenet_cpu").frame.query(ONNX))
    Label(scores, "efficientnet_b1", issuer="Our lab").save(DOCS / "label.svg")


def diagram() -> None:
    runs = datasets.load("tabular").frame.rename(columns={"seed": "split"})
    scores, digits = score(runs), {"dataset": "digits"}
    chart = charts.critical_difference(scores, on="accuracy", where=digits, highlight="Extra trees")
    chart.save(DOCS / "ranks.svg")


if __name__ == "__main__":
    explorer()
    label()
    diagram()
