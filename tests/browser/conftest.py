import pytest
from hosts import Notebook, offline_page, serving
from playwright.sync_api import expect

from strep_widgets import export

expect.set_options(timeout=20_000)


@pytest.fixture
def pages(browser):
    """Opens pages, and fails the test if any had a console error or reached for the network."""
    opened = []

    def new(**options):
        opened.append(offline_page(browser, **options))
        return opened[-1]

    yield new
    faults = [fault for page in opened for fault in page.faults]
    for page in opened:
        page.context.close()
    assert faults == []


@pytest.fixture
def report(pages, tmp_path):
    """Writes the HTML file, and opens it from disk."""

    def opened(source, **options):
        page = pages(**({"height": 1700} | options))
        page.goto(export.to_html(source, tmp_path / "report.html").as_uri())
        page.locator(".strep-scatter .strep-figure svg").wait_for()
        return page

    return opened


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with serving("lab", tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(lab_server, pages):
    """Opens a notebook of these cells in JupyterLab, and runs them."""
    opened = []

    def run(*cells):
        opened.append(notebook := Notebook(pages(height=2400), lab_server, *cells))
        notebook.run(*range(len(cells)))
        return notebook

    yield run
    for notebook in opened:
        faults = list(notebook.page.faults)
        notebook.page.close()
        notebook.page.faults[:] = faults
    lab_server.end_kernels()
