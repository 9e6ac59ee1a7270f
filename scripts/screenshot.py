"""Take the README's picture: the explorer on `imagenet_cpu`, in real JupyterLab."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent.resolve()
sys.path.append(str(ROOT / "tests"))

from chromium import launch  # noqa: E402
from hosts import Notebook, offline_page, serving  # noqa: E402

CELL = """from strep_widgets import StrepExplorer, datasets

StrepExplorer(datasets.load("imagenet_cpu"), current_environments=["ONNX Runtime, 1 thread"])"""


def main() -> None:
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        serving("lab", Path(folder)) as server,
    ):
        page = offline_page(launch(playwright), 1320, 1300, device_scale_factor=1.5)
        Notebook(page, server, CELL).run(0)
        page.locator(".strep-verdict[aria-busy=false]").wait_for()
        page.wait_for_timeout(2000)
        page.locator(".strep-explorer").screenshot(path=ROOT / "docs" / "explorer.png")


if __name__ == "__main__":
    main()
