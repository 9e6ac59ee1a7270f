"""Firefox and WebKit under Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

# Selenium would otherwise report usage, and look for drivers to download.
os.environ |= {"SE_AVOID_STATS": "true", "SE_OFFLINE": "true"}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip(f"BROWSER NOT TRIED: {names[0]} is not on PATH; .ci/run installs it")
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # which leaves it loopback alone
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    screen = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x1800x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Page:
    """The few things that the tests ask of a page. Each look waits for what it expects."""

    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, script, *arguments):
        return WebDriverWait(self.driver, 60, 0.05).until(
            lambda _: self.run(f"return {script}", *arguments), f"{script} {arguments}"
        )

    def find(self, selector, text=""):
        """The first visible element whose text holds `text`."""
        return self.until(
            "[...document.querySelectorAll(arguments[0])].find("
            "one => one.getClientRects().length && one.textContent.includes(arguments[1]))",
            selector,
            text,
        )

    def click(self, selector, text=""):
        element = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
