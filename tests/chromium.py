"""One headless Chromium for the whole test run."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def executable(playwright):
    return next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)


def launch(playwright):
    return playwright.chromium.launch(executable_path=executable(playwright), args=QUIET)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not Path(executable(playwright)).exists():
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                "BROWSER TESTS NOT RUN: no Chromium on PATH, and `make chromium` installed none"
            )
        launched = launch(playwright)
        yield launched
        launched.close()
