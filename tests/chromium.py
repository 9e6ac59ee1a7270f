"""One headless Chromium for the whole test run."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                "BROWSER TESTS NOT RUN: no Chromium on PATH, and `make chromium` installed none"
            )
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()
