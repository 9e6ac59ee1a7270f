"""Every view names the same method: in JupyterLab, in the report and from the command."""

import json
import os
import re
from pathlib import Path

import pytest
from hosts import Notebook, offline_page
from parts import SETUP, picks, rows
from playwright.sync_api import expect

pytestmark = pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")

TABLES = Path(os.environ.get("STREP_SHARED", ""), "tables")
MAKES_A_MODEL = re.compile(r"Strep(Explorer|Model)\(")


def cells_up_to_the_last_model(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return code[: max((i + 1 for i, c in enumerate(code) if MAKES_A_MODEL.search(c)), default=0)]


NOTEBOOKS = {
    path.stem: cells
    for path in sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
    if (cells := cells_up_to_the_last_model(path))
}


@pytest.fixture(scope="module")
def notebook(browser, lab_server):
    """One kernel for all cases, since starting one takes longer than a case."""
    page = offline_page(browser, height=2400)
    opened = Notebook(page, lab_server, "explorer")
    opened.python("None", f"{SETUP}\nfrom in_kernel import explorers_of, published")
    yield opened
    faults = list(page.faults)
    page.context.close()
    lab_server.end_kernels()
    assert faults == []


@pytest.fixture
def check(notebook, pages, command, tmp_path):
    """Runs cells in the kernel, and holds each live explorer and its report against `rank`."""

    def run(cells, source):
        count = notebook.python("len(made)", f"made = explorers_of({cells!r}, {str(tmp_path)!r})")
        assert count
        report = pages(height=1700)
        for at in range(count):
            place = notebook.python("published(explorer.model)", f"explorer = made[{at}]")
            notebook.run(0)
            report.goto((tmp_path / "report.html").as_uri())
            status, printed, _ = command(f"rank {source} --top 1 -f json")
            assert status == 0
            comparisons = json.loads(printed)["comparisons"]
            [ranked] = (own for own in comparisons if place.items() <= own.items())
            assert ranked["leaderboard"][0]["method"] == ranked["recommended"]
            expect_the_answer(notebook.output(0), ranked)
            expect_the_answer(report, ranked)
            headline = report.locator(".strep-brief h2 b")
            expect(headline).to_have_attribute("title", ranked["recommended"])

    return run


def expect_the_answer(page, ranked):
    """Names that may be cut short are whole in their titles."""
    method = ranked["recommended"]
    for named in (
        page.locator(".strep-sentence b"),
        picks(page).first.locator(".strep-pick-name b"),
        page.locator(".strep-details > .strep-heading b"),
        page.locator(".strep-star-key .strep-name").first,
        rows(page).first.get_by_title(method, exact=True),
    ):
        expect(named).to_have_attribute("title", method)
    label = page.locator(".strep-label")
    expect(label).to_contain_text("Rank 1 of")
    expect(label.locator("svg > title")).to_contain_text(method)
    expect(page.locator(".strep-sentence")).to_contain_text(
        ranked["answer"][0].removeprefix(method)
    )
    title = next(pick["title"] for pick in ranked["shortlist"] if pick["method"] == method)
    expect(picks(page).first).to_contain_text(title)


@pytest.mark.parametrize(
    "name", sorted(p.name for p in TABLES.glob("*.*") if p.name != "expected.json") or [None]
)
def test_on_a_real_table(shared, name, check):
    Path(name).symlink_to(shared / "tables" / name)
    check([f"from strep_widgets import StrepExplorer; StrepExplorer({name!r})"], name)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_in_a_notebook(name, check):
    check(NOTEBOOKS[name], "report.html --settings settings.json")
